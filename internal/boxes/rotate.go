package boxes

import (
	"fmt"
	"math"

	"github.com/rectsum/rectsum/internal/base/decimal"
)

// RotatedNote tells of so many boxes that are Rotated.
const RotatedNote = "%d of the boxes are rotated, and count as their bounding boxes"

// ParseAngle returns degrees in billionths, or 0 for text that is no number.
func ParseAngle(text []byte) int64 {
	if len(text) == 0 {
		return 0
	}
	degrees, _ := Parse(text, decimal.Spelling{})
	return degrees
}

// Rotate makes a box the one around itself, turned about its centre as CVAT turns it. A box that is
// reversed, or would pass the limit on coordinates, stays as it is or gets a Fault.
func (b *Box) Rotate(degrees int64) {
	const halfTurn = 180 * Unit
	if degrees%halfTurn == 0 {
		return
	}
	n := &b.Numbers
	width, height := float64(n[2]), float64(n[3])
	if b.Shape == Corners {
		width, height = width-float64(n[0]), height-float64(n[1])
	}
	if min(width, height) < 0 {
		return
	}
	sin, cos := math.Sincos(float64(degrees%halfTurn) / halfTurn * math.Pi)
	sin, cos = math.Abs(sin), math.Abs(cos)
	// The conversions forbid fused multiplication, which would round otherwise on some processors.
	turned := [2]float64{float64(width*cos) + float64(height*sin), float64(width*sin) + float64(height*cos)}
	for side, length := range [2]float64{width, height} {
		if math.Abs(float64(n[side]))+2*max(length, turned[side]) > math.MaxInt64 {
			b.Fault = errTurnedTooFar
			return
		}
		growth := int64(math.Round((turned[side] - length) / 2))
		n[side] -= growth
		n[side+2] += growth
		if b.Shape != Corners {
			n[side+2] += growth
		}
	}
	b.Remarks |= Rotated
}

var errTurnedTooFar = fmt.Errorf("the rotated box %w", ErrRange)
