package load

import (
	"errors"

	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/read"
	"github.com/rectsum/rectsum/internal/read/problem"
	"github.com/rectsum/rectsum/internal/remedy"
	"github.com/rectsum/rectsum/internal/source"
)

// discard is a sink that keeps nothing.
type discard struct{}

func (discard) Add(patches []geom.Patch) (int, error) { return len(patches), nil }

// List hands boxes to the request's Place.Listing as they are read. It makes no grid, but returns its bounds.
func (r *Request) List() (geom.Rect, error) {
	l := &loader{request: r}
	defer l.release()
	r.Stage("reading")
	if err := r.Read.Read(r.Paths, read.Receiver{Boxes: l.receiveBoxes, Problems: refuseProblems}); err != nil {
		return geom.Rect{}, err
	}
	placed, err := l.placer.Finish()
	return placed.Bounds, err
}

func refuseProblems(name string) (problem.Options, error) {
	refusal := &source.Error{Name: name, Err: errors.New("this is a problem, which has skills and no boxes to find")}
	return problem.Options{}, remedy.ExplainCell.For(refusal)
}
