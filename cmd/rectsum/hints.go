package main

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rectsum/rectsum/internal/base/remedy"
)

// hints words each remedy. What is in braces can be added to the command as it is printed, and is said for
// each EXAMPLE, or once for ALL. FIELDS is the flag that gives the roles of the table at fault.
var hints = [remedy.Kinds]string{
	remedy.SkipInvalid:     " ({--skip-invalid} passes over such rows)",
	remedy.AllowDecimals:   "; {--decimals 6} reads values to six decimal places",
	remedy.GiveDecimalMark: "; say which mark is the decimal one, with {--decimal-mark EXAMPLE}",
	remedy.SayIfHeader:     "; say whether it is one, with {EXAMPLE}",
	remedy.GiveRoles:       "; give the roles with FIELDS, by position (x1,y1,x2,y2 or x,y,w,h) or by name (x1=NAME,…)",
	remedy.UseRoles:        "; use {FIELDS EXAMPLE}",
	remedy.PickReading:     "; say what its columns are, with {FIELDS EXAMPLE}",
	remedy.GivePositions:   "; give FIELDS a role for each column in order, such as x1,y1,x2,y2, and _ for none",
	remedy.NameLabels:      "; if a column has them, FIELDS gives it the role label",
	remedy.UseLabelColumn:  "; if another column has the names of the classes, use {FIELDS EXAMPLE}",
	remedy.DropRole:        "; FIELDS _=NAME passes over a column, and ROLE=NAME gives it a role",
	remedy.AlignRoles:      "; in FIELDS, put _ for a column to pass over, or give roles by name, as in x1=NAME",
	remedy.NameFormat:      "; to read it as that, use {--from EXAMPLE}",
	remedy.PickFormat:      "; say which to read, with {--from EXAMPLE}",
	remedy.ReadAsTable:     "; to read them as that, use {--from table FIELDS EXAMPLE}",
	remedy.ReadPixels: "; for rows in pixels, use --from table and give each column's role, " +
		"as in FIELDS label,x1,y1,x2,y2",
	remedy.NameFolder:         "; name the folder that holds them in its place",
	remedy.GiveAsInput:        "; it can be given as a second FILE",
	remedy.NameParts:          "; to leave it out, name the others with --part",
	remedy.KeepSplits:         "; {--split ALL} reads the rest",
	remedy.PickSplit:          "; say which is meant, with {--split EXAMPLE}",
	remedy.SayIfOnlyPredicted: "; say whether to leave those out, with {EXAMPLE}",
	remedy.GiveNames:          "; say which names to use, with {--names EXAMPLE}",
	remedy.GiveImages:         "; --images gives results their sizes, from their COCO file or a folder of photos",
	remedy.GivePhotos:         "; --images FOLDER says which photos to use",
	remedy.AddEmptyImages:     "; if it is a photo with no labels, --images FOLDER makes it an empty image",
	remedy.PickKey:            "; say what they call their images by, with {--join-by EXAMPLE}",
	remedy.AcceptJoin:         "; if they are right as they are, use {--join-by EXAMPLE}",
	remedy.CompareModels:      "; to match each model alone, use {--by EXAMPLE}",
	remedy.NamePredictions:    "; {--prediction-names FILE} gives the model's own classes",
	remedy.NameTruth:          "; {--names FILE} names the truth's classes",
	remedy.OffsetClasses:      "; say what to add to their ids, with {--class-offset EXAMPLE}",
	remedy.GroupByInput:       "; --by input makes a grid for each FILE",
	remedy.GroupWithoutSplit:  "; use {--by EXAMPLE}",
	remedy.IgnoreSizes:        "; --extent 0,0,WIDTH,HEIGHT places the boxes without their images' sizes",
	remedy.UseAsBoard:         "; give it with --board",
	remedy.GiveExtent: "; one unit is one cell, unless --extent LEFT,TOP,RIGHT,BOTTOM " +
		"names the region that the grid spans",
	remedy.UseExtent:      "; {--extent EXAMPLE} spreads the boxes over the grid",
	remedy.GiveSize:       "; --rows and --cols give it another size",
	remedy.KeepSmallBoxes: "; {--touched} keeps boxes that are smaller than a cell",
	remedy.KeepPoints:     "; {--anchor centre} keeps boxes of no size",
	remedy.ListBoxes:      "; {rectsum find --state ALL INPUT} lists such boxes",
	remedy.ExplainCell:    "; rectsum explain --cell R,C lists the skills that touch a cell",
	remedy.PickProblem:    "; {--problem 1} picks the first, and so on",
	remedy.UseEngines:     "; {--method auto} has no such limit",
	remedy.DrawFigure:     "; without --bare they are averaged down",
	remedy.WriteSVG:       "; {OUTPUT} shows text in any script",
	remedy.GiveCommand:    "; for another language, use rectsum check -- COMMAND",
}

