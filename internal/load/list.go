package load

import (
	"github.com/rectsum/rectsum/internal/grid/geom"
)

// discard is a sink that keeps nothing.
type discard struct{}

func (discard) Add(patches []geom.Patch) (int, error) { return len(patches), nil }

// List hands boxes to the request's Place.Listing as they are read. It makes no grid, but
// then calls finish with a result that has no groups. The boxes' photos can be read until finish returns.
func (r *Request) List(finish func(*Result) error) error {
	l := &loader{request: r}
	defer l.release()
	if err := l.readFiles(); err != nil {
		return err
	}
	placed, err := l.placer.Finish()
	if err != nil {
		return err
	}
	return finish(&Result{Bounds: placed.Bounds, Models: l.models})
}
