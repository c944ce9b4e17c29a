package figure

import (
	"cmp"
	"image/color"
	"math"
)

// A ramp is colours at even steps, as 0xRRGGBB.
type ramp []uint32

var (
	// viridis is 17 samples of the map by Nathaniel Smith, Stéfan van der Walt and
	// Eric Firing (CC0).
	viridis = ramp{
		0x440154, 0x48186a, 0x472d7b, 0x424086, 0x3b528b, 0x33638d, 0x2c728e, 0x26828e, 0x21918c,
		0x1fa088, 0x28ae80, 0x3fbc73, 0x5ec962, 0x84d44b, 0xaddc30, 0xd8e219, 0xfde725,
	}
	// Both ramps start at a clear tint, so that 1, 0 and -1 differ whatever the range.
	standing  = ramp{0xc3dcf0, 0x7fb2da, 0x3f84bf, 0x1b559b, 0x0b2c63}
	destroyed = ramp{0xfacdb8, 0xef9775, 0xd55c45, 0xa8262a, 0x640a1c}
	zero      = color.RGBA{0xf7, 0xf5, 0xf2, 0xff}
)

// at returns the colour at a fraction of the way along.
func (r ramp) at(fraction float64) color.RGBA {
	position := max(0, min(1, fraction)) * float64(len(r)-1)
	i := min(int(position), len(r)-2)
	mix := func(shift int) uint8 {
		from, to := float64(uint8(r[i]>>shift)), float64(uint8(r[i+1]>>shift))
		return uint8(from + (to-from)*(position-float64(i)) + 0.5)
	}
	return color.RGBA{mix(16), mix(8), mix(0), 0xff}
}

// The places of the colours in a palette. It starts with greys for text, from paper to ink.
const (
	paperIndex = 0
	inkIndex   = 15
	zeroIndex  = 16
	firstShade = 17
	shades     = 238 // all of viridis, or half each for the destroyed and the standing
)

// scale maps values to colours and to places on the colour bar.
type scale struct {
	least, greatest float64
	smallest        float64 // magnitude above 0
	step            float64 // the least difference between values that is worth showing; it may be 0
	signed          bool    // its colours tell the sign

	// These are 0 for a linear scale.
	knee float64 // the magnitude at which the colours start
	gap  float64 // the warped distance from 0 to the knee

	isFlat                      bool // all the values but 0 look the same
	warpedLeast, warpedGreatest float64
}

// newScale returns one that has yet to cover any values, and then to settle.
func newScale() *scale {
	return &scale{least: math.Inf(1), greatest: math.Inf(-1), smallest: math.Inf(1), step: math.Inf(1)}
}

// cover takes in the tiles of a grid whose cells are multiples of step.
func (s *scale) cover(values []float64, step float64) {
	s.step = min(s.step, step)
	for _, v := range values {
		if v < s.least {
			s.least = v
		}
		if v > s.greatest {
			s.greatest = v
		}
		if v != 0 && math.Abs(v) < s.smallest {
			s.smallest = math.Abs(v)
		}
	}
}

func (s *scale) settle(isLog, isAveraged bool) {
	reach := max(-s.least, s.greatest)
	if isAveraged && reach < s.step {
		s.step = 0 // specks on a vast grid average to a fraction of a box
	}
	switch {
	case isLog && reach > 0:
		const mostDecades, gapShare = 1e9, 0.1
		s.knee = max(s.smallest, s.step, reach/mostDecades)
		s.gap = cmp.Or(gapShare*math.Log(reach/s.knee), 1)
	case s.least < 0 && s.greatest > 0:
		s.least, s.greatest = min(s.least, -reach/16), max(s.greatest, reach/16) // so that the bar shows both signs
	}
	s.isFlat = max(s.smallest, s.knee) >= reach
	s.warpedLeast, s.warpedGreatest = s.warp(s.least), s.warp(s.greatest)
}

