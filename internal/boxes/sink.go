// A reader hands its boxes to a Sink, and does not know what becomes of them:
//
//	file, err := sink.Begin(traits)    once: what the input has, and what the sink needs of it
//	batch.Reset(file)                  on any thread
//	batch.Add(&box)                    likewise, for each box
//	batch.Commit(…)                    one batch at a time, in the order of the input
//	file.End()

package boxes

import (
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes/photo"
)

// A Sink takes the boxes of an input. It may place them, hold them for a join, or survey them.
type Sink interface {
	// NextPart says which part the next files belong to.
	NextPart(part *Part)
	// Begin starts a file, or all the label files of a data set. It refuses the settings that do not apply.
	Begin(t Traits) (*File, error)
}

// Part is what the boxes of one folder, or of one file, have in common.
type Part struct {
	Index   int    // in its data set
	Folder  string // of its label files, below the path that was given
	Split   string
	Photos  *photo.Finder
	Classes *Classes // nil if no file lists the classes
	// IsAmongScored says that some file of its input has room for scores, though this part may not.
	IsAmongScored bool
}

// File is a file that a Sink has begun.
type File struct {
	FileSink
	Needs Needs
	Part  *Part // that Reset puts a batch in
}

// FileSink is a Sink's side of a File.
type FileSink interface {
	// NewBatch returns the sink's side of a Batch. The reader keeps site up to date.
	NewBatch(site *Site) BatchSink
	// Count returns how many of the committed boxes have a remark.
	Count(remark Remark) int64
	// End returns an error if the boxes as a whole cannot be what was meant.
	End() error
}

// BatchSink is a Sink's side of a Batch.
type BatchSink interface {
	// Empty starts anew, for a file of the same Sink.
	Empty(of FileSink, part *Part, outcome Outcome)
	// Add takes a box, and keeps nothing that the box points to. If Add returns an error, the reader gives
	// that error a position and hands it to Fail. Reading may go on, which tells a stray bad row from a misread file.
	Add(box *Box) error
	Fail(err error)
	// IsUnlocated reports whether Locate has anything to do.
	IsUnlocated() bool
	// Locate says that the text of the boxes since its last call began at start, in the file of this name.
	Locate(name string, start source.Position)
	// Commit locates the batch and hands it over, or returns its first fault. The sink may call refill, which must fill
	// the batch again in the same way: a batch need not keep positions, so a box that is refused late is found thus.
	Commit(name string, start source.Position, refill func()) error
}

// Batch is the boxes that one thread reads at a time. The zero Batch is ready for Reset, and serves one Sink.
type Batch struct {
	BatchSink
	// Site is where the next box is written. A reader sets it if the File Needs sites.
	Site  Site
	spare Box
}

// Reset empties the batch, and keeps its memory.
func (b *Batch) Reset(f *File) { b.ResetIn(f, f.Part, NoOutcome) }

// ResetIn is Reset for boxes of another part than the File's, or with an outcome.
func (b *Batch) ResetIn(f *File, part *Part, outcome Outcome) {
	if b.BatchSink == nil {
		b.BatchSink = f.NewBatch(&b.Site)
	}
	b.Empty(f.FileSink, part, outcome)
}

// AddFault is Add for a row so bad that not even its label is known.
func (b *Batch) AddFault(fault error) error {
	b.spare = Box{Fault: fault, IsUnreadable: true}
	return b.Add(&b.spare)
}

// AddImage tells of the Site's image, which may have no boxes. A reader calls it if the File Needs images.
func (b *Batch) AddImage(width, height int64, fault error) {
	b.spare = Box{Absent: true, IsOnlyImage: true, ImageWidth: width, ImageHeight: height, Fault: fault}
	_ = b.Add(&b.spare) // an image's fault waits for a box that depends on it
}

// Site is where a box is written.
type Site struct {
	Line, Column int    // within the text that the batch is filled from; the column may be 0
	OwnName      string // the stem of the label file, if that file has only one image
	Image        []byte
	ImageID      []byte // by which the file refers to the image, if not by its name
	LacksZeros   bool   // the image's name is a number that has lost its leading zeros
	ID           *ID    // nil if the box has none
	Match        *Match // nil unless the box has an outcome and is listed
}

// ID is an annotation's own id: a whole number, or else text.
type ID struct {
	Number int64
	Text   *string
}
