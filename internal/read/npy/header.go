// Package npy reads and writes matrices in NumPy's .npy format, versions 1 to 3.
package npy

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/base/source"
)

// Magic starts every NPY file.
const Magic = "\x93NUMPY"

var errCut = errors.New("the NPY file is cut short")

type header struct {
	dtype      dtype
	fortran    bool
	rows, cols int
	size       int // of the header itself, in bytes
}

func readHeader(r io.Reader) (h header, err error) {
	start := make([]byte, len(Magic)+2, len(Magic)+6)
	if err := readFull(r, start); err != nil {
		return h, err
	}
	major, minor := start[len(Magic)], start[len(Magic)+1]
	if major < 1 || major > 3 {
		return h, fmt.Errorf("NPY version %d.%d is unknown; versions 1 to 3 are read", major, minor)
	}
	var length [4]byte
	lengthBytes := min(2*int(major), 4)
	if err := readFull(r, length[:lengthBytes]); err != nil {
		return h, err
	}
	n := int(binary.LittleEndian.Uint32(length[:]))
	if n > source.MaxToken {
		return h, fmt.Errorf("the NPY header has %d bytes, past the limit of 1 MiB", n)
	}
	text := make([]byte, n)
	if err := readFull(r, text); err != nil {
		return h, err
	}
	h, err = parseHeader(string(text))
	h.size = len(start) + lengthBytes + n
	return h, err
}

// parseHeader reads a Python dict such as
//
//	{'descr': '<i4', 'fortran_order': False, 'shape': (2, 3), }
func parseHeader(text string) (h header, err error) {
	find := func(key, value string) (string, bool) {
		matches := regexp.MustCompile(`['"]`+key+`['"]\s*:\s*`+value).FindAllStringSubmatch(text, 2)
		if len(matches) != 1 {
			return "", false
		}
		return matches[0][1], true
	}
	descr, hasDescr := find("descr", `(['"][^'"]*['"]|\[)`)
	order, hasOrder := find("fortran_order", `(True|False)`)
	shape, hasShape := find("shape", `\(([\d\sL,]*)\)`)
	if !hasDescr || !hasOrder || !hasShape {
		const damaged = "the NPY header %s is damaged; it needs descr, fortran_order and shape"
		return h, fmt.Errorf(damaged, phrase.Quote(strings.TrimSpace(text)))
	}
	h.dtype, err = parseDtype(strings.Trim(descr, `'"`))
	if err != nil {
		return h, err
	}
	sizes := strings.Fields(strings.NewReplacer(",", " ", "L", "").Replace(shape)) // Python 2 wrote 3L
	if len(sizes) != 2 {
		quoted := phrase.Quote("(" + shape + ")")
		return h, fmt.Errorf("the array has %d dimensions, shape %s; a board has 2", len(sizes), quoted)
	}
	// Only a range error is possible, and its result is past every limit.
	h.rows, _ = strconv.Atoi(sizes[0])
	h.cols, _ = strconv.Atoi(sizes[1])
	h.fortran = order == "True"
	if h.rows == 0 || h.cols == 0 {
		return h, fmt.Errorf("the array is empty, shape (%d, %d); a board needs at least one cell", h.rows, h.cols)
	}
	return h, nil
}

func readFull(r io.Reader, p []byte) error {
	_, err := io.ReadFull(r, p)
	if err == io.EOF || err == io.ErrUnexpectedEOF {
		return errCut
	}
	return err
}

// AppendHeader starts a version 1 file in C order, of elements such as "<i8".
func AppendHeader(out []byte, descr string, shape ...int) []byte {
	sizes := strings.ReplaceAll(strings.Trim(fmt.Sprint(shape), "[]"), " ", ", ")
	if len(shape) == 1 {
		sizes += ","
	}
	text := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%s), }", descr, sizes)
	const before = len(Magic) + 4
	text += strings.Repeat(" ", -(before+len(text)+1)&63) + "\n" // the data starts on a multiple of 64
	out = binary.LittleEndian.AppendUint16(append(out, Magic+"\x01\x00"...), uint16(len(text)))
	return append(out, text...)
}
