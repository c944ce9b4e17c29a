package intake

import (
	"errors"
	"fmt"

	"github.com/rectsum/rectsum/internal/decimal"
	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/skill"
)

// Batch is some boxes of one file, placed and counted but not yet on the grid.
type Batch struct {
	Tally
	// Scaled says that each box needs its image's size, by SetImage.
	Scaled bool

	intake *Intake
	grid   geom.Rect
	rules  place.Rules
	frame  place.Frame
	origin int64

	patches []geom.Patch
	labels  labelSet
}

// Reset makes b an empty batch for the file that blank is for, keeping its memory.
func (b *Batch) Reset(blank *Batch) {
	patches, labels := b.patches[:0], b.labels
	clear(labels)
	*b = *blank
	b.patches, b.labels = patches, labels
}

// Len returns the number of patches.
func (b *Batch) Len() int { return len(b.patches) }

// Keeps reports whether --label keeps a box known by these names. If not, the
// box is counted as filtered.
func (b *Batch) Keeps(names ...[]byte) (kept bool) {
	if len(b.intake.wanted) == 0 {
		return true
	}
	if b.labels == nil {
		b.labels = labelSet{}
	}
	for i, name := range names {
		name = canonical(name)
		// Only the first name is for listing.
		if wanted := b.intake.wanted[string(name)]; wanted || i == 0 {
			b.labels.add(name, wanted)
			kept = kept || wanted
		}
	}
	if !kept {
		b.Filtered++
	}
	return kept
}

// SetImage makes an image of this size span the grid, for the boxes that follow.
func (b *Batch) SetImage(width, height int64) error {
	if width <= 0 || height <= 0 {
		return fmt.Errorf("the image is %s by %s; its size must be more than 0", place.Format(width), place.Format(height))
	}
	b.frame = place.Extent{Right: width, Bottom: height}.Over(b.grid)
	return nil
}

// AddBox places a box.
func (b *Batch) AddBox(box *place.Box, value int64) error {
	cells, covers, err := b.rules.Place(box, &b.frame)
	switch inside := cells.Intersect(b.grid); {
	case err != nil:
		return err
	case !covers:
		b.Empty++
	case b.grid.Empty():
		if cells.Intersect(geom.Plane) != cells {
			edge := max(-cells.Top, -cells.Left, cells.Bottom, cells.Right)
			return fmt.Errorf("the box reaches %d cells from the origin, past the limit of 2^30; --extent scales boxes to a smaller grid", edge)
		}
		b.add(cells, value)
	case inside.Empty():
		b.Outside++
	default:
		if b.add(inside, value); inside != cells {
			b.Clipped++
		}
	}
	return nil
}

// AddCells adds the whole cells r1 c1 r2 c2, which must be on the grid.
func (b *Batch) AddCells(corners *[4]int64, value int64) error {
	rows, cols := b.grid.Bottom, b.grid.Right
	if rows == 0 {
		rows, cols = geom.MaxEdge, geom.MaxEdge
	}
	r1, c1, r2, c2 := corners[0]-b.origin, corners[1]-b.origin, corners[2]-b.origin, corners[3]-b.origin
	if 0 <= r1 && r1 <= r2 && r2 < int64(rows) && 0 <= c1 && c1 <= c2 && c2 < int64(cols) {
		b.add(geom.Rect{Top: int(r1), Left: int(c1), Bottom: int(r2 + 1), Right: int(c2 + 1)}, value)
		return nil
	}
	err := skill.Skill{Type: skill.Heal, R1: r1, C1: c1, R2: r2, C2: c2}.Check(rows, cols)
	if b.origin != 0 {
		err = fmt.Errorf("with %d taken off for --origin, %w", b.origin, err)
	}
	return err
}

func (b *Batch) add(cells geom.Rect, value int64) {
	b.patches = append(b.patches, geom.Patch{})
	// Field by field: a whole Patch would be built in memory, and copying it would stall.
	p := &b.patches[len(b.patches)-1]
	p.Top, p.Left, p.Bottom, p.Right, p.Value = int32(cells.Top), int32(cells.Left), int32(cells.Bottom), int32(cells.Right), value
	b.Added++
}

// Reject deals with a bad row: it returns nil if the row is to be counted and
// passed over, and otherwise the error with its remedy.
func (b *Batch) Reject(err error) error {
	switch {
	case errors.Is(err, decimal.ErrNeedsPlaces):
		return err // the row is fine, and skipping it would hide the missing flag
	case b.intake.SkipInvalid:
		b.Invalid++
		return nil
	}
	return fmt.Errorf("%w (--skip-invalid passes over such rows)", err)
}
