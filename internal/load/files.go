// Each FILE has a role before its boxes are read:
//
//	plain          read → place; it streams
//	truth          read → hold → place
//	predictions    read → hold → join to the truth → place
//
// With outcomes, the first FILE is the truth and all the others are predictions. Without outcomes,
// only a list of results is predictions, and the FILE before it is its truth.

package load

import (
	"cmp"
	"path/filepath"

	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/place"
	"github.com/rectsum/rectsum/internal/read"
)

// readFiles reads every FILE, and refuses the settings that none had a use for.
func (l *loader) readFiles() (err error) {
	r := l.request
	r.Stage("reading")
	r.Read.Scale, r.Read.UsesLabels = r.Place.Scale, r.Place.UsesLabels()
	l.reader, err = r.Read.NewReader(len(r.Paths) > 1, l.releaseLater)
	if err == nil && r.PredictionNames != "" {
		l.modelNames, err = read.Names(r.PredictionNames)
	}
	switch {
	case err != nil || len(r.Paths) == 0:
		return err
	case r.Matching != nil:
		err = l.readOutcomes()
	default:
		err = l.readInputs()
	}
	if err != nil {
		return err
	}
	return cmp.Or(r.Read.Output.Err(), l.checkUnused())
}

func (l *loader) checkUnused() error {
	r := l.request
	if l.placer != nil {
		l.use.Names = l.use.Names || l.placer.UsedNames()
		hasUseForPhotos := l.placer.UsedPhotos() || r.ShowsPhotos || r.Matching != nil || l.anyJoin
		l.use.Images = l.imagesFile != nil || (l.reader.HasPhotos() && hasUseForPhotos)
	}
	unused := &remedy.UnusedError{Input: l.firstInput, What: "this or any other input", Needs: "predictions and their truth"}
	switch {
	case r.JoinBy != "" && !l.anyJoin:
		unused.Setting = remedy.JoinBy
	case r.PredictionNames != "" && !l.anyJoin:
		unused.Setting = remedy.ModelNames
	default:
		return l.reader.CheckUnused(l.use)
	}
	return unused
}

func (l *loader) readInputs() error {
	anyText := false
	for rest := l.request.Paths; len(rest) > 0; {
		n := 1
		if !l.request.Place.By.Has(place.Input) {
			n = max(1, l.reader.CountLabelFiles(rest))
		}
		isBlank, err := l.readInput(rest[:n], rest[n:])
		if err != nil {
			return err
		}
		anyText, rest = anyText || !isBlank, rest[n:]
	}
	if !anyText {
		return &source.Error{Name: l.request.Paths[0], Err: read.ErrEmpty}
	}
	return nil
}

func (l *loader) readInput(paths, later []string) (isBlank bool, err error) {
	in, err := l.reader.Open(paths)
	if err != nil {
		return false, err
	}
	defer in.Close()
	if in.IsProblem() {
		return false, l.readProblems(in)
	}
	if err := l.admitBoxes(in); err != nil {
		return false, err
	}
	if !in.AreResults {
		l.truth = nil
	}
	l.placer.NextGroup(in.Name)
	switch {
	case in.AreResults && (l.hasImagesFile() || l.truth != nil):
		err = l.readResults(in)
	case !in.AreResults && len(later) > 0 && !l.hasImagesFile() && read.MayBeResults(later[0]):
		err = l.readTruthOfResults(in)
	default:
		err = cmp.Or(l.placer.NextInput(in.Name), in.ReadBoxes(l.placer, false))
	}
	return in.IsBlank, err
}

// sinkFor returns the placer, ready for the boxes of an input.
func (l *loader) sinkFor(name string) (boxes.Sink, error) { return l.placer, l.placer.NextInput(name) }

// countPathsInFolder returns how many of the first paths make one input with outcomes: the label files of one folder.
func (l *loader) countPathsInFolder(paths []string) (n int) {
	labelFiles := l.reader.CountLabelFiles(paths)
	for n < labelFiles && filepath.Dir(paths[n]) == filepath.Dir(paths[0]) {
		n++
	}
	return max(1, n)
}
