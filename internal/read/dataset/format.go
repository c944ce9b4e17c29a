package dataset

import (
	"slices"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/photo"
	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/read/roles"
)

// Options is what the user has said of a data set, and what came before it.
type Options struct {
	Config source.Config
	Run    *files.Run

	From       string // the name of a Format, or "" to tell from the files
	Fields     roles.Fields
	Names      Names
	Scale      decimal.Scale // of values
	Photos     *photo.Set    // of the data set; it may be nil
	UsesLabels bool

	Splits  []string        // to keep; all if there are none
	BySplit bool            // each has a result of its own
	Parts   map[string]bool // the paths of those that are to be added, and whether each has been found

	// ArePredictions says that the path given tells nothing of a split: runs/detect/train holds the results of val.
	ArePredictions bool
	Before         *Plan // the latest of the format that names classes, or nil
}

// Wants reports whether the parts of a split are to be read, in an input that has splits.
func (o *Options) Wants(split string) bool {
	return len(o.Splits) == 0 || slices.Contains(o.Splits, split)
}

// UsesSplits reports whether the result depends on them.
func (o *Options) UsesSplits() bool { return o.BySplit || len(o.Splits) > 0 }

// Names is those of some classes, and what messages call the file that gives them.
type Names struct {
	Classes *boxes.Classes // nil if there are none
	File    string
}

// Format is a kind of labels that a data set can hold.
type Format struct {
	Name     string // by which Options.From chooses it
	Title    string
	Wanted   string // what its files are, for a data set that has none; "" if it must be asked for
	MaxBytes uint64 // of one of them in an archive
	// FilePerImage says that its parts are folders, which Divide gives a Begin. Otherwise
	// each part is a file, and is read as if it were named.
	FilePerImage bool

	// Claims reports whether a file of this name may hold its labels.
	Claims func(name string, o *Options) bool
	// Consults reports whether a file of this name may tell how to read them. It may be nil.
	Consults func(name string) bool
	// Owns reports whether a folder holds only such files, which other formats pass over without a word. It may be nil.
	Owns func(folder string) bool
	// Examine looks at the head of a file that it claims.
	Examine func(r *files.Reader, f files.File, o *Options) Finding
	// Divide makes the parts of a plan from the files that it claims.
	Divide func(p *Plan, claimed []files.Folder) error
	// Read reads a part that is a file.
	Read func(in *source.Input, fields roles.Fields, to boxes.Sink) error
}

// Limits on a file in an archive. COCO's own largest has 470 MB.
const (
	MaxImageBytes = 64 << 20 // with the labels of one image
	MaxPartBytes  = 4 << 30  // with those of many
)

// Evidence is how far a file speaks for a format. A file with less than Blank is passed over.
type Evidence int

const (
	SideFile  Evidence = iota // it is no labels, but has its place in such a data set
	Foreign                   // it is no labels
	Lookalike                 // it may hold boxes, but not in a way that is read
	Blank                     // it is empty or cannot be read, and so is taken for labels
	Labels                    // it is meant as labels, but shows no good box
	Proof                     // it holds a good box
)

// Finding is what the head of a file shows.
type Finding struct {
	Evidence Evidence
	Why      error // it is passed over; only a Lookalike must say
	IsOutput bool  // of a model
}
