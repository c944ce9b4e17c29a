// Package testkit holds what the tests of several packages share.
package testkit

import (
	"iter"

	"github.com/rectsum/rectsum/internal/kernel"
)

// Kernels switches to each kind of kernel that this machine can run, in turn,
// and yields its name.
func Kernels() iter.Seq[string] {
	return func(yield func(string) bool) {
		vector := kernel.Vector
		defer func() { kernel.Vector = vector }()
		if vector && !yield("vector") {
			return
		}
		kernel.Vector = false
		yield("plain")
	}
}
