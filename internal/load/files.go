// Each FILE has a role before its boxes are read:
//
//	plain          read → place; it streams
//	truth          read → hold → place
//	predictions    read → hold → join to the truth → place

package load

import (
	"cmp"
	"errors"

	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/join"
	"github.com/rectsum/rectsum/internal/boxes/place"
	"github.com/rectsum/rectsum/internal/read"
)

type role int

const (
	plain role = iota
	truth
	predictions
)

// readFiles reads every FILE, and refuses the settings that none had a use for.
func (l *loader) readFiles() (err error) {
	r := l.request
	r.Stage("reading")
	l.reader, err = r.Read.NewReader(len(r.Paths) > 1, l.releaseLater)
	if err != nil || len(r.Paths) == 0 {
		return err
	}
	anyText := false
	for rest := r.Paths; len(rest) > 0; {
		n := l.countPathsOfInput(rest)
		isBlank, err := l.readInput(rest[:n], rest[n:])
		if err != nil {
			return err
		}
		anyText, rest = anyText || !isBlank, rest[n:]
	}
	if !anyText {
		return &source.Error{Name: r.Paths[0], Err: read.ErrEmpty}
	}
	if l.placer != nil {
		l.use.Names = l.use.Names || l.placer.UsedNames()
		hasUseForPhotos := l.placer.UsedPhotos() || r.ShowsPhotos || r.Matching != nil
		l.use.Images = l.imagesFile != nil || (l.reader.HasPhotos() && hasUseForPhotos)
	}
	return cmp.Or(r.Read.Output.Err(), l.reader.CheckUnused(l.use))
}

// countPathsOfInput returns how many of the first paths make one input. Files of YOLO labels are one data set.
func (l *loader) countPathsOfInput(paths []string) int {
	if l.request.Place.By.Has(place.Input) {
		return 1
	}
	if l.request.Matching != nil {
		paths = paths[:len(paths)-1] // the last is the predictions
	}
	return max(1, l.reader.CountLabelFiles(paths))
}

func (l *loader) hasImagesFile() bool { return l.request.Read.Images != "" && !l.reader.HasPhotos() }

func (l *loader) roleOf(in *read.Input, later []string) role {
	isMatching := l.request.Matching != nil
	hasTruth := l.hasImagesFile() || (l.truth != nil && l.truth.NamesImages())
	switch {
	case isMatching && len(later) == 0, in.AreResults && hasTruth:
		return predictions
	case in.AreResults || len(later) == 0:
		return plain
	case isMatching || (!l.hasImagesFile() && read.MayBeResults(later[0])):
		return truth
	}
	return plain
}

func (l *loader) readInput(paths, later []string) (isBlank bool, err error) {
	open := l.reader.Open
	if l.request.Matching != nil && len(later) == 0 {
		open = l.reader.OpenPredictions
	}
	in, err := open(paths)
	if err != nil {
		return false, err
	}
	defer in.Close()
	if in.IsProblem() {
		return false, l.readProblems(in)
	}
	if err := l.admitBoxes(in.Name); err != nil {
		return false, err
	}
	l.use.Names = l.use.Names || in.AreResults
	l.use.ClassOffset = l.use.ClassOffset || in.AreResults
	switch l.roleOf(in, later) {
	case truth:
		err = l.readTruth(in)
	case predictions:
		err = l.readPredictions(in, len(later) == 0)
	default:
		if !in.AreResults {
			l.truth = nil
		}
		err = cmp.Or(l.nextInput(in.Name), in.ReadBoxes(l.placer, false))
	}
	return in.IsBlank, err
}

func (l *loader) nextInput(name string) error {
	l.placer.NextGroup(name)
	return l.placer.NextInput(name)
}

func (l *loader) hold(in *read.Input, isJoined bool) (*join.Set, error) {
	held := join.NewSet(in.Name, l.request.Place.NeedsOf)
	held.Photos, held.AreResults, held.ArePredictions = in.Photos, in.AreResults, isJoined
	return held, in.ReadBoxes(held, isJoined)
}

func (l *loader) place(held *join.Set) error {
	return cmp.Or(l.nextInput(held.Name), held.Place(l.placer, l.request.Read.Config.Threads))
}

// readTruth places the boxes at once, unless they must wait for a matching. Only the last truth does.
func (l *loader) readTruth(in *read.Input) (err error) {
	earlier := l.truth
	l.truth, err = l.hold(in, false)
	switch {
	case err != nil:
		return err
	case l.request.Matching == nil:
		return l.place(l.truth)
	case earlier != nil:
		return l.place(earlier)
	}
	return nil
}

func (l *loader) readPredictions(in *read.Input, isLast bool) error {
	r := l.request
	held, err := l.hold(in, true)
	if err != nil {
		return err
	}
	o := join.Options{
		Threads: r.Read.Config.Threads, Note: r.Read.Config.Note, Names: l.reader.Names(), Splits: r.Read.Splits,
		IsNumberingFixed: r.Read.ClassOffset != nil,
		UsesImages:       r.Matching != nil || r.Read.BySplit || len(r.Read.Splits) > 0 || r.Place.Listing != nil,
	}
	isMatched := r.Matching != nil && isLast
	if in.AreResults && l.hasImagesFile() {
		err = l.readImagesFile()
		if err == nil {
			err = join.Join(held, l.imagesFile, o)
		}
	} else if !isMatched {
		err = join.Join(held, l.truth, o)
	}
	switch {
	case err != nil:
		return err
	case !isMatched:
		return l.place(held)
	case l.truth == nil:
		return errors.New("outcomes need the truth as a FILE before the predictions, and these are all results")
	}
	sinkFor := func(name string) (boxes.Sink, error) { return l.placer, l.nextInput(name) }
	return join.PlaceOutcomes(held, l.truth, o, *r.Matching, sinkFor)
}

// readImagesFile holds the boxes of Read.Images, which are compared and never placed.
func (l *loader) readImagesFile() error {
	if l.imagesFile != nil {
		return nil
	}
	l.imagesFile = join.NewSet(source.Name(l.request.Read.Images), l.request.Place.NeedsOf)
	if err := l.reader.ReadImagesFile(l.imagesFile); err != nil || l.imagesFile.NamesImages() {
		return err
	}
	return source.Errorf(l.imagesFile.Name, "it lists no images")
}
