package pages

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// allocate returns at least size zero bytes, on whole, aligned huge pages.
func allocate(size int) []byte {
	size = (size + Huge - 1) &^ (Huge - 1)
	room := make([]byte, size+Huge)
	skip := int(-uintptr(unsafe.Pointer(&room[0])) % Huge)
	room = room[skip : skip+size]
	_ = unix.Madvise(room, unix.MADV_HUGEPAGE) // only a hint
	return room
}
