package read

import (
	"golang.org/x/sys/unix"
)

// readsDirectly says whether directFiles does anything. Tests turn it off to reach the plain twin.
var readsDirectly = true

// directFiles reads small files by system calls alone. For a file of a few lines, os.Open
// and its walk down the path take over twice as long as all the rest.
type directFiles struct {
	folder string
	fd     int
	isOpen bool
}

// read returns a whole file in buffer. It gives up on any trouble, and on a file that does not fit.
func (d *directFiles) read(set *dataSet, m member, buffer []byte) (text []byte, ok bool) {
	root, isFolder := set.files.(folder)
	if !isFolder || !readsDirectly {
		return nil, false
	}
	if !d.isOpen || d.folder != m.folder {
		d.close()
		fd, err := unix.Open(root.join(m.folder), unix.O_PATH|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
		if err != nil {
			return nil, false
		}
		*d = directFiles{m.folder, fd, true}
	}
	fd, err := unix.Openat(d.fd, m.name, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, false
	}
	defer unix.Close(fd)
	// Only a read of nothing proves the end: a network file system may give less than it has.
	for text = buffer[:0]; len(text) < cap(text); {
		n, err := unix.Read(fd, text[len(text):cap(text)])
		if n <= 0 {
			return text, err == nil
		}
		text = text[:len(text)+n]
	}
	return nil, false
}

func (d *directFiles) close() {
	if d.isOpen {
		_ = unix.Close(d.fd) // nothing was written
	}
	d.isOpen = false
}
