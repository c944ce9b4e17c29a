package main

import (
	"errors"
	"runtime"
	"strings"
	"unicode"

	"github.com/rectsum/rectsum/internal/remedy"
)

// hints words each remedy. What is in braces is said for each of its examples, and STATES stands
// for all of them. FIELDS is the flag that gives the roles of the table at fault.
var hints = [remedy.Kinds]string{
	remedy.SkipInvalid:   " (--skip-invalid passes over such rows)",
	remedy.AllowDecimals: "; --decimals N reads values to N decimal places",
	remedy.GiveRoles:     "; give the roles with FIELDS, by position (x1,y1,x2,y2 or x,y,w,h) or by name (x1=NAME,…)",
	remedy.UseRoles:      "; use {FIELDS EXAMPLE}",
	remedy.PickReading:   "; say what its columns are, with {FIELDS EXAMPLE}",
	remedy.GivePositions: "; give FIELDS a role for each column in order, such as x1,y1,x2,y2, and _ for none",
	remedy.NameLabels:    "; if a column has them, FIELDS gives it the role label",
	remedy.TryRoles:      "; if so, use {FIELDS EXAMPLE}",
	remedy.DropRole:      "; FIELDS _=NAME passes over a column, and ROLE=NAME gives it a role",
	remedy.AlignRoles:    "; in FIELDS, put _ for a column to pass over, or give roles by name, as in x1=NAME",
	remedy.NameFormat:    "; to read it as that, use {--from EXAMPLE}",
	remedy.ReadAsTable:   "; to read them as that, use {--from table FIELDS EXAMPLE}",
	remedy.ReadPixels: "; for rows in pixels, use --from table and give each column's role, " +
		"as in FIELDS label,x1,y1,x2,y2",
	remedy.NameFolder:        "; name the folder that holds them in its place",
	remedy.GiveAsInput:       "; it can be given as a second FILE",
	remedy.GiveNames:         "; --names FILE says which names to use",
	remedy.GiveImages:        "; --images gives results their sizes, from their COCO file or a folder of photos",
	remedy.NameResults:       "; results take their names from --names FILE, or from the COCO file given with --images",
	remedy.GivePhotos:        "; --images FOLDER says which photos to use",
	remedy.MatchByName:       "; --images FOLDER places them all by the names of their photos",
	remedy.OffsetClasses:     "; if they count from another number, use {--class-offset EXAMPLE}",
	remedy.GroupByInput:      "; --by input makes a grid for each FILE",
	remedy.ReadEdges:         "; if they are edges, as CVAT writes them, use --origin 0 --inclusive=false",
	remedy.IgnoreSizes:       "; --extent 0,0,WIDTH,HEIGHT places the boxes without their images' sizes",
	remedy.ExtentInFractions: "; leave out --extent, and size the grid with --rows and --cols",
	remedy.UseAsBoard:        "; give it with --board",
	remedy.GiveExtent: "; one unit is one cell, unless --extent LEFT,TOP,RIGHT,BOTTOM " +
		"names the region that the grid spans",
	remedy.CheckExtent:     "; check that --extent is LEFT,TOP,RIGHT,BOTTOM, in the file's coordinates",
	remedy.SpreadFractions: "; --extent 0,0,1,1 spreads them over the grid",
	remedy.GiveSize:        "; if that line gives the size, use --rows and --cols",
	remedy.KeepSmallBoxes:  "; --touched keeps boxes that are smaller than a cell",
	remedy.KeepPoints:      "; --anchor centre keeps boxes of no size",
	remedy.ListBoxes:       "; rectsum find --state STATES lists such boxes",
	remedy.ExplainCell:     "; rectsum explain --cell R,C lists the skills that touch a cell",
	remedy.PickProblem:     "; --problem N picks one",
	remedy.UseEngines:      "; --method auto has no such limit",
	remedy.DrawFigure:      "; without --bare they are averaged down",
	remedy.WriteSVG:        "; -o FILE.svg shows text in any script",
	remedy.GiveCommand:     "; for another language, use rectsum check -- COMMAND",
}

// settingFlags is how the command line spells each setting.
var settingFlags = map[remedy.Setting]string{
	remedy.Anchor: "--anchor", remedy.Board: "--board", remedy.ByInput: "--by input", remedy.ByLabel: "--by label",
	remedy.Extent: "--extent", remedy.Fill: "--fill", remedy.Images: "--images", remedy.Inclusive: "--inclusive",
	remedy.Labels: "--label", remedy.MinScore: "--min-score", remedy.Origin: "--origin", remedy.Problem: "--problem",
	remedy.Roles: "--fields", remedy.Scores: "--scores", remedy.Size: "--rows with --cols",
	remedy.Names: "--names", remedy.Skipping: "--skip-invalid", remedy.Touched: "--touched",
	remedy.BySplit: "--by split", remedy.ClassOffset: "--class-offset",
}

// regionsError is a fault in the table of regions, or a note about it.
type regionsError struct{ error }

func (e regionsError) Unwrap() error { return e.error }

// withHint returns the text of an error or a note, and what would help.
func withHint(err error) string {
	text := err.Error()
	if unused, ok := errors.AsType[*remedy.UnusedError](err); ok {
		text = unused.Calling(settingFlags[unused.Setting])
	}
	fields := "--fields"
	if _, isRegions := errors.AsType[regionsError](err); isRegions {
		fields = "--region-fields"
	}
	return text + hintsFor(err, fields)
}

// hintsFor words each remedy that an error has, from the innermost.
func hintsFor(err error, fieldsFlag string) string {
	found, ok := errors.AsType[*remedy.Error](err)
	if !ok {
		return ""
	}
	words := strings.NewReplacer("FIELDS", fieldsFlag, "STATES", strings.Join(found.Examples, " --state "))
	before, rest, _ := strings.Cut(words.Replace(hints[found.Kind]), "{")
	flags, after, hasFlags := strings.Cut(rest, "}")
	var choices []string
	for i := 0; hasFlags && i < len(found.Examples); i++ {
		choices = append(choices, strings.Replace(flags, "EXAMPLE", quoteForShell(found.Examples[i]), 1))
	}
	return hintsFor(found.Err, fieldsFlag) + before + strings.Join(choices, " or ") + after
}

// quoteForShell returns a word as it must be typed. Windows has no single quotes in cmd.exe.
func quoteForShell(word string) string {
	isSpecial := func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune("_-=,.:/+", c)
	}
	switch {
	case !strings.ContainsFunc(word, isSpecial):
		return word
	case runtime.GOOS == "windows":
		return `"` + strings.ReplaceAll(word, `"`, `""`) + `"`
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
