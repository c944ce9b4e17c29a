//go:build !amd64 || purego

package scan

func (r *Rows) vector([]byte) (ran bool) { return false }
