package place

import (
	"image"

	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/photo"
)

// Part is what the boxes of one folder, or of one file, have in common.
type Part struct {
	Index   int // in its data set
	Split   string
	Photos  *photo.Finder
	Classes *boxes.Classes // that its labels are among; nil if none are listed
}

// NextPart says which part the next batches are committed to, and belong to unless they are told otherwise.
func (p *Placer) NextPart(part *Part) {
	p.part.Store(part)
	if p.options.By.Has(Split) && !p.input.isJoined {
		p.where.split = part.Split
		p.groups.hasSplit[part.Split] = true
	}
}

// Part returns what NextPart was last given.
func (p *Placer) Part() *Part { return p.part.Load() }

// In says which part a batch belongs to, for one that is filled ahead of its turn.
func (b *Batch) In(part *Part) { b.part = part }

// TakeSizesFromPhotos lets a box of this input that names its image, and has no size, take that of its photo.
func (p *Placer) TakeSizesFromPhotos() { p.input.mayTakeSizes = true }

// UsedPhotos reports whether that has applied to any file.
func (p *Placer) UsedPhotos() bool { return p.usedPhotos }

// photoSize is the size of the latest image, which the next box mostly has too.
type photoSize struct {
	part *Part
	name photo.Name
	size image.Point
	err  error
}

func (b *Batch) takePhotoSize(box *boxes.Box) error {
	latest := &b.photoSize
	if latest.part != b.part || !b.site.names(latest.name) {
		latest.part, latest.name = b.part, b.site.photoName()
		latest.size, latest.err = b.part.Photos.SizeOf(latest.name)
	}
	box.ImageWidth = int64(latest.size.X) * boxes.Unit
	box.ImageHeight = int64(latest.size.Y) * boxes.Unit
	return latest.err
}
