package npy

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/grid/board"
)

// dtype is the type of an array's elements.
type dtype struct {
	code    string // kind and size, such as i4
	bytes   int
	swapped bool // its byte order is not this machine's
}

func parseDtype(descr string) (dtype, error) {
	code := strings.TrimLeft(descr, "<>|=")
	if !slices.Contains(strings.Fields("b1 i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8"), code) {
		if descr == "[" {
			descr = "structured"
		}
		const unread = "the array's type is %s; a board is bool, integers, or floats of up to 64 bits"
		return dtype{}, fmt.Errorf(unread, phrase.Quote(descr))
	}
	otherOrder := byte('>')
	if cpu.IsBigEndian {
		otherOrder = '<'
	}
	swapped := descr[0] == otherOrder
	return dtype{code, int(code[1] - '0'), swapped}, nil
}

// decoder turns raw elements into cells, reusing its memory.
type decoder struct {
	dtype  dtype
	scale  decimal.Scale
	narrow []int32
	wide   []int64
	text   []byte
}

// decode may change raw, which is aligned for its type. With an error it returns
// the index of the element at fault.
func (d *decoder) decode(raw []byte) (cells board.Cells, bad int, err error) {
	if d.dtype.swapped {
		for element := range slices.Chunk(raw, d.dtype.bytes) {
			slices.Reverse(element)
		}
	}
	switch d.dtype.code {
	case "b1":
		for i, b := range raw {
			raw[i] = min(b, 1)
		}
		fallthrough
	case "u1":
		cells.Narrow = widen(&d.narrow, raw)
	case "i1":
		cells.Narrow = widen(&d.narrow, view[int8](raw))
	case "u2":
		cells.Narrow = widen(&d.narrow, view[uint16](raw))
	case "i2":
		cells.Narrow = widen(&d.narrow, view[int16](raw))
	case "i4":
		cells.Narrow = view[int32](raw)
	case "u4":
		cells.Wide = widen(&d.wide, view[uint32](raw))
	case "u8":
		bad = slices.IndexFunc(view[int64](raw), func(v int64) bool { return v < 0 })
		if bad >= 0 {
			return cells, bad, fmt.Errorf("%d %w", view[uint64](raw)[bad], decimal.ErrRange)
		}
		fallthrough
	case "i8":
		cells.Wide = view[int64](raw)
	case "f2":
		return decodeFloats(d, view[uint16](raw), halfAsPrinted, 64)
	case "f4":
		return decodeFloats(d, view[float32](raw), func(f float32) float64 { return float64(f) }, 32)
	case "f8":
		return decodeFloats(d, view[float64](raw), func(f float64) float64 { return f }, 64)
	}
	return d.rescale(cells)
}

// rescale turns whole numbers into multiples of the scale's step.
func (d *decoder) rescale(cells board.Cells) (board.Cells, int, error) {
	one := d.scale.One()
	if one == 1 {
		return cells, 0, nil
	}
	wide := board.As(cells, &d.wide)
	for i, v := range wide {
		if v > math.MaxInt64/one || v < math.MinInt64/one {
			return cells, i, fmt.Errorf("%d %w", v, decimal.ErrRange)
		}
		wide[i] = v * one
	}
	return board.Cells{Wide: wide}, 0, nil
}

// decodeFloats reads a fraction as its shortest decimal, which is how NumPy
// prints it: 0.15 to one place is 0.2, though the float is a little less.
func decodeFloats[T any](d *decoder, floats []T, value func(T) float64, bits int) (board.Cells, int, error) {
	var err error
	d.wide = slices.Grow(d.wide[:0], len(floats))[:len(floats)]
	one := d.scale.One()
	for i, element := range floats {
		f := value(element)
		whole := f == math.Trunc(f)
		if whole && math.Abs(f) < 1<<33 {
			d.wide[i] = int64(f) * one
			continue
		}
		d.text = strconv.AppendFloat(d.text[:0], f, 'g', -1, bits)
		if whole && math.Abs(f) < 1e19 {
			d.text = strconv.AppendFloat(d.text[:0], f, 'f', 0, 64) // every digit counts
		}
		d.wide[i], err = d.scale.Parse(d.text)
		if err != nil {
			return board.Cells{}, i, fmt.Errorf("%s %w", d.text, err)
		}
	}
	return board.Cells{Wide: d.wide}, 0, nil
}

func view[T any](raw []byte) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(&raw[0])), len(raw)/int(unsafe.Sizeof(*new(T))))
}

func widen[T int32 | int64, U int8 | int16 | uint8 | uint16 | uint32](room *[]T, elements []U) []T {
	cells := slices.Grow((*room)[:0], len(elements))[:len(elements)]
	for i, element := range elements {
		cells[i] = T(element)
	}
	*room = cells
	return cells
}
