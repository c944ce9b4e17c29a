package decimal

import (
	"encoding/binary"
	"math/bits"
)

// ParseWord is Parse for text[:size] when that is at most eight digits with
// or without a point, and text goes on for at least eight bytes. It has no loop,
// so numbers of mixed lengths cost no mispredictions.
func ParseWord(text []byte, size, places int) (v int64, ok bool) {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	if uint(size-1) >= 8 || len(text) < 8 {
		return 0, false
	}
	// Digits become their values, with the last in the top byte and zeros below the first.
	word := (binary.LittleEndian.Uint64(text) ^ '0'*ones) << (uint(64-8*size) % 64)
	others := (word + (0x80-10)*ones | word) & highs
	if others != 0 {
		point := uint(bits.TrailingZeros64(others)-7) % 64
		places -= int(7 - point/8)
		if others&(others-1) != 0 || byte(word>>point) != '.'^'0' || places < 0 || size == 1 {
			return 0, false
		}
		before := uint64(1)<<point - 1
		word = word&before<<8 | word&^(before<<8|0xFF)
	}
	word = (word*10 + word>>8) & 0x00FF00FF00FF00FF
	word = (word*100 + word>>16) & 0x0000FFFF0000FFFF
	return int64(uint32(word*10000+word>>32)) * powers[places], true
}
