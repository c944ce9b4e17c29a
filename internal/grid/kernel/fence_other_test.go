//go:build !unix

package kernel_test

import "testing"

func fenced[T any](_ *testing.T, n int) []T { return make([]T, n) }
