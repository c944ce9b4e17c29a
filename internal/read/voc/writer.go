package voc

import (
	"bytes"
	"slices"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/boxes"
)

// counting returns the number of the first pixel, and whether xmax and ymax are the last ones. The
// format says 1 and yes, but the tools that write most of its files do otherwise.
func (a *annotation) counting() (origin int64, inclusive bool) {
	database := bytes.TrimSpace(a.database.text)
	is := func(text []byte, name string) bool { return bytes.EqualFold(text, []byte(name)) }
	const roboflow = "roboflow"
	switch {
	case is(database[:min(len(database), len(roboflow))], roboflow):
		return 1, false
	case is(database, "Unknown") || is(database, "Unspecified"): // labelImg and CVAT, and makesense.ai
		return 0, false
	case is(bytes.TrimSpace(a.owner.text), "Label Studio"):
		return 0, false
	case slices.ContainsFunc(a.objects, object.startsAtZero):
		return 0, false
	}
	return 1, true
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
func toEdges(n *[4]int64, origin int64, inclusive bool) {
	if n[2] < n[0] || n[3] < n[1] {
		return
	}
	near, far := origin*boxes.Unit, origin*boxes.Unit
	if inclusive {
		far -= boxes.Unit
	}
	*n = [4]int64{n[0] - near, n[1] - near, n[2] - far, n[3] - far}
}
