//go:build !purego

package scan

import "github.com/rectsum/rectsum/internal/grid/kernel"

func vectorLine(fields []Field, text []byte, separator byte) (n, stop int) {
	if !kernel.Vector || len(text) < blockBytes {
		return plainLine(fields, text, separator)
	}
	return separators(&fields[0].Start, &text[0], len(text)/blockBytes, uint64(separator))
}

// vectorStructure returns an offset that Structure's is not before.
func vectorStructure(text []byte) int {
	if !kernel.Vector || len(text) < blockBytes {
		return 0
	}
	return structure(&text[0], len(text)/blockBytes)
}

func (f *Four) vector(values *[4]int64, text []byte, fields []Field) (ok bool) {
	if !kernel.Vector {
		return f.plain(values, text, fields)
	}
	return four(values, &text[0], &fields[0].Start, &f.columns, &f.scales)
}
