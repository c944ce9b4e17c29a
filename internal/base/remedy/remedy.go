// Package remedy lets an error or a note say what would help, without knowing how
// the caller spells it. The command turns each kind into a hint that names flags.
package remedy

import (
	"errors"
	"fmt"
)

// Kind is a way out of a fault.
type Kind int

const (
	SkipInvalid        Kind = iota // pass over bad rows
	AllowDecimals                  // read values to some decimal places
	GiveDecimalMark                // say which mark is the decimal one
	SayIfHeader                    // say whether the first row is a header
	GiveRoles                      // say what the columns of a table are
	UseRoles                       // give the roles in the example
	PickReading                    // give those of the example that is meant
	GivePositions                  // give the roles by position
	NameLabels                     // say which column has the labels
	UseLabelColumn                 // take the labels from another column, by the roles in the example
	DropRole                       // take a role away from a column
	AlignRoles                     // make roles by position agree with the header
	NameFormat                     // say that the input has the format in the example
	PickFormat                     // say which of the formats in the examples to read
	ReadAsTable                    // say that it is a table, with the roles in the example
	ReadPixels                     // say that it is a table, and what its columns are
	NameFolder                     // give the folder of the labels
	GiveAsInput                    // give what was left out as an input of its own
	NameParts                      // say which parts of a data set to read
	KeepSplits                     // read only the splits in the examples
	PickSplit                      // say which of the splits in the examples some predictions are for
	SayIfOnlyPredicted             // say whether images with no prediction are left out
	GiveNames                      // give a file of class names, such as the example
	GiveImages                     // give the data set that some results are about, or its photos
	GivePhotos                     // say where the photos are
	AddEmptyImages                 // give the photos, since a photo with no labels is an empty image
	PickKey                        // say whether predictions call their images by id or by name
	AcceptJoin                     // say that the predictions are the truth's, by the key in the example
	CompareModels                  // group by input, so that each model is matched alone
	NamePredictions                // give the model's own names of classes
	NameTruth                      // give the names of the truth's classes
	OffsetClasses                  // add the example to the classes of predictions
	GroupByInput                   // compare inputs, where there are no splits
	GroupWithoutSplit              // group only by the key in the example
	IgnoreSizes                    // place boxes by an extent, and not by their images
	UseAsBoard                     // give the input as the board
	GiveExtent                     // say what region the grid spans
	UseExtent                      // make the grid span the example
	GiveSize                       // say how large the grid is
	KeepSmallBoxes                 // count every cell that a box touches
	KeepPoints                     // add each box at its centre
	ListBoxes                      // list the boxes in the states of the examples
	ExplainCell                    // list the skills that touch a cell
	PickProblem                    // say which of several problems is meant
	UseEngines                     // leave the textbook methods
	DrawFigure                     // draw a figure, which averages cells, in place of a bare picture
	WriteSVG                       // draw in a format that has real text
	GiveCommand                    // give a command that runs the solution
	Kinds                          // the number of kinds
)

// Error is a fault and what would help.
type Error struct {
	Err      error
	Kind     Kind
	Examples []string // for the kinds that have them; each is another way out
	Remarks  []string // nil, or what each example would give
}

func (e *Error) Error() string { return e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// For returns err with this remedy.
func (k Kind) For(err error) error { return &Error{Err: err, Kind: k} }

// Like is For with an example.
func (k Kind) Like(example string, err error) error { return k.OneOf([]string{example}, err) }

// OneOf is For with an example for each reading that fits.
func (k Kind) OneOf(examples []string, err error) error {
	return &Error{Err: err, Kind: k, Examples: examples}
}

// Offers reports whether err has a remedy of this kind.
func (k Kind) Offers(err error) bool {
	found, ok := errors.AsType[*Error](err)
	return ok && found.Kind == k
}

// Setting is something that the caller can choose, in plain words.
type Setting string

const (
	Anchor      Setting = "an anchor"
	Board       Setting = "a board"
	ByInput     Setting = "grouping by input"
	ByLabel     Setting = "grouping by label"
	BySplit     Setting = "grouping by split"
	ClassOffset Setting = "an offset of classes"
	Extent      Setting = "an extent"
	Fill        Setting = "a starting value"
	Images      Setting = "a list of images"
	Inclusive   Setting = "including the far corner"
	JoinBy      Setting = "a key of images"
	ModelNames  Setting = "the names of a model's classes"
	Labels      Setting = "a choice of labels"
	MinScore    Setting = "a least score"
	Names       Setting = "a list of names"
	Origin      Setting = "an origin"
	Outcomes    Setting = "outcomes"
	Problem     Setting = "a choice of problem"
	Roles       Setting = "a list of roles"
	Scores      Setting = "adding scores"
	Size        Setting = "a size"
	Skipping    Setting = "skipping bad rows"
	Touched     Setting = "covering touched cells"
)

// UnusedError is a setting that would have no effect on an input.
type UnusedError struct {
	Setting Setting
	Input   string // the input's name
	What    string // what it is, such as "a problem"
	Needs   string // what the setting needs instead
}

func (e *UnusedError) Error() string { return e.Calling(string(e.Setting)) }

// Calling words the error with the caller's own name for the setting.
func (e *UnusedError) Calling(name string) string {
	return fmt.Sprintf("%s: %s does not apply to %s; it needs %s", e.Input, name, e.What, e.Needs)
}
