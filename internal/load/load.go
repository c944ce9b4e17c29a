// Package load takes inputs from their paths to grids that can be read. It is
// where the readers, which know no engine, meet the engines, which know no format.
package load

import (
	"errors"
	"fmt"

	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/join"
	"github.com/rectsum/rectsum/internal/boxes/place"
	"github.com/rectsum/rectsum/internal/grid/engine"
	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/read"
	"github.com/rectsum/rectsum/internal/teach/textbook"
)

// Request is some inputs, and how they become grids.
type Request struct {
	Paths      []string // "-" is standard input
	MayBeEmpty bool     // an only input that is empty stands for no rectangles

	Read  read.Request
	Place place.Options
	// Matching says how predictions are matched with their truth. It is nil if there are no outcomes.
	Matching *join.Matching
	JoinBy   join.Key // "" if it is not given
	// PredictionNames is the path of a file that names the model's own classes, or "".
	PredictionNames string
	// ShowsPhotos says that the caller will draw on photos, so the photos that the user gave are of use to any boxes.
	ShowsPhotos bool

	BoardPath string
	Size      geom.Rect // Empty if it is not given
	Fill      *int64
	Problem   int // which of several, from 1; 0 if it is not given

	Method  textbook.Method // nil for the engines
	KeepLog bool            // so that a grid's Patches yields every rectangle, in order

	// Stage is told what kind of work begins, and Progress how much of the adding is done.
	Stage    func(name string)
	Progress func(fraction float64)
}

// One calls use with the result, once every input is known to be sound.
func (r *Request) One(use func(*Result) error) error {
	l := &loader{request: r}
	defer l.release()
	choice := problemChoice{wanted: r.Problem}
	l.eachProblem = choice.offer
	result, err := l.load()
	if err == nil && result == nil {
		result, err = choice.take()
	}
	if err != nil {
		return err
	}
	r.Stage("adding")
	return use(result)
}

// Each calls use with each problem as it is read, or as One does for other inputs
// and for a chosen problem. What use learns is not certain until Each returns nil.
func (r *Request) Each(use func(*Result) error) error {
	if r.Problem > 0 {
		return r.One(use)
	}
	l := &loader{request: r}
	defer l.release()
	l.eachProblem = func(p foundProblem) error {
		defer l.release() // so that many problems need no more memory than one
		defer r.Stage("reading")
		r.Stage("adding")
		return use(p.result)
	}
	result, err := l.load()
	if err != nil || result == nil {
		return err
	}
	r.Stage("adding")
	return use(result)
}

type loader struct {
	request     *Request
	eachProblem func(foundProblem) error
	releases    []func()

	firstInput  string
	hasProblems bool // the inputs are problems, and not boxes

	start  engine.Start // that inputs other than problems share
	placer *place.Placer

	reader     *read.Reader
	use        read.Use
	truth      *heldTruth // the latest input that is no list of results, if such a list may follow
	imagesFile *heldTruth // the COCO file of Read.Images, once it is needed
	modelNames *boxes.Classes
	anyJoin    bool
	models     []*join.Outcomes
}

func (l *loader) releaseLater(release func()) { l.releases = append(l.releases, release) }

func (l *loader) release() {
	for _, release := range l.releases {
		release()
	}
	l.releases = nil
}

// load reads every input. It returns no result if they were problems.
func (l *loader) load() (*Result, error) {
	r := l.request
	err := l.readFiles()
	if r.MayBeEmpty && l.firstInput == "" && errors.Is(err, read.ErrEmpty) {
		err = nil
	}
	if err != nil || l.hasProblems {
		return nil, err
	}
	if err := l.startPlacing(); err != nil {
		return nil, err
	}
	placed, err := l.placer.Finish()
	if err != nil {
		return nil, err
	}
	l.start.Bounds = placed.Bounds
	result := &Result{
		Bounds: placed.Bounds, Scaled: placed.Scaled, inFractions: placed.InFractions, Valued: placed.Valued, Tally: placed.Tally,
		Models: l.models, request: r,
	}
	for _, group := range placed.Groups {
		grid, isMade := group.Sink.(*engine.Grid)
		if isMade {
			err = grid.SetStart(l.start)
		} else {
			grid, err = l.newGrid(l.start)
		}
		if err != nil {
			return nil, err
		}
		result.Groups = append(result.Groups, Group{group.Values, group.Tally, grid})
	}
	return result, nil
}

// admit checks that an input goes with those before it.
func (l *loader) admit(name string, isProblem bool) error {
	if l.firstInput == "" {
		l.firstInput, l.hasProblems = name, isProblem
	}
	if isProblem != l.hasProblems {
		return fmt.Errorf("%s does not mix with %s: a problem brings its own grid", name, l.firstInput)
	}
	return nil
}

func (l *loader) admitBoxes(in *read.Input) error {
	if err := l.admit(in.Name, false); err != nil {
		return err
	}
	l.use.Names = l.use.Names || in.AreResults
	l.use.ClassOffset = l.use.ClassOffset || in.AreResults
	if l.request.Problem > 0 {
		return &remedy.UnusedError{Setting: remedy.Problem, Input: in.Name, What: "boxes", Needs: "problems"}
	}
	return l.startPlacing()
}

// startPlacing opens the board and makes the placer, unless that is done.
func (l *loader) startPlacing() error {
	if l.placer != nil {
		return nil
	}
	r := l.request
	l.start = engine.Start{Bounds: r.Size}
	if r.Fill != nil {
		l.start.Fill = *r.Fill
	}
	if r.BoardPath != "" {
		b, release, err := read.Board(r.BoardPath, r.Place.Scale, r.Read.Config)
		if release != nil {
			l.releaseLater(release)
		}
		if err != nil {
			return err
		}
		l.start = engine.OnBoard(b)
	}
	r.Place.HasPhotos, r.Place.Names = l.reader.HasPhotos(), l.reader.Names()
	l.placer = place.New(r.Place, l.start.Bounds, l.newSink)
	return nil
}

func (l *loader) newSink(bounds geom.Rect) (place.PatchSink, error) {
	if l.request.Place.Listing != nil {
		return discard{}, nil
	}
	start := l.start
	start.Bounds = bounds
	return l.newGrid(start)
}

func (l *loader) newGrid(start engine.Start) (*engine.Grid, error) {
	r := l.request
	return engine.New(start, engine.Options{
		Threads:   r.Read.Config.Threads,
		Progress:  r.Progress,
		KeepLog:   r.KeepLog || r.Method != nil,
		OneOfMany: len(r.Place.By) > 0,
	})
}
