package figure

import (
	"image/color"
	"math"
	"slices"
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

// scale maps values to colours and to places on the colour bar.
type scale struct {
	least, greatest float64
	knee            float64 // of a log scale: below it the scale is about linear; 0 for a linear scale
}

func newScale(values []float64, log bool) scale {
	s := scale{least: slices.Min(values), greatest: slices.Max(values)}
	if reach := max(-s.least, s.greatest); log {
		s.knee = reach
		for _, v := range values {
			if v != 0 {
				s.knee = min(s.knee, math.Abs(v))
			}
		}
		s.knee = max(s.knee, reach/1e9)
	} else if s.least < 0 && s.greatest > 0 {
		s.least, s.greatest = min(s.least, -reach/16), max(s.greatest, reach/16) // so that the bar shows both signs
	}
	return s
}

// warp is the logarithm, extended to zero and to negative values.
func (s scale) warp(v float64) float64 {
	if s.knee == 0 {
		return v
	}
	return math.Copysign(math.Log1p(math.Abs(v)/s.knee), v)
}

// fraction returns how far v is from the least value to the greatest.
func (s scale) fraction(v float64) float64 {
	if s.least == s.greatest {
		return 0.5
	}
	return (s.warp(v) - s.warp(s.least)) / (s.warp(s.greatest) - s.warp(s.least))
}

func (s scale) colour(v float64) color.RGBA { return s.warpedColour(s.warp(v)) }

func (s scale) warpedColour(w float64) color.RGBA {
	least, greatest := s.warp(s.least), s.warp(s.greatest)
	switch reach := max(-least, greatest); {
	case reach == 0:
		return viridis.at(0) // blank is dark, as it is beside other values
	case least == greatest:
		return viridis.at(0.5)
	case least >= 0 || greatest <= 0:
		return viridis.at((w - least) / (greatest - least))
	case w > 0:
		return standing.at(w / reach)
	case w < 0:
		return destroyed.at(-w / reach)
	}
	return zero
}
