package place

import (
	"errors"
	"fmt"

	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/place/cover"
	"github.com/rectsum/rectsum/internal/grid/geom"
)

// Begin starts an input.
func (p *Placer) Begin(t Traits) (*File, error) {
	if p.IsSurvey() {
		return p.beginSurvey(t), nil
	}
	o := &p.options
	isInUnitSquare := o.RegionsInFractions && o.Geometry.Extent == nil && t.Shape != boxes.Cells
	t.Normalised = t.Normalised || isInUnitSquare
	if err := o.Check(t); err != nil {
		return nil, err
	}
	hasPhotos := p.input.mayTakeSizes && t.NamesImages && t.Shape != boxes.Cells
	p.usedPhotos = p.usedPhotos || hasPhotos
	scaled := (t.ImageSized || hasPhotos) && o.Geometry.Extent == nil && !o.Regions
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
	f := &File{placer: p, input: p.input, options: *o, name: t.Name, grid: p.grid, frame: cover.UnitFrame}
	f.rules = o.rules(t, isDefaultGrid)
	f.limits = f.grid
	if f.grid.Empty() {
		f.limits = geom.Plane
	}
	f.options.Scores = o.Scores && !t.Valued
	f.usesScores = f.options.Scores || o.MinScore != nil
	f.isByLabel = o.By.Has(Label)
	f.isListed = o.Listing != nil
	isHeld, isMatched := p.input.newBasket != nil, o.Matching != nil
	f.keepsScores = isHeld || (f.isListed && o.Listing.WithScores)
	f.Needs = Needs{
		EveryLabel: len(o.Labels) > 0 || f.isByLabel, ImageSizes: scaled, PhotoSizes: scaled && hasPhotos,
		Values: !o.Regions, Scale: o.Scale, Images: isHeld,
	}
	f.Needs.UsesLabels = f.Needs.EveryLabel || ((f.isListed || isMatched) && t.Labelled)
	f.Needs.Labels = f.Needs.UsesLabels || (isHeld && t.Labelled)
	f.Needs.UsesSites = f.isListed || f.Needs.PhotoSizes || isMatched
	f.Needs.Sites = f.Needs.UsesSites || isHeld
	f.Needs.Scores = t.Scored && (f.usesScores || f.keepsScores)
	f.namesImages, f.isNormalised, f.mayFilterOutcomes = t.NamesImages, t.Normalised, isHeld || isMatched
	isInPixels := o.Geometry.Extent == nil || (isDefaultGrid && o.Geometry.Extent.IsLikeAPhoto())
	f.watched = isInPixels && !t.Normalised && t.Shape != boxes.Cells
	p.beginScores(t)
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
	return f, nil
}

// Options returns those that it was made with.
func (p *Placer) Options() *Options { return &p.options }

// IsScaled reports whether the boxes so far are scaled to their images.
func (p *Placer) IsScaled() bool { return p.scaled }

func (p *Placer) mixError(t Traits) error {
	if p.options.Matching != nil && p.input.isJoined && !t.NamesImages && !t.Normalised {
		return fmt.Errorf("%s: these predictions name no images, so they cannot be matched with their truth", t.Name)
	}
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
func (p *Placer) checkUnits(t Traits) error {
	extent, listing := p.options.Geometry.Extent, p.options.Listing
	switch {
	case t.Normalised && extent != nil && !extent.MayBeFractions():
		return remedy.UseExtent.Like("0,0,1,1", fmt.Errorf("%s: the extent lies far outside its boxes, as %w", t.Name, errFractions))
	case p.inFractions && listing != nil && listing.Region != nil && !listing.Region.MayBeFractions():
		return fmt.Errorf("%s: the region lies far outside its boxes, as %w, like the figure's axes", t.Name, errFractions)
	}
	return nil
}
