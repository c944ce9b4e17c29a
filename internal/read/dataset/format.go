package dataset

import (
	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/read/roles"
)

// Options is what the user has said of a data set.
type Options struct {
	From    string // the name of a Format, or "" to tell from the files
	Fields  roles.Fields
	Names   string // the path of a file of class names
	Threads int
	Run     *files.Run
}

// Format is a kind of labels that a data set can hold.
type Format struct {
	Name     string // by which Options.From chooses it
	Title    string
	Wanted   string // what its files are, for a data set that has none
	MaxBytes uint64 // of one of them in an archive
	// FilePerImage says that its parts are folders, which Divide gives a Begin. Otherwise
	// each part is a file, and is read as if it were named.
	FilePerImage bool

	// Claims reports whether a file of this name may hold its labels.
	Claims func(name string, o *Options) bool
	// Consults reports whether a file of this name may tell how to read them. It may be nil.
	Consults func(name string) bool
	// Examine looks at the head of a file that it claims.
	Examine func(r *files.Reader, f files.File, o *Options) Finding
	// Divide makes the parts of a plan from the files that it claims.
	Divide func(p *Plan, claimed []files.Folder) error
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
}
