//go:build !linux

package read

import "io/fs"

// readsDirectly is for tests, which turn it off where there is a direct way.
var readsDirectly = false

// directFiles has no quicker way to offer here.
type directFiles struct{}

func listDirectly(fs.FS, string) (entries []entry, ok bool) { return nil, false }

func (directFiles) read(*dataSet, member, []byte) (text []byte, ok bool) { return nil, false }
func (directFiles) close()                                               {}
