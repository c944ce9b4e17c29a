package load

import (
	"cmp"
	"fmt"

	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/join"
	"github.com/rectsum/rectsum/internal/boxes/photo"
	"github.com/rectsum/rectsum/internal/read"
)

// DefaultMinScore is the least score of the predictions that count in a join, as in Ultralytics.
const DefaultMinScore = boxes.Unit / 4

// heldTruth is an input that predictions may be joined to.
type heldTruth struct {
	set    *join.Set
	input  *read.Input // nil for the COCO file of Read.Images
	joiner *join.Truth // nil until predictions come
}

// readOutcomes reads the truth and all its predictions, and places the outcomes of each model.
func (l *loader) readOutcomes() error {
	paths := l.request.Paths
	n := l.countPathsInFolder(paths[:len(paths)-1])
	err := l.withInput(l.reader.Open, paths[:n], l.holdTruth)
	var files []*join.Set
	for paths = paths[n:]; len(paths) > 0 && err == nil; paths = paths[n:] {
		n = l.countPathsInFolder(paths)
		err = l.withInput(l.reader.OpenPredictions, paths[:n], func(in *read.Input) error {
			held, err := l.holdPredictions(in)
			files = append(files, held)
			return err
		})
	}
	if err != nil {
		return err
	}
	truth, err := l.joiner(l.truth)
	if err != nil {
		return err
	}
	l.use.Names, l.use.ClassOffset = true, true
	l.models, err = truth.Match(files)
	for i := 0; i < len(l.models) && err == nil; i++ {
		l.placer.NextGroup(l.models[i].Name())
		err = l.models[i].Place(l.sinkFor)
	}
	return err
}

func (l *loader) withInput(open func([]string) (*read.Input, error), paths []string, use func(*read.Input) error) error {
	in, err := open(paths)
	if err != nil {
		return err
	}
	defer in.Close()
	if in.IsProblem() {
		return source.Errorf(in.Name, "this is a problem, and outcomes need truth and predictions")
	}
	if err := l.admitBoxes(in); err != nil {
		return err
	}
	return use(in)
}

func (l *loader) holdTruth(in *read.Input) error {
	if in.AreResults {
		return fmt.Errorf("%s is a list of results; outcomes need the truth as the first FILE, and then the predictions", in.Name)
	}
	held := join.NewSet(join.Intake{Name: in.Name, Photos: []*photo.Set{in.Photos}, NeedsOf: l.request.Place.NeedsOf})
	l.truth = &heldTruth{set: held, input: in}
	return in.ReadBoxes(held, false)
}

// readTruthOfResults places a FILE at once, and keeps it for the lists of results that follow.
func (l *loader) readTruthOfResults(in *read.Input) error {
	if err := l.holdTruth(in); err != nil {
		return err
	}
	held := l.truth.set
	if !held.NamesImages() {
		l.truth = nil
	}
	return held.Place(l.sinkFor, l.request.Read.Config.Threads)
}

// readResults is for a run without outcomes.
func (l *loader) readResults(in *read.Input) error {
	held, err := l.holdPredictions(in)
	if err == nil && !l.hasImagesFile() {
		held, err = l.join(held, l.truth)
	}
	if err != nil {
		return err
	}
	return held.Place(l.sinkFor, l.request.Read.Config.Threads)
}

// holdPredictions also joins a list of results to the COCO file of Read.Images, if there is one.
func (l *loader) holdPredictions(in *read.Input) (*join.Set, error) {
	r := l.request
	intake := join.Intake{Name: in.Name, NeedsOf: r.Place.NeedsOf, ArePredictions: true, AreResults: in.AreResults}
	if r.Matching != nil {
		intake.LeastScore = r.Place.MinScore
	}
	held := join.NewSet(intake)
	if err := in.ReadBoxes(held, true); err != nil || !in.AreResults || !l.hasImagesFile() {
		return held, err
	}
	if l.imagesFile == nil {
		l.imagesFile = &heldTruth{set: join.NewSet(join.Intake{Name: source.Name(r.Read.Images), NeedsOf: r.Place.NeedsOf})}
		if err := l.reader.ReadImagesFile(l.imagesFile.set); err != nil {
			return nil, err
		}
	}
	return l.join(held, l.imagesFile)
}

func (l *loader) hasImagesFile() bool { return l.request.Read.Images != "" && !l.reader.HasPhotos() }

func (l *loader) join(predictions *join.Set, to *heldTruth) (*join.Set, error) {
	truth, err := l.joiner(to)
	if err != nil {
		return nil, err
	}
	return truth.Join(predictions)
}

// joiner makes a truth ready for predictions. It reads the splits that are not wanted too, as the predictions may be theirs.
func (l *loader) joiner(truth *heldTruth) (*join.Truth, error) {
	r, held := l.request, truth.set
	switch {
	case truth.joiner != nil:
		return truth.joiner, nil
	case !held.NamesImages():
		return nil, cmp.Or(l.reader.CheckSplits(), fmt.Errorf("%s names no images, so it cannot be the truth of predictions", held.Name))
	}
	o := join.Options{
		Threads: r.Read.Config.Threads, Note: r.Read.Config.Note, Splits: r.Read.Splits, JoinBy: r.JoinBy,
		Names: l.reader.Names(), PredictionNames: l.modelNames,
		ClassOffset: r.Read.ClassOffset, SkipInvalid: r.Place.SkipInvalid,
		MinScore:   *cmp.Or(r.Place.MinScore, new(int64(DefaultMinScore))),
		UsesImages: r.Matching != nil || r.Read.BySplit || len(r.Read.Splits) > 0 || r.Place.Listing != nil,
	}
	if truth.input != nil {
		o.Matching, held.IsUnwanted = r.Matching, true
		held.Photos = append(held.Photos, truth.input.ReadOtherSplits(held)...)
	}
	l.anyJoin, truth.joiner = true, join.NewTruth(held, o)
	return truth.joiner, nil
}
