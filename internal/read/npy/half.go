package npy

import (
	"math"
	"sync"
)

// half returns an IEEE 754 binary16.
func half(bits uint16) float64 {
	sign, exponent, fraction := 1-2*float64(bits>>15), int(bits>>10&31), float64(bits&1023)
	switch {
	case exponent == 0:
		return sign * math.Ldexp(fraction, -24)
	case exponent < 31:
		return sign * math.Ldexp(1024+fraction, exponent-25)
	case fraction == 0:
		return math.Inf(int(sign))
	}
	return math.NaN()
}

// wholeHalves is the first binary16 from which on none has a fraction: 1024.
const wholeHalves = 0x6400

// halfAsPrinted returns a binary16 as NumPy prints it, unless it is a whole number.
func halfAsPrinted(bits uint16) float64 {
	magnitude := bits &^ (1 << 15)
	if magnitude == 0 || magnitude >= wholeHalves {
		return half(bits)
	}
	return math.Copysign(printedHalves()[magnitude], half(bits))
}

var printedHalves = sync.OnceValue(func() []float64 {
	printed := make([]float64, wholeHalves)
	for bits := uint16(1); bits < wholeHalves; bits++ {
		printed[bits] = shortestDecimal(bits)
	}
	return printed
})

// shortestDecimal returns the decimal with the fewest places that rounds to a positive binary16.
func shortestDecimal(bits uint16) float64 {
	value := half(bits)
	least, greatest := (half(bits-1)+value)/2, (value+half(bits+1))/2
	for places := 0; ; places++ {
		steps := value * math.Pow10(places)
		// Below a power of two the gap is narrower, so the further decimal may be the one within it.
		for _, candidate := range []float64{math.RoundToEven(steps), math.Ceil(steps)} {
			if decimal := candidate / math.Pow10(places); least < decimal && decimal < greatest {
				return decimal
			}
		}
	}
}
