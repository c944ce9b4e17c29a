package scan

import (
	"encoding/binary"
	"math/bits"

	"github.com/rectsum/rectsum/internal/base/source"
)

// Field is a stretch of a line. The assembly knows its layout.
type Field struct{ Start, End int32 }

// Line splits the line that text starts with at each separator, into fields, and
// returns their number and the offset of the LF or CR that ends it. It gives up,
// and returns no fields, if the line has a quote, ends near the end of text, or
// is nearly as long as fields.
func Line(fields []Field, text []byte, separator byte) (n, end int) {
	// Every byte looked at may be a separator, and one byte stays to follow a CR.
	text = text[:max(0, min(len(text), len(fields))-1)]
	n, end = vectorLine(fields, text, separator)
	if end == len(text) || !source.IsLineEnd(text[end]) {
		return 0, 0
	}
	fields[0].Start, fields[n].End = 0, int32(end)
	return n + 1, end
}

// plainLine looks at eight bytes at a time, so that the length of a field costs no
// misprediction. It returns the number of separators and where it stopped.
func plainLine(fields []Field, text []byte, separator byte) (n, stop int) {
	const ones, highs, lows = 0x0101010101010101, 0x8080808080808080, 0x7F7F7F7F7F7F7F7F
	for i := 0; i+8 <= len(text); i += 8 {
		word := binary.LittleEndian.Uint64(text[i:])
		other := word ^ ones*uint64(separator)
		// The high bits of the separators and of bytes below '#', such as the stops.
		found := ^((other&lows + lows | other) & (word&lows + (0x80-'#')*ones | word)) & highs
		for ; found != 0; found &= found - 1 {
			switch at := i + bits.TrailingZeros64(found)/8; text[at] {
			case separator:
				fields[n].End, fields[n+1].Start = int32(at), int32(at+1)
				n++
			case '\n', '\r', '"':
				return n, at
			}
		}
	}
	return n, len(text)
}
