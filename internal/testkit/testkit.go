// Package testkit holds what the tests of several packages share.
package testkit

import (
	"errors"
	"fmt"
	"iter"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/place"
	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/grid/kernel"
	"github.com/rectsum/rectsum/internal/read/chunk"
)

// Kernels switches to each kind of kernel that this machine can run, in turn,
// and yields its name.
func Kernels() iter.Seq[string] {
	return func(yield func(string) bool) {
		vector := kernel.Vector
		defer func() { kernel.Vector = vector }()
		if vector && !yield("vector") {
			return
		}
		kernel.Vector = false
		yield("plain")
	}
}

// ChunkSizes switches to each size of chunk in turn, so that every byte of a
// short input comes to stand at a chunk's edge, and last to the real size.
func ChunkSizes(upTo int) iter.Seq[int] {
	return func(yield func(int) bool) {
		real := chunk.Bytes
		defer func() { chunk.Bytes = real }()
		for chunk.Bytes = utf8.UTFMax + 1; chunk.Bytes <= upTo; chunk.Bytes++ {
			if !yield(chunk.Bytes) {
				return
			}
		}
		chunk.Bytes = real
		yield(real)
	}
}

// Input returns text as an input named "in", whose notes are dropped.
func Input(text string) *source.Input {
	config := source.Config{Note: func(error) {}}
	in, _ := source.New("in", strings.NewReader(text), config) // a bad gzip header shows again when it is read
	return in
}

// Patches is a sink that lists what it is given.
type Patches []geom.Patch

func (p *Patches) Add(patches []geom.Patch) (int, error) {
	*p = append(*p, patches...)
	return len(patches), nil
}

// remedyNames leaves out SkipInvalid, whose offer depends on the size of a chunk.
var remedyNames = map[remedy.Kind]string{
	remedy.AllowDecimals: "decimals", remedy.GiveRoles: "roles", remedy.UseRoles: "roles", remedy.GiveDecimalMark: "mark",
	remedy.PickReading: "roles", remedy.GivePositions: "roles", remedy.NameLabels: "roles",
	remedy.UseExtent: "extent", remedy.GiveExtent: "extent", remedy.GiveSize: "size", remedy.NameFormat: "format",
	remedy.ReadAsTable: "table", remedy.ReadPixels: "table", remedy.GiveNames: "names", remedy.SayIfHeader: "header",
	remedy.PickFormat: "format", remedy.KeepSplits: "splits",
}

// Describe returns an error's text, and its remedy in braces.
func Describe(err error) string {
	if choice, ok := errors.AsType[*remedy.Choice](err); ok {
		text := choice.Error()
		for _, option := range choice.Options {
			text += fmt.Sprint(" ", option.Parts)
		}
		return text
	}
	found, ok := errors.AsType[*remedy.Error](err)
	if ok && found.Kind == remedy.ListBoxes {
		return Describe(found.Err)
	}
	if !ok || remedyNames[found.Kind] == "" {
		return fmt.Sprint(err)
	}
	return fmt.Sprintf("%v {%s}", err, strings.TrimSpace(remedyNames[found.Kind]+" "+strings.Join(found.Examples, " or ")))
}

// Reading is a reader under test.
type Reading struct {
	Options place.Options
	Grid    geom.Rect
	Read    func(in *source.Input, to boxes.Sink) error
}

// Once returns the patches that text gives and then the notes, or else the error.
func (r Reading) Once(text string, threads int) string {
	var patches Patches
	var notes string
	r.Options.Note = func(note error) { notes += "; " + Describe(note) }
	to := place.New(r.Options, r.Grid, func(geom.Rect) (place.PatchSink, error) { return &patches, nil })
	in := Input(text)
	in.Config = source.Config{Threads: threads, Note: r.Options.Note}
	err := r.Read(in, to)
	if err == nil {
		_, err = to.Finish()
	}
	if err != nil {
		return Describe(err)
	}
	return fmt.Sprint(patches) + notes
}

// EveryWay is Once with every kernel and size of chunk, which must all agree.
func (r Reading) EveryWay(t *testing.T, text string, upTo int) string {
	t.Helper()
	want := r.Once(text, 1)
	for kernel := range Kernels() {
		for size := range ChunkSizes(upTo) {
			if got := r.Once(text, 1+size%3); got != want {
				t.Fatalf("%.999q\nwith the %s kernel and chunks of %d: %.999s\notherwise: %.999s",
					text, kernel, size, got, want)
			}
		}
	}
	return want
}
