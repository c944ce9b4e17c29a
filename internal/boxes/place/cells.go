package place

import (
	"fmt"

	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/place/cover"
	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/grid/skill"
)

func (b *batch) placeInImage(box *boxes.Box) (cells geom.Rect, covers bool, err error) {
	f := b.file
	if box.ImageWidth <= 0 || box.ImageHeight <= 0 {
		if err := b.findSize(box); err != nil {
			return cells, false, err
		}
	}
	image := cover.ImageFrame(box.ImageWidth, box.ImageHeight, f.grid)
	return f.rules.Place(box, &image)
}

// findSize is for a box whose file gives its image none.
func (b *batch) findSize(box *boxes.Box) error {
	if b.file.needs.PhotoSizes {
		return b.takePhotoSize(box)
	}
	const noSize = "the image is %s by %s; its size must be more than 0"
	err := fmt.Errorf(noSize, boxes.Format(box.ImageWidth), boxes.Format(box.ImageHeight))
	if b.file.namesImages {
		err = remedy.GivePhotos.For(err)
	}
	return remedy.IgnoreSizes.For(err)
}

// placeFractions is for a region, which must not be in pixels.
func (f *file) placeFractions(box *boxes.Box) (cells geom.Rect, covers bool, err error) {
	for side := range 2 {
		from, to := f.rules.Side(box.Shape, box.Numbers[side], box.Numbers[side+2])
		const remote = 1 << 60
		if !boxes.MayBeFraction(from.Clamp(remote)/2) || !boxes.MayBeFraction(to.Clamp(remote)/2) {
			return cells, false, fmt.Errorf("this region lies far outside the boxes, as %w; r1,c1,r2,c2 are in cells", errFractions)
		}
	}
	return f.rules.Place(box, &f.frame)
}

func checkReach(cells geom.Rect) error {
	edge := max(-cells.Top, -cells.Left, cells.Bottom, cells.Right)
	if edge <= geom.MaxEdge {
		return nil
	}
	err := fmt.Errorf("the box reaches %d cells from the origin, past the limit of 2^30", edge)
	return remedy.SkipUnadvised.For(remedy.GiveExtent.For(err))
}

// wholeCells returns the cells r1 c1 r2 c2, which must be on the grid unless they are a region.
func (f *file) wholeCells(corners *[4]int64) (geom.Rect, error) {
	origin := f.rules.Origin
	r1, c1, r2, c2 := corners[0]-origin, corners[1]-origin, corners[2]-origin, corners[3]-origin
	if 0 <= r1 && r1 <= r2 && r2 < int64(f.limits.Bottom) && 0 <= c1 && c1 <= c2 && c2 < int64(f.limits.Right) {
		return geom.Rect{Top: int(r1), Left: int(c1), Bottom: int(r2 + 1), Right: int(c2 + 1)}, nil
	}
	return f.strayCells(corners)
}

func (f *file) strayCells(corners *[4]int64) (geom.Rect, error) {
	cell := func(i int) int { return cover.Clamp(int(corners[i])) - int(f.rules.Origin) }
	s := skill.Skill{Type: skill.Heal, R1: corners[0], C1: corners[1], R2: corners[2], C2: corners[3]}
	if f.options.Regions {
		return geom.Rect{Top: cell(0), Left: cell(1), Bottom: cell(2) + 1, Right: cell(3) + 1}, s.CheckOrder()
	}
	origin := f.rules.Origin
	s.R1, s.C1, s.R2, s.C2 = s.R1-origin, s.C1-origin, s.R2-origin, s.C2-origin
	err := s.Check(f.limits.Bottom, f.limits.Right)
	if origin != 0 {
		err = fmt.Errorf("with %d taken off for the origin, %w", origin, err)
	}
	return geom.Rect{}, err
}
