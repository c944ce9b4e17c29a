//go:build !amd64 || purego

package scan

func (r *Rows) vector(text []byte) (mayBreak bool) { return r.plain(text) }
