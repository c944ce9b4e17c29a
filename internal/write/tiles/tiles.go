// Package tiles cuts the boxes of a listing out of their photos, for a sheet.
package tiles

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/boxes/photo"
	"github.com/rectsum/rectsum/internal/boxes/place"
	"github.com/rectsum/rectsum/internal/write/figure"
)

// memoryBudget bounds the pixels of the photos that are decoded at one time, however many threads there are.
const memoryBudget = 128 << 20

// Box is one of a listing.
type Box struct {
	Entry   place.Entry
	Oddness float64 // 0 if it has none
}

// Cutter makes the tiles of one sheet.
type Cutter struct {
	Threads  int // 0 for one a CPU
	Progress func(fraction float64)
	Note     func(error)
}

// Cut returns a tile for each entry. A tile whose photo cannot be shown says so and gets a note. It is an error if no photo can be shown.
func (c Cutter) Cut(ctx context.Context, entries []Box) ([]figure.Tile, error) {
	tiles, faults := make([]figure.Tile, len(entries)), make([]error, len(entries))
	var photos []*photo.File
	entriesOn := map[*photo.File][]int{}
	for i := range entries {
		tiles[i] = captioned(&entries[i], i)
		file, err := entries[i].Entry.Photo()
		if err != nil {
			faults[i] = err
			continue
		}
		if entriesOn[file] == nil {
			photos = append(photos, file)
		}
		entriesOn[file] = append(entriesOn[file], i)
	}
	err := c.decodeEach(ctx, photos, func(file *photo.File, picture *photo.Picture, err error) {
		for _, i := range entriesOn[file] {
			faults[i] = err
			if err == nil {
				show(&tiles[i], &entries[i].Entry, picture, figure.TileSide(len(entries)))
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return tiles, c.tellFaults(tiles, faults)
}

// decodeEach calls use with each photo, on several threads.
func (c Cutter) decodeEach(ctx context.Context, photos []*photo.File, use func(*photo.File, *photo.Picture, error)) error {
	memory := semaphore.NewWeighted(memoryBudget)
	var done atomic.Int64
	var group errgroup.Group
	group.SetLimit(cmp.Or(c.Threads, runtime.GOMAXPROCS(0)))
	for _, file := range photos {
		group.Go(func() error {
			bytes := min(file.Memory(), memoryBudget)
			if err := memory.Acquire(ctx, bytes); err != nil {
				return err
			}
			defer memory.Release(bytes)
			picture, err := file.Decode()
			use(file, picture, err)
			c.Progress(float64(done.Add(1)) / float64(len(photos)))
			return nil
		})
	}
	return group.Wait()
}

func show(tile *figure.Tile, e *place.Entry, picture *photo.Picture, side int) {
	size := picture.Size()
	if declared, ok := e.DeclaredSize(); ok && declared != size {
		tile.Remark = fmt.Sprintf("the photo is %d × %d, but is labelled as %d × %d", size.X, size.Y, declared.X, declared.Y)
	}
	if !e.HasBox() {
		tile.Picture = viewOfPhoto(size, side).cut(picture)
		return
	}
	box := e.OnPhoto(size)
	v := viewOfBox(box, size, side)
	square := v.cut(picture)
	if square == nil {
		tile.Lack = "the box lies far off its photo"
		return
	}
	for _, other := range e.OtherTruth() {
		outline(square, v.onTile(other.OnPhoto(size)), otherTruthOutline)
	}
	if prediction := e.Prediction(); prediction != nil {
		outline(square, v.onTile(prediction.OnPhoto(size)), predictedOutline)
	}
	if e.Prediction() != e {
		outline(square, v.onTile(box), ownOutline)
	}
	tile.Picture = square
}

// NoPhoto is the error for a sheet on which no box has its photo, given the fault of the first box.
func NoPhoto(first error) error {
	err := fmt.Errorf("no photo can be shown: %w", first)
	if remedy.GivePhotos.Offers(err) {
		return err
	}
	return remedy.GivePhotos.For(err)
}

// tellFaults writes each fault on its tile. It makes a note of each photo that cannot be read, and one note of all the ties.
func (c Cutter) tellFaults(tiles []figure.Tile, faults []error) error {
	if !slices.Contains(faults, nil) {
		return NoPhoto(faults[0])
	}
	var kinds []error
	tilesOf := map[error][]int{}
	for i, fault := range faults {
		kind := fault
		switch {
		case fault == nil:
			continue
		case errors.Is(fault, photo.ErrTied):
			tiles[i].Lack, kind = "several photos have its name", photo.ErrTied
		default:
			tiles[i].Lack = "its photo cannot be read"
		}
		if tilesOf[kind] == nil {
			kinds = append(kinds, kind)
		}
		tilesOf[kind] = append(tilesOf[kind], i)
	}
	for _, kind := range kinds {
		first, n := tilesOf[kind][0], len(tilesOf[kind])
		if n == 1 {
			c.Note(fmt.Errorf("tile %d is left empty: %w", first+1, faults[first]))
		} else {
			c.Note(fmt.Errorf("%d tiles are left empty, and the first is tile %d: %w", n, first+1, faults[first]))
		}
	}
	return nil
}
