package pages

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// allocate returns at least size zero bytes, on whole, aligned huge pages.
func allocate(size int) []byte { return onHugePages(make([]byte, wholePages(size)+Huge), size) }

func wholePages(size int) int { return (size + Huge - 1) &^ (Huge - 1) }

// onHugePages returns at least size bytes of some room, which has enough to align them.
func onHugePages(room []byte, size int) []byte {
	skip := int(-uintptr(unsafe.Pointer(&room[0])) % Huge)
	room = room[skip : skip+wholePages(size)]
	_ = unix.Madvise(room, unix.MADV_HUGEPAGE) // only a hint
	return room
}
