package scan

import (
	"encoding/binary"
	"math/bits"
)

// Structure returns the offset of the first double quote, square bracket or brace
// in text, or its length if it has none.
func Structure(text []byte) int {
	if len(text) > 0 && isStructure(text[0]) {
		return 0
	}
	skipped := vectorStructure(text)
	return skipped + plainStructure(text[skipped:])
}

func isStructure(c byte) bool { return c == '"' || c|0x20 == '{' || c|0x20 == '}' }

// plainStructure passes over eight bytes at a time while they are like the text of numbers.
func plainStructure(text []byte) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for i := 0; i < len(text); i++ {
		if isStructure(text[i]) {
			return i
		}
		for i+9 <= len(text) {
			word := binary.LittleEndian.Uint64(text[i+1:])
			quotes := word ^ '"'*ones
			// Brackets have the bit 0x40, which digits, signs and commas lack.
			if suspects := (word<<1 | (quotes-ones)&^quotes) & highs; suspects != 0 {
				i += bits.TrailingZeros64(suspects) / 8
				break
			}
			i += 8
		}
	}
	return len(text)
}
