package place

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/place/cover"
	"github.com/rectsum/rectsum/internal/grid/geom"
)

// NeedsOf returns what placing needs of a file, or a *remedy.UnusedError if an option would have no effect on it.
func (o *Options) NeedsOf(t boxes.Traits) (boxes.Needs, error) {
	isListed, isMatched := o.Listing != nil, o.Matching != nil
	hasPhotos := o.takesPhotoSizes(t)
	n := boxes.Needs{
		ChoosesLabels: len(o.Labels) > 0, Values: !o.Regions, Scale: o.Scale,
		FiltersByScore: o.MinScore != nil, AddsScores: o.Scores && !t.Valued,
		Origin: o.Geometry.Origin, Inclusive: o.Geometry.Inclusive,
	}
	n.ImageSizes = (t.ImageSized || hasPhotos) && o.Geometry.Extent == nil && !o.Regions
	n.PhotoSizes = n.ImageSizes && hasPhotos
	n.EveryLabel = n.ChoosesLabels || o.By.Has(Label)
	n.Labels = n.EveryLabel || (o.UsesLabels() && t.Labelled)
	n.LabelsAffectResult = n.Labels
	n.Sites = isListed || isMatched || n.PhotoSizes
	n.SitesAffectResult, n.OwnIDs = n.Sites, isListed
	n.Scores = t.Scored && (n.FiltersByScore || n.AddsScores || (isListed && o.Listing.WithScores))
	return n, o.Check(t)
}

// UsesLabels reports whether the result depends on the labels of an input that has some.
func (o *Options) UsesLabels() bool {
	return len(o.Labels) > 0 || o.By.Has(Label) || o.Listing != nil || o.Matching != nil
}

func (o *Options) takesPhotoSizes(t boxes.Traits) bool {
	return o.HasPhotos && t.NamesImages && t.Shape != boxes.Cells
}

// NextPart says which part the next files belong to.
func (p *Placer) NextPart(part *boxes.Part) {
	p.part = part
	p.groups.hasSplit[part.Split] = true
	p.input.mayBeScored = p.input.mayBeScored || part.IsAmongScored
}

// Begin starts a file of the latest input.
func (p *Placer) Begin(t boxes.Traits) (*boxes.File, error) {
	o := &p.options
	isInUnitSquare := o.RegionsInFractions && o.Geometry.Extent == nil && t.Shape != boxes.Cells
	t.Normalised = t.Normalised || isInUnitSquare
	needs, err := o.NeedsOf(t)
	if err != nil {
		return nil, err
	}
	p.usedPhotos = p.usedPhotos || o.takesPhotoSizes(t)
	scaled := needs.ImageSizes
	if p.first.Name == "" && !t.HasNoRows {
		p.first, p.scaled = t, scaled
	}
	if scaled != p.scaled && !t.HasNoRows {
		return nil, p.mixError(t)
	}
	p.valued = p.valued || t.Valued
	p.inFractions = p.inFractions || scaled || t.Normalised
	if err := p.checkUnits(t); err != nil {
		return nil, err
	}
	if scaled && p.grid.Empty() {
		p.grid = geom.Rect{Bottom: cover.DefaultSide, Right: cover.DefaultSide}
	}
	isDefaultGrid := !p.sized && o.Photo.Empty() && !p.grid.Empty()
	f := &file{needs: needs, placer: p, input: p.input, options: *o, name: t.Name, grid: p.grid, frame: cover.UnitFrame}
	f.rules = o.rules(needs.CountingOf(t), isDefaultGrid)
	f.limits = f.grid
	if f.grid.Empty() {
		f.limits = geom.Plane
	}
	f.usesScores = needs.AddsScores || needs.FiltersByScore
	f.isByLabel = o.By.Has(Label)
	f.isListed = o.Listing != nil
	f.namesImages = t.NamesImages
	isInPixels := o.Geometry.Extent == nil || (isDefaultGrid && o.Geometry.Extent.IsLikeAPhoto())
	f.watched = isInPixels && !t.Normalised && t.Shape != boxes.Cells
	p.beginScores(t)
	p.input.namesFile = cmp.Or(t.NamesFile, p.input.namesFile)
	p.input.spareLabels = cmp.Or(p.input.spareLabels, t.SpareLabels)
	p.passSizeLine(t.SizeLine)
	switch {
	case o.Geometry.Extent != nil:
		f.frame = o.Geometry.Extent.Over(p.grid)
	case isInUnitSquare:
		f.frame = cover.WholeImage.Over(p.grid)
	case !o.Photo.Empty():
		f.frame = cover.ExtentOf(o.Photo).Over(p.grid)
	}
	if o.Listing != nil && o.Listing.Region != nil {
		f.region = f.cellsOf(o.Listing.Region)
		p.isRegionOffGrid = f.region.Intersect(f.limits).Empty()
	}
	return &boxes.File{FileSink: f, Needs: needs, Part: p.part}, nil
}

// UsedPhotos reports whether some file could take the sizes of its images from photos.
func (p *Placer) UsedPhotos() bool { return p.usedPhotos }

func (p *Placer) mixError(t boxes.Traits) error {
	const mixed = "%s does not mix with %s: " +
		"the boxes of one are scaled to their images, those of the other are in cells"
	err := fmt.Errorf(mixed, t.Name, p.first.Name)
	inCells := p.first
	if p.scaled {
		inCells = t
	}
	if inCells.OfferSizes != nil {
		return inCells.OfferSizes(err)
	}
	return err
}

var errFractions = errors.New("the units are fractions of an image, from 0 to 1")

// checkUnits refuses an extent or a region in pixels, where the boxes are in fractions.
func (p *Placer) checkUnits(t boxes.Traits) error {
	extent, listing := p.options.Geometry.Extent, p.options.Listing
	switch {
	case t.Normalised && extent != nil && !extent.MayBeFractions():
		return remedy.UseExtent.Like("0,0,1,1", fmt.Errorf("%s: the extent lies far outside its boxes, as %w", t.Name, errFractions))
	case p.inFractions && listing != nil && listing.Region != nil && !listing.Region.MayBeFractions():
		return fmt.Errorf("%s: the region lies far outside its boxes, as %w, like the figure's axes", t.Name, errFractions)
	}
	return nil
}
