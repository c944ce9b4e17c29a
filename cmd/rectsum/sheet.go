package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/rectsum/rectsum/cmd/rectsum/internal/output"
	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/boxes/photo"
	"github.com/rectsum/rectsum/internal/boxes/place"
	"github.com/rectsum/rectsum/internal/load"
	"github.com/rectsum/rectsum/internal/write/figure"
	"github.com/rectsum/rectsum/internal/write/tiles"
)

// sheetFlag is --sheet, and the first boxes of the list, which it draws.
type sheetFlag struct {
	path    string
	entries []tiles.Box
	found   int64

	withoutPhoto int // of the boxes that were passed over
	firstLack    error
}

func (s *sheetFlag) register(c *cobra.Command) {
	c.Flags().StringVar(&s.path, "sheet", "", "also draw the first 48 on their photos, in `FILE`: a PNG or an SVG")
}

func (s *sheetFlag) isSet() bool    { return s.path != "" }
func (s *sheetFlag) format() string { return strings.ToLower(filepath.Ext(s.path)) }

func (s *sheetFlag) resolve(c *cobra.Command, in *input) error {
	if c.Flags().Changed("sheet") && s.format() != ".png" && s.format() != ".svg" {
		return errors.New("--sheet needs the name of a file that ends in .png or .svg")
	}
	if s.isSet() {
		needSignals()
	}
	in.request.ShowsPhotos = s.isSet()
	return nil
}

func (s *sheetFlag) take(e *place.Entry, oddness float64) {
	s.found++
	if !s.isSet() || len(s.entries) == figure.MaxTiles {
		return
	}
	if _, err := e.Photo(); errors.Is(err, photo.ErrMissing) {
		s.withoutPhoto, s.firstLack = s.withoutPhoto+1, cmp.Or(s.firstLack, err)
		return
	}
	s.entries = append(s.entries, tiles.Box{Entry: *e, Oddness: oddness})
}

var errNothingFound = errors.New("no box is found, so no sheet is written")

// around calls list with the file to draw in, which is nil without the flag. Opening
// it first finds a bad path before a long read.
func (s *sheetFlag) around(in *input, list func(file io.Writer) error) error {
	if !s.isSet() {
		return list(nil)
	}
	err := output.Write(s.path, list)
	if errors.Is(err, errNothingFound) {
		in.request.Place.Note(err)
		return nil
	}
	return err
}

func (s *sheetFlag) draw(ctx context.Context, in *input, listed *load.Result, file io.Writer) (err error) {
	r := &in.request
	switch {
	case s.found == 0:
		return errNothingFound
	case len(s.entries) == 0:
		return tiles.NoPhoto(s.firstLack)
	case s.withoutPhoto > 0:
		r.Place.Note(fmt.Errorf("the sheet passes over %s whose photo is missing; the first: %w", phrase.Boxes(s.withoutPhoto), s.firstLack))
	}
	in.meter.Stage("drawing")
	cutter := tiles.Cutter{Threads: r.Read.Config.Threads, Progress: r.Progress, Note: r.Place.Note}
	count := countOf(s.found, false)
	sheet := figure.Sheet{Note: r.Place.Note}
	sheet.Tiles, err = cutter.Cut(ctx, s.entries)
	if err := cmp.Or(r.Read.Output.Err(), err); err != nil {
		return err
	}
	if s.found > int64(len(s.entries)) {
		count = fmt.Sprintf("%d of %s", len(s.entries), count)
		if s.withoutPhoto == 0 {
			count = "the first " + count
		}
		r.Place.Note(errors.New("the sheet shows " + count))
	}
	count += thresholds(r, listed)
	sheet.Titles = []string{phrase.List(shortNames(r.Paths), 3) + ": " + count, count}
	if s.format() == ".svg" {
		return sheet.WriteSVG(file)
	}
	return sheet.WritePNG(file)
}

// untilClosed passes over what is written once a pipe's reader has had enough, as head does.
type untilClosed struct{ out io.Writer }

func (u untilClosed) Write(p []byte) (int, error) {
	n, err := u.out.Write(p)
	if errors.Is(err, syscall.EPIPE) {
		return len(p), nil
	}
	return n, err
}
