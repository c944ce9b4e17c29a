package npy

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/grid/board"
	"github.com/rectsum/rectsum/internal/testkit"
)

func build(version byte, descr, order, shape string, data any) string {
	text := fmt.Sprintf("{'descr': '%s', 'fortran_order': %s, 'shape': %s, }\n", descr, order, shape)
	length := binary.LittleEndian.AppendUint32(nil, uint32(len(text)))[:min(2*version, 4)]
	var byteOrder binary.ByteOrder = binary.LittleEndian
	if descr[0] == '>' {
		byteOrder = binary.BigEndian
	}
	file, _ := binary.Append([]byte(Magic+string([]byte{version, 0})+string(length)+text), byteOrder, data)
	return string(file)
}

func read(file string, scale decimal.Scale) string {
	b, err := Open(testkit.Input(file), scale)
	if err != nil {
		return testkit.Describe(err)
	}
	rows, err := board.Load(b)
	if err != nil {
		return testkit.Describe(err)
	}
	return fmt.Sprint(rows)
}

func TestEveryTypeOrderAndVersion(t *testing.T) {
	for code, c := range map[string]struct {
		data  any
		least int64
	}{
		"b1": {[]byte{7, 1, 0, 0, 0, 1}, 1}, "i1": {[]int8{-128, 1, 0, 0, 0, 1}, -128}, "u1": {[]uint8{255, 1, 0, 0, 0, 1}, 255},
		"i2": {[]int16{-300, 1, 0, 0, 0, 1}, -300}, "u2": {[]uint16{65535, 1, 0, 0, 0, 1}, 65535},
		"i4": {[]int32{-1 << 31, 1, 0, 0, 0, 1}, -1 << 31}, "u4": {[]uint32{1<<32 - 1, 1, 0, 0, 0, 1}, 1<<32 - 1},
		"i8": {[]int64{-1 << 60, 1, 0, 0, 0, 1}, -1 << 60}, "u8": {[]uint64{1<<63 - 1, 1, 0, 0, 0, 1}, 1<<63 - 1},
		"f2": {[]uint16{0xFBFF, 0x3C00, 0, 0x8000, 0, 0x3C00}, -65504},
		"f4": {[]float32{1 << 40, 1, 0, 0, 0, 1}, 1 << 40}, "f8": {[]float64{-1 << 62, 1, 0, 0, 0, 1}, -1 << 62},
	} {
		t.Run(code, func(t *testing.T) {
			for version := byte(1); version <= 3; version++ {
				for _, byteOrder := range []string{"<", ">"} {
					for order, want := range map[string]string{"False": "[[%d 1 0] [0 0 1]]", "True": "[[%d 0 0] [1 0 1]]"} {
						if got := read(build(version, byteOrder+code, order, "(2, 3)", c.data), decimal.Scale{}); got != fmt.Sprintf(want, c.least) {
							t.Errorf("version %d, %s%s, Fortran %s: %s", version, byteOrder, code, order, got)
						}
					}
				}
			}
		})
	}
}

func TestDecimals(t *testing.T) {
	for file, want := range map[string]string{
		build(1, "<f8", "False", "(1, 3)", []float64{0.15, -2, 1e-30}): "[[2 -20 0]]",
		build(1, "<f4", "False", "(1L, 1L)", []float32{-0.35}):         "[[-4]]",
		build(1, "<i2", "False", "(1, 1)", []int16{3}):                 "[[30]]",
		build(1, "<i8", "False", "(1, 1)", []int64{1e18}):              "overflow",
	} {
		if got := read(file, decimal.ToPlaces(1)); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// The decimals are what NumPy prints for these bits.
func TestHalvesCountAsTheyPrint(t *testing.T) {
	file := build(1, "<f2", "False", "(1, 7)", []uint16{0x2E66, 0x3733, 0xB555, 0x0001, 0x63FF, 0x2400, 0x7BFF})
	if got, want := read(file, decimal.ToPlaces(9)), "[[100000000 450000000 -333300000 60 1023500000000 15630000 65504000000000]]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFaults(t *testing.T) {
	one := []float64{1}
	for file, want := range map[string]string{
		build(1, "<f8", "False", "(1, 2)", []float64{1, math.NaN()}):  "board[0][1]: NaN is not a number",
		build(1, "<f8", "False", "(1, 1)", []float64{math.Inf(1)}):    "Inf",
		build(1, "<f8", "False", "(2, 1)", []float64{1, 0.5}):         "board[1][0]: 0.5 is not a whole number {decimals}",
		build(1, "<f8", "False", "(1, 1)", []float64{1 << 63}):        "overflow",
		build(1, "<u8", "False", "(1, 1)", []uint64{1 << 63}):         "overflow",
		build(1, "<f8", "False", "(1,)", one):                         "1 dimensions",
		build(1, "<f8", "False", "()", one):                           "0 dimensions",
		build(1, "<f8", "False", "(0, 3)", one):                       "empty",
		build(1, "<c8", "False", "(1, 1)", one):                       `"<c8"`,
		build(1, "|O", "False", "(1, 1)", one):                        `"|O"`,
		build(4, "<f8", "False", "(1, 1)", one):                       "version 4",
		build(1, "<f8", "Maybe", "(1, 1)", one):                       "damaged",
		build(1, "<f8", "False", "(1, 1)", []float64{1, 2}):           "more data",
		build(1, "<f8", "True", "(1, 1)", []float64{1, 2}):            "more data",
		build(1, "<f8", "False", "(1, 67108865)", one):                "2^26",
		build(1, "<f8", "False", "(99999999999999999999999, 1)", one): "2^30",
		build(1, "<f8", "True", "(32768, 16384)", one):                "2^28",
		build(1, "<f8", "False", "(1073741824, 67108864)", one):       "cut short",
		Magic + "\x02\x00\xff\xff\xff\xff":                            "1 MiB",
	} {
		t.Run(want, func(t *testing.T) {
			if got := read(file, decimal.Scale{}); !strings.Contains(got, want) {
				t.Errorf("got %s, want %s", got, want)
			}
		})
	}
	for _, order := range []string{"False", "True"} {
		whole := build(1, "<i2", order, "(2, 2)", []int16{1, 2, 3, 4})
		for n := range len(whole) {
			if got := read(whole[:n], decimal.Scale{}); !strings.Contains(got, "cut short") {
				t.Errorf("%d bytes gave %s", n, got)
			}
		}
	}
}

func TestHeaderIsWhatNumPyReads(t *testing.T) {
	header := AppendHeader(nil, "<i8", 2, 3)
	want := "\x93NUMPY\x01\x00v\x00{'descr': '<i8', 'fortran_order': False, 'shape': (2, 3), }"
	if len(header) != 128 || strings.TrimRight(string(header), " \n") != want || header[127] != '\n' {
		t.Errorf("got %q", header)
	}
}

func FuzzOpen(f *testing.F) {
	f.Add(build(1, "<i2", "True", "(2, 2)", []int16{1, 2, 3, 4}), byte(0))
	f.Add(build(3, ">f2", "False", "(1, 2)", []uint16{1, 0x7C00}), byte(3))
	f.Fuzz(func(t *testing.T, file string, places byte) {
		if got := read(file, decimal.ToPlaces(int(places%10))); !strings.HasPrefix(got, "[[") && !strings.HasPrefix(got, "in: ") {
			t.Errorf("neither a matrix nor an error that names the input: %s", got)
		}
	})
}
