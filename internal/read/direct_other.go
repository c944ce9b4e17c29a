//go:build !linux

package read

// readsDirectly is for tests, which turn it off where there is a direct way.
var readsDirectly = false

// directFiles has no quicker way to offer here.
type directFiles struct{}

func (directFiles) read(*dataSet, member, []byte) (text []byte, ok bool) { return nil, false }
func (directFiles) close()                                               {}
