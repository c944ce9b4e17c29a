package voc

import (
	"bytes"
	"slices"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/boxes"
)

// counting returns the number of the first pixel, and whether xmax and ymax are the last ones. The
// format says 1 and yes, but the tools that write most of its files do otherwise.
func (a *annotation) counting() boxes.Counting {
	database := bytes.TrimSpace(a.database.text)
	is := func(text []byte, name string) bool { return bytes.EqualFold(text, []byte(name)) }
	const roboflow = "roboflow"
	switch {
	case is(database[:min(len(database), len(roboflow))], roboflow):
		return boxes.Counting{Origin: 1}
	case is(database, "Unknown") || is(database, "Unspecified"): // labelImg and CVAT, and makesense.ai
		return boxes.Counting{}
	case is(bytes.TrimSpace(a.owner.text), "Label Studio") || bytes.HasSuffix(database, []byte("X-AnyLabeling")):
		return boxes.Counting{}
	case slices.ContainsFunc(a.objects, object.startsAtZero):
		return boxes.Counting{}
	}
	return boxes.Counting{Origin: 1, Inclusive: true}
}

func (o object) startsAtZero() bool { return isZero(o.corners[0].text) || isZero(o.corners[1].text) }

func isZero(text []byte) bool {
	if len(text) > 0 && '1' <= text[0] && text[0] <= '9' {
		return false
	}
	v, err := boxes.Parse(text, decimal.Spelling{})
	return v == 0 && err == nil
}

// toEdges makes corners edges that count from 0. Reversed ones stay, for their error to quote.
func toEdges(n *[4]int64, c boxes.Counting) {
	if n[2] < n[0] || n[3] < n[1] {
		return
	}
	near, far := c.Origin*boxes.Unit, c.Origin*boxes.Unit
	if c.Inclusive {
		far -= boxes.Unit
	}
	*n = [4]int64{n[0] - near, n[1] - near, n[2] - far, n[3] - far}
}
