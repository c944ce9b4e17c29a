//go:build !linux

package pages

func allocate(size int) []byte { return make([]byte, size) }

func onHugePages(room []byte, _ int) []byte { return room }
