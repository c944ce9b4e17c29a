package figure

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/rectsum/rectsum/internal/boxes"
)

// tick is a label at a fraction of the way along an axis.
type tick struct {
	at    float64
	label string
}

// roundValues returns up to about n multiples of 1, 2 or 5 times a power of ten
// from lo to hi, no closer together than finest.
func roundValues(lo, hi float64, n int, finest float64) []float64 {
	rough := max((hi-lo)/float64(n), finest, max(-lo, hi)*1e-12)
	if lo == hi || rough <= 0 {
		return []float64{lo}
	}
	exponent, multiple := int(math.Floor(math.Log10(rough))), 10.0
	for _, m := range []float64{5, 2, 1} {
		if m*math.Pow10(exponent) >= rough*(1-1e-9) {
			multiple = m
		}
	}
	var values []float64
	for i := math.Floor(lo / multiple / math.Pow10(exponent)); ; i++ {
		v := scaled(i*multiple, exponent)
		if v > hi {
			break
		}
		if v >= lo {
			values = append(values, v)
		}
	}
	if len(values) == 0 {
		return []float64{lo}
	}
	return values
}

// scaled returns n × 10^exponent. Dividing, not multiplying by 0.1, gives 0.3 exactly as it is written.
func scaled(n float64, exponent int) float64 {
	if exponent < 0 {
		return n/math.Pow10(-exponent) + 0
	}
	return n*math.Pow10(exponent) + 0
}

// ticks returns about n for the colour bar, no closer together than finest.
func (s *scale) ticks(n int, finest float64) (ticks []tick) {
	values := roundValues(s.least, s.greatest, n, finest)
	if s.knee > 0 {
		values = slices.DeleteFunc(values, func(v float64) bool { return v != 0 && math.Abs(v) < s.knee })
		if powers := s.logValues(n); len(powers) > min(fewestTicks, len(values)) {
			values = powers
		}
	}
	if s.isFlat {
		values = slices.Compact([]float64{s.least, max(s.least, min(0, s.greatest)), s.greatest})
	}
	for _, v := range values {
		ticks = append(ticks, tick{s.fraction(v), label(s.rounded(v))})
	}
	return ticks
}

const fewestTicks = 3

// rounded shortens a share or a mean, such as a third, that a flat scale has for its tick.
func (s *scale) rounded(v float64) float64 {
	if !s.isFlat || v == math.Trunc(v) {
		return v
	}
	short, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', 6, 64), 64) // it was just a number
	return short
}

// ticksFor returns those for a bar of this length, with labels of this height.
func (s *scale) ticksFor(length, height int, finest float64) (best []tick) {
	wanted := max(fewestTicks, length/(3*height))
	for n := wanted; len(best) < fewestTicks && n <= 8*wanted; n++ {
		if ticks := spaced(s.ticks(n, finest), length, height); len(ticks) > len(best) {
			best = ticks
		}
	}
	return best
}

// logValues returns 0 and powers of ten, with 2 and 5 between them if there is room.
func (s *scale) logValues(n int) (values []float64) {
	first := int(math.Floor(math.Log10(s.knee)))
	last := int(math.Ceil(math.Log10(max(-s.least, s.greatest))))
	for _, multiples := range [][]float64{{1, 2, 5}, {1}} {
		values = []float64{0}
		for exponent := first; exponent <= last; exponent++ {
			for _, m := range multiples {
				if v := scaled(m, exponent); v >= s.knee {
					values = append(slices.Insert(values, 0, -v), v)
				}
			}
		}
		values = slices.DeleteFunc(values, func(v float64) bool { return v < s.least || v > s.greatest })
		if len(values) <= n+4 {
			break
		}
	}
	return values
}

// label writes a number briefly, with a true minus sign.
func label(v float64) string {
	text := strconv.FormatFloat(v, 'f', -1, 64)
	short := strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-").Replace(strconv.FormatFloat(v, 'e', -1, 64))
	if len(text) > 6 && len(short) < len(text)-1 {
		text = short
	}
	return strings.ReplaceAll(text, "-", "−")
}

// cellTicks puts indices at the middle of their cells.
func cellTicks(first, cells, n int) (ticks []tick) {
	if cells <= 2*n {
		n = cells // there is room for them all
	}
	for _, v := range roundValues(float64(first), float64(first+cells-1), max(n, 2), 1) {
		ticks = append(ticks, tick{(v - float64(first) + 0.5) / float64(cells), label(v)})
	}
	return ticks
}

func extentTicks(near, far int64, n int) (ticks []tick) {
	from, to := float64(near)/boxes.Unit, float64(far)/boxes.Unit
	for _, v := range roundValues(min(from, to), max(from, to), max(n, 2), 0) {
		ticks = append(ticks, tick{(v - from) / (to - from), label(v)})
	}
	return ticks
}

// spaced leaves out ticks whose labels would run into the one before.
func spaced(ticks []tick, length, room int) (kept []tick) {
	for _, k := range ticks {
		if len(kept) == 0 || math.Abs(k.at-kept[len(kept)-1].at)*float64(length) >= float64(room) {
			kept = append(kept, k)
		}
	}
	return kept
}
