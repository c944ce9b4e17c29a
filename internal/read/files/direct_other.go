//go:build !linux

package files

import "io/fs"

// directFiles has no quicker way to offer here.
type directFiles struct{}

func listDirectly(fs.FS, string) (entries []entry, ok bool) { return nil, false }

func (directFiles) read(fs.FS, File, []byte) (text []byte, ok bool) { return nil, false }
func (directFiles) close()                                          {}
