// Package pages allocates large arrays. Touching fresh memory 4 KiB at a time
// costs a large problem as much as its arithmetic, so they ask for huge pages.
package pages

import (
	"strings"
	"sync"
	"unsafe"
)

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

// Unset is Make for an array that will be written whole, so its elements may have any value. Clearing
// a large one takes one thread as long as filling it takes two.
func Unset[T int32 | int64](n int) []T {
	size := n * int(unsafe.Sizeof(T(0)))
	if size < Huge {
		return Make[T](n)
	}
	var room strings.Builder // the one thing in the standard library that hands out memory as it finds it
	room.Grow(size + 2*Huge)
	room.WriteByte(0)
	memory := onHugePages(unsafe.Slice(unsafe.StringData(room.String()), room.Cap()), size)
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(memory))), n)
}

// shared is what is left of the huge page that Buffer hands out.
var shared struct {
	sync.Mutex
	free []byte
}

// Buffer is Make for one of the several buffers that reading a large input takes,
// which together fill a huge page.
func Buffer[T any](n int) []T {
	const least, cacheLine = 32 << 10, 64
	size := (n*int(unsafe.Sizeof(*new(T))) + cacheLine - 1) &^ (cacheLine - 1)
	if size < least || size > Huge/4 {
		return Make[T](n)
	}
	shared.Lock()
	defer shared.Unlock()
	if len(shared.free) < size {
		shared.free = allocate(Huge)
	}
	buffer := unsafe.Slice((*T)(unsafe.Pointer(&shared.free[0])), n)
	shared.free = shared.free[size:]
	return buffer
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
