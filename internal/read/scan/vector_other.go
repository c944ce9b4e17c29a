//go:build !amd64 || purego

package scan

func (r *Rows) vector(text []byte) (mayBreak bool) { return r.plain(text) }

func vectorLine(fields []Field, text []byte, separator byte) (n, stop int) {
	return plainLine(fields, text, separator)
}

func vectorStructure([]byte) int { return 0 }

func (f *Four) vector(values *[4]int64, text []byte, fields []Field) (ok bool) {
	return f.plain(values, text, fields)
}
