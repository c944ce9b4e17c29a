package files

import (
	"encoding/binary"
	"io/fs"
	"slices"
	"strings"
	"unsafe"

	"golang.org/x/sys/unix"
)

// directFiles reads small files by system calls alone. For a file of a few lines, os.Open
// and its walk down the path take over twice as long as all the rest.
type directFiles struct {
	folder  string
	fd      int
	isOpen  bool
	isLocal bool   // so a read that gives less than it was asked for has reached the end
	isQuick bool   // no call can wait for a network
	name    []byte // as the kernel takes it
}

var localSystems = []uint32{
	unix.EXT4_SUPER_MAGIC, unix.XFS_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC, unix.F2FS_SUPER_MAGIC,
	unix.TMPFS_MAGIC, unix.OVERLAYFS_SUPER_MAGIC,
}

// listDirectly is the fast twin of fs.ReadDir. It leaves out hidden names, and gives up on any trouble.
func listDirectly(files fs.FS, dir string) (entries []entry, ok bool) {
	root, isDisk := files.(Disk)
	if !isDisk || !ReadsDirectly {
		return nil, false
	}
	fd, err := unix.Open(root.join(dir), unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, false
	}
	defer unix.Close(fd)
	const sizeOffset, typeOffset, nameOffset = 16, 18, 19 // in a linux_dirent64
	buffer := make([]byte, 32<<10)
	for {
		n, err := unix.Getdents(fd, buffer)
		if n <= 0 {
			slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.name, b.name) })
			return entries, err == nil
		}
		if cap(entries)-len(entries) < n/nameOffset {
			entries = slices.Grow(entries, max(2*len(entries), n/nameOffset)) // append would leave more garbage
		}
		for rest := buffer[:n]; len(rest) > 0; rest = rest[binary.NativeEndian.Uint16(rest[sizeOffset:]):] {
			if rest[nameOffset] != '.' {
				name := unix.ByteSliceToString(rest[nameOffset:])
				entries = append(entries, entry{name, rest[typeOffset] == unix.DT_REG, rest[typeOffset] == unix.DT_DIR})
			}
		}
	}
}

// read returns a whole file in buffer. It gives up on any trouble, and on a file that does not fit.
func (d *directFiles) read(files fs.FS, f File, buffer []byte) (text []byte, ok bool) {
	root, isDisk := files.(Disk)
	if !isDisk || !ReadsDirectly {
		return nil, false
	}
	isEntered := d.isOpen && d.folder == f.Folder
	if !isEntered && !d.enter(root, f.Folder) {
		return nil, false
	}
	fd, errno := d.open(f.Name)
	if errno != 0 {
		return nil, false
	}
	defer d.call(unix.SYS_CLOSE, fd, 0, 0)
	for text = buffer[:0]; len(text) < cap(text); {
		room := text[len(text):cap(text)]
		n, errno := d.call(unix.SYS_READ, fd, uintptr(unsafe.Pointer(&room[0])), uintptr(len(room)))
		if errno != 0 {
			return nil, false
		}
		text = text[:len(text)+int(n)]
		if n == 0 || (d.isLocal && int(n) < len(room)) {
			return text, true
		}
	}
	return nil, false
}

func (d *directFiles) enter(root Disk, folder string) (ok bool) {
	d.close()
	fd, err := unix.Open(root.join(folder), unix.O_PATH|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	if err != nil {
		return false
	}
	var system unix.Statfs_t
	d.folder, d.fd, d.isOpen = folder, fd, true
	d.isLocal = unix.Fstatfs(fd, &system) == nil && slices.Contains(localSystems, uint32(system.Type))
	d.isQuick = d.isLocal && system.Type != unix.OVERLAYFS_SUPER_MAGIC // its layers may be fetched on demand
	return true
}

func (d *directFiles) open(name string) (fd uintptr, errno unix.Errno) {
	flags := uintptr(unix.O_RDONLY | unix.O_CLOEXEC)
	if d.isLocal {
		flags |= unix.O_NOFOLLOW
	}
	d.name = append(append(d.name[:0], name...), 0)
	fd, errno = d.call(unix.SYS_OPENAT, uintptr(d.fd), uintptr(unsafe.Pointer(&d.name[0])), flags)
	if errno == unix.ELOOP && d.isLocal {
		d.isLocal, d.isQuick = false, false // a link can lead to any mount
		return d.open(name)
	}
	return fd, errno
}

// call makes a raw system call where it can, which saves a tenth of the time. The scheduler is not told of
// one, so if it stalled, so would the collector and the handling of Ctrl-C.
//
//go:uintptrescapes
func (d *directFiles) call(number, a, b, c uintptr) (result uintptr, errno unix.Errno) {
	if d.isQuick {
		result, _, errno = unix.RawSyscall(number, a, b, c)
	} else {
		result, _, errno = unix.Syscall(number, a, b, c)
	}
	return result, errno
}

func (d *directFiles) close() {
	if d.isOpen {
		_ = unix.Close(d.fd) // nothing was written
	}
	d.isOpen = false
}
