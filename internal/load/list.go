package load

import (
	"errors"

	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/read"
	"github.com/rectsum/rectsum/internal/read/problem"
)

// discard is a sink that keeps nothing.
type discard struct{}

func (discard) Add(patches []geom.Patch) (int, error) { return len(patches), nil }

// List hands boxes to the request's Place.Listing as they are read. It makes no grid, but
// then calls finish with its bounds. The boxes' photos can be read until that returns.
func (r *Request) List(finish func(bounds geom.Rect) error) error {
	l := &loader{request: r}
	defer l.release()
	r.Stage("reading")
	to := read.Receiver{Boxes: l.receiveBoxes, Problems: refuseProblems, ReleaseLater: l.releaseLater}
	if err := r.Read.Read(r.Paths, to); err != nil {
		return err
	}
	placed, err := l.placer.Finish()
	if err != nil {
		return err
	}
	return finish(placed.Bounds)
}

func refuseProblems(name string) (problem.Options, error) {
	refusal := &source.Error{Name: name, Err: errors.New("this is a problem, which has skills and no boxes to find")}
	return problem.Options{}, remedy.ExplainCell.For(refusal)
}
