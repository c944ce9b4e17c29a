package load

import (
	"github.com/rectsum/rectsum/internal/base/pages"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes/place"
	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/read"
	"github.com/rectsum/rectsum/internal/read/roles"
)

// regionList is a sink that keeps each patch as a region, in order.
type regionList struct{ regions []geom.Patch }

func (l *regionList) Add(patches []geom.Patch) (int, error) {
	if len(l.regions)+len(patches) > cap(l.regions) {
		l.regions = append(pages.Make[geom.Patch](4 * (len(l.regions) + len(patches)))[:0], l.regions...)
	}
	l.regions = append(l.regions, patches...)
	return len(patches), nil
}

// Regions reads a table of rectangles as the result's own were placed, and returns the
// part of each that is on its grid. The request's Place.Shared must have been set.
func (r *Result) Regions(path string, fields roles.Fields, note func(error)) ([]geom.Patch, error) {
	main := r.request
	main.Stage("reading")
	defer main.Stage("adding")
	options := place.Options{Geometry: main.Place.Geometry, Shared: main.Place.Shared, Regions: true, Note: note}
	options.RegionsInFractions = r.inFractions
	var list regionList
	placer := place.New(options, r.Bounds, func(geom.Rect) (place.PatchSink, error) { return &list, nil })
	config := main.Read.Config
	config.Note = note
	if err := read.Table(path, fields, config, placer); err != nil {
		return nil, err
	}
	return list.regions, options.CheckShared(source.Name(path))
}