// settingFlags is how the command line spells each setting.
var settingFlags = map[remedy.Setting]string{
	remedy.Anchor: "--anchor", remedy.Board: "--board", remedy.ByInput: "--by input", remedy.ByLabel: "--by label",
	remedy.Extent: "--extent", remedy.Fill: "--fill", remedy.Images: "--images", remedy.Inclusive: "--inclusive",
	remedy.Labels: "--label", remedy.MinScore: "--min-score", remedy.Origin: "--origin", remedy.Problem: "--problem",
	remedy.Roles: "--fields", remedy.Scores: "--scores", remedy.Size: "--rows with --cols",
	remedy.Names: "--names", remedy.Skipping: "--skip-invalid", remedy.Touched: "--touched",
	remedy.BySplit: "--by split", remedy.ClassOffset: "--class-offset", remedy.Outcomes: "--outcome",
	remedy.JoinBy: "--join-by", remedy.ModelNames: "--prediction-names",
}

// regionsError is a fault in the table of regions, or a note about it.
type regionsError struct{ error }

func (e regionsError) Unwrap() error { return e.error }

// withHint returns the text of an error or a note, and what would help.
func withHint(c *cobra.Command, err error) string {
	text := err.Error()
	if unused, ok := errors.AsType[*remedy.UnusedError](err); ok {
		text = unused.Calling(settingFlags[unused.Setting])
	}
	fields := "--fields"
	if _, isRegions := errors.AsType[regionsError](err); isRegions {
		fields = "--region-fields"
	}
	return text + hintsFor(c, err, fields)
}

// hintsFor words each remedy that an error has, from the innermost.
func hintsFor(c *cobra.Command, err error, fieldsFlag string) string {
	found, ok := errors.AsType[*remedy.Error](err)
	if !ok {
		return ""
	}
	if found.Kind == remedy.CompareModels && c.Flags().Lookup("by") == nil {
		return "; give one model at a time"
	}
	before, rest, _ := strings.Cut(strings.ReplaceAll(hints[found.Kind], "FIELDS", fieldsFlag), "{")
	offer, after, _ := strings.Cut(rest, "}")
	return hintsFor(c, found.Err, fieldsFlag) + before + fillIn(c, offer, found) + after
}

// fillIn spells what a hint has in braces.
func fillIn(c *cobra.Command, offer string, found *remedy.Error) string {
	examples := found.Examples
	switch found.Kind {
	case remedy.SayIfHeader:
		examples = []string{"--header", "--header=false"}
	case remedy.SayIfOnlyPredicted:
		examples = []string{"--only-predicted", "--only-predicted=false"}
	case remedy.CompareModels:
		examples = []string{"input"}
		if isByOutcome(c) {
			examples = []string{"input,outcome"}
		}
	case remedy.WriteSVG:
		return outputAsSVG(c)
	case remedy.ListBoxes:
		return strings.TrimSpace("rectsum find --state " + strings.Join(examples, " --state ") + " " + inputForFind(c))
	case remedy.KeepSplits:
		return "--split " + strings.Join(examples, " --split ")
	}
	if !strings.Contains(offer, "EXAMPLE") {
		return offer
	}
	var choices []string
	for i, example := range examples {
		choices = append(choices, strings.Replace(offer, "EXAMPLE", quoteForShell(example), 1))
		if found.Remarks != nil {
			choices[i] += " (" + found.Remarks[i] + ")"
		}
	}
	return cmp.Or(strings.Join(choices, " or "), strings.Replace(offer, "EXAMPLE", "FILE", 1))
}

// optionsOf returns the lines that follow an error which offers a choice: a title and a command for each option.
func optionsOf(c *cobra.Command, err error) (lines []string) {
	choice, ok := errors.AsType[*remedy.Choice](err)
	for i := 0; ok && i < len(choice.Options); i++ {
		words := slices.Concat([]string{"rectsum", c.Name()}, typedPaths(c), typedFlags(c, c))
		for _, part := range choice.Options[i].Parts {
			words = append(words, "--part", quoteForShell(part))
		}
		lines = append(lines, "  "+choice.Options[i].Title, "    "+strings.Join(words, " "))
	}
	return lines
}
