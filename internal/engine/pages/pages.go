// Package pages allocates large arrays. Touching fresh memory 4 KiB at a time
// costs a large problem as much as its arithmetic, so they ask for huge pages.
package pages

import "unsafe"

// Huge is the size of a huge page in bytes.
const Huge = 2 << 20

// Make is make([]T, n) for an array that will be touched all over. T must hold
// no pointers.
func Make[T any](n int) []T {
	size := int(unsafe.Sizeof(*new(T)))
	if n*size < Huge/2 {
		return make([]T, n)
	}
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(allocate(n*size)))), n)
}

// Resize returns n elements of any value, in the memory of s if that has room.
func Resize[T any](s []T, n int) []T {
	if cap(s) < n {
		return Make[T](max(n, 2*cap(s)))[:n]
	}
	return s[:n]
}

// Bytes returns the memory of s.
func Bytes[T any](s []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*int(unsafe.Sizeof(*new(T))))
}
