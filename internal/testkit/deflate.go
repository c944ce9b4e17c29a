package testkit

import (
	"bytes"
	"compress/flate"
	"fmt"
	"math/rand/v2"

	"pgregory.net/rapid"
)

// DrawUnpacked returns up to maxBytes that deflate packs in each of its ways: as literals, as near and far
// copies, and as stored blocks.
func DrawUnpacked(t *rapid.T, maxBytes int) []byte {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	size := random.IntN(1 + maxBytes>>random.IntN(8))
	text := []byte("#") // which is no byte-order mark
	for len(text) < size {
		switch length := 1 + random.IntN(1<<random.IntN(14)); random.IntN(4) {
		case 0:
			text = append(text, bytes.Repeat([]byte{'0'}, length)...)
		case 1:
			from := random.IntN(len(text))
			text = append(text, text[from:min(from+length, len(text))]...)
		case 2:
			for range length {
				text = append(text, byte(random.Uint32()))
			}
		default:
			for range 1 + length/20 {
				text = fmt.Appendf(text, "%d %f\n", random.IntN(80), random.Float64())
			}
		}
	}
	return text[:size]
}

// DrawLevel returns any level of compress/flate, from Huffman codes alone and stored blocks up to the best.
func DrawLevel(t *rapid.T) int {
	return rapid.IntRange(flate.HuffmanOnly, flate.BestCompression).Draw(t, "level")
}

// Damage returns a copy of some bytes that is cut short, or has a bit flipped, at or after an offset.
func Damage(t *rapid.T, sound []byte, from int) []byte {
	damaged := bytes.Clone(sound)
	at := from + rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "place"), 0)).IntN(len(sound)-from)
	if rapid.Bool().Draw(t, "cut") {
		return damaged[:at]
	}
	damaged[at] ^= 1 << rapid.IntRange(0, 7).Draw(t, "bit")
	return damaged
}