// warp is the logarithm, extended to zero and to negative values.
func (s *scale) warp(v float64) float64 {
	if s.knee == 0 || v == 0 {
		return v
	}
	return math.Copysign(s.gap+math.Log(max(1, math.Abs(v)/s.knee)), v)
}

// fraction returns how far v is from the least value to the greatest.
func (s *scale) fraction(v float64) float64 {
	if s.least == s.greatest {
		return 0.5
	}
	return (s.warp(v) - s.warpedLeast) / (s.warpedGreatest - s.warpedLeast)
}

func (s *scale) warpedReach() float64 { return max(-s.warpedLeast, s.warpedGreatest) }

// bareColour has no colour of its own for 0 unless the values have both signs, and is not held to a palette.
func (s *scale) bareColour(v float64) color.RGBA {
	switch {
	case s.warpedReach() == 0:
		return viridis.at(0) // blank is dark, as it is beside other values
	case !s.signed:
		return viridis.at(s.fraction(v))
	case v > 0:
		return standing.at(s.warp(v) / s.warpedReach())
	case v < 0:
		return destroyed.at(-s.warp(v) / s.warpedReach())
	}
	return zero
}

func (s *scale) palette() color.Palette {
	p := make(color.Palette, firstShade+shades)
	for i := range inkIndex + 1 {
		grey := uint8(0xff - (0xff-0x22)*i/inkIndex)
		p[i] = color.RGBA{grey, grey, grey, 0xff}
	}
	p[zeroIndex] = zero
	const half = shades / 2
	for i := range shades {
		switch {
		case !s.signed:
			p[firstShade+i] = viridis.at(float64(i) / (shades - 1))
		case i < half:
			p[firstShade+i] = destroyed.at(float64(i) / (half - 1))
		default:
			p[firstShade+i] = standing.at(float64(i-half) / (half - 1))
		}
	}
	return p
}

// index fills indices with the places in the palette of the first values.
func (s *scale) index(indices []uint8, values []float64) {
	previous, index := 0.0, uint8(zeroIndex)
	for i, v := range values[:len(indices)] {
		if v != previous {
			previous, index = v, s.warpedIndex(s.warp(v))
		}
		indices[i] = index
	}
}

func (s *scale) warpedIndex(w float64) uint8 {
	const half = shades / 2
	// The colours leave out the gap, where no value lies.
	closeGap := func(w float64) float64 { return math.Copysign(max(0, math.Abs(w)-s.gap), w) }
	low, high := closeGap(s.warpedLeast), closeGap(s.warpedGreatest)
	switch {
	case w == 0 || math.Abs(w) < s.gap*3/4: // so that on the bar the knee's own colour can be seen
		return zeroIndex
	case s.signed && w < 0:
		return firstShade + shade(-closeGap(w), max(-low, high), half)
	case s.signed:
		return firstShade + half + shade(closeGap(w), max(-low, high), half)
	case s.isFlat || low == high:
		return firstShade + half // the far end is yellow, which is faint beside 0
	case s.least == 0 && s.greatest < 2*s.step:
		return firstShade + shade(closeGap(w), high, half) // likewise, for single boxes with averaged edges
	}
	return firstShade + shade(closeGap(w)-low, high-low, shades)
}

// barIndex returns the colour at a fraction of the way up the bar.
func (s *scale) barIndex(fraction float64) uint8 {
	w := min(s.warpedGreatest, s.warpedLeast+(s.warpedGreatest-s.warpedLeast)*fraction)
	if s.isFlat && w != 0 {
		w = math.Round(w/s.warpedReach()) * s.warpedReach() // a patch of each colour, as there is nothing between
	}
	return s.warpedIndex(w)
}

// shade returns which of so many shades lies at part of the whole.
func shade(part, whole float64, shades int) uint8 {
	if whole == 0 {
		return uint8(shades - 1)
	}
	return uint8(part/whole*float64(shades-1) + 0.5)
}
