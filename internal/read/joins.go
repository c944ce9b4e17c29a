package read

import (
	"errors"
	"os"

	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes/join"
	"github.com/rectsum/rectsum/internal/boxes/photo"
	"github.com/rectsum/rectsum/internal/boxes/place"
	"github.com/rectsum/rectsum/internal/boxes/splits"
	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/read/coco"
	"github.com/rectsum/rectsum/internal/read/look"
)

// joins is what a reading keeps so that predictions can be joined to their truth.
type joins struct {
	next       []string  // the paths after the input at hand
	truth      *join.Set // the latest input that is no results, if some may follow
	given      *join.Set // the COCO file of Request.Images, once it is needed
	anyResults bool
}

func (r *reading) hasImagesFile() bool { return r.request.Images != "" && r.photos == nil }

// willBeJoined is about the input at hand.
func (r *reading) willBeJoined(areResults bool) bool {
	if r.request.Matching != nil && len(r.joins.next) == 0 {
		return true
	}
	return areResults && (r.hasImagesFile() || (r.joins.truth != nil && r.joins.truth.NamesImages()))
}

// hold returns nil for an input whose boxes are placed as they are read, and are not kept.
func (r *reading) hold(name string, areResults bool, photos *photo.Set, to *place.Placer) *join.Set {
	r.joins.anyResults = r.joins.anyResults || areResults
	isJoined := r.willBeJoined(areResults)
	mayBeTruth := !areResults && len(r.joins.next) > 0 && (r.request.Matching != nil || (!r.hasImagesFile() && mayBeResults(r.joins.next[0])))
	if !isJoined && !mayBeTruth {
		return nil
	}
	if isJoined && (to.IsScaled() || r.hasImagesFile()) {
		to.TakeSizesFromPhotos()
	}
	held := join.Hold(name, to, isJoined)
	held.Photos, held.AreResults = photos, areResults
	return held
}

// mayBeResults does not look into a pipe, whose writer may be waiting for an earlier one to be read.
func mayBeResults(path string) bool {
	info, err := os.Stat(path)
	if path == "-" || err != nil || !info.Mode().IsRegular() {
		return path == "-" || (err == nil && !info.IsDir())
	}
	in, err := source.Open(path, source.Config{})
	if err != nil {
		return false
	}
	defer in.Close()
	return coco.AreResults(look.At(in, false).Start())
}

// release joins and places what was held of an input, unless it must wait for a matching.
func (r *reading) release(held *join.Set, areResults bool, to *place.Placer) error {
	q, truth := &r.request, r.joins.truth
	o := join.Options{
		Threads: q.Config.Threads, Note: q.Config.Note, Names: r.options.Names.Classes, Splits: q.Splits,
		IsNumberingFixed: q.ClassOffset != nil,
		UsesImages:       q.Matching != nil || q.BySplit || len(q.Splits) > 0 || to.Options().Listing != nil,
	}
	switch {
	case !r.willBeJoined(areResults):
		return r.takeTruth(held, areResults)
	case areResults && r.hasImagesFile():
		if err := r.readImagesFile(); err != nil {
			return err
		}
		if err := join.Join(held, r.joins.given, o); err != nil {
			return err
		}
	case areResults && (q.Matching == nil || len(r.joins.next) > 0):
		if err := join.Join(held, truth, o); err != nil {
			return err
		}
	}
	if q.Matching == nil || len(r.joins.next) > 0 {
		return held.Place(r.request.Config.Threads)
	}
	if truth == nil {
		return errors.New("outcomes need the truth as a FILE before the predictions, and these are all results")
	}
	return join.PlaceOutcomes(held, truth, o, *q.Matching)
}

// takeTruth is for an input that is joined to nothing. In a matching, only the last truth waits to be placed.
func (r *reading) takeTruth(held *join.Set, areResults bool) error {
	if areResults {
		return nil
	}
	unplaced := held
	if r.request.Matching != nil {
		unplaced = r.joins.truth
	}
	r.joins.truth = held
	if unplaced == nil {
		return nil
	}
	return unplaced.Place(r.request.Config.Threads)
}

// readImagesFile holds its boxes, which vote and are never placed.
func (r *reading) readImagesFile() error {
	if r.joins.given != nil {
		return nil
	}
	config := r.request.Config
	config.Note = func(error) {}
	in, err := source.Open(r.request.Images, config)
	if err != nil {
		return err
	}
	defer in.Close()
	to := place.New(place.Options{}, geom.Rect{}, nil)
	to.NextPart(&place.Part{Split: splits.Of(in.Name)})
	r.joins.given = join.Hold(in.Name, to, false)
	if err := coco.Read(in, coco.Options{IsForImages: true}, to); err != nil || r.joins.given.NamesImages() {
		return err
	}
	return in.Errorf("it lists no images")
}
