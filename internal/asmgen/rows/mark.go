package main

import (
	"fmt"
	"slices"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The layout of geom.Patch, in bytes.
const (
	topField    = 0
	leftField   = 4
	bottomField = 8
	rightField  = 12
	valueField  = 16
	patchBytes  = 24
)

// marker is the registers of a loop that marks n patches, and fetches the marks of the patch
// that is so many ahead of each.
type marker struct {
	marks, stride, patch, n, ahead reg.Register
	markBytes                      uint8
}

func newMarker(markBytes uint8) marker {
	build.Pragma("noescape")
	m := marker{load("marks"), load("stride"), load("patches"), load("n"), load("ahead"), markBytes}
	origin := load("origin")
	build.IMUL3Q(operand.U8(markBytes), origin, origin)
	build.SUBQ(origin, m.marks)
	build.IMUL3Q(operand.U8(markBytes), m.stride, m.stride)
	build.IMUL3Q(operand.U8(patchBytes), m.ahead, m.ahead)
	return m
}

// corners returns where the marks of a patch lie: top left, top right, bottom left and bottom right.
func (m marker) corners(patch operand.Mem) (corners [4]operand.Mem) {
	field := func(offset int) reg.Register {
		r := build.GP64()
		build.MOVLQSX(patch.Offset(offset), r)
		return r
	}
	left, right := field(leftField), field(rightField)
	for i, offset := range []int{topField, bottomField} {
		row := field(offset)
		build.IMULQ(m.stride, row)
		build.ADDQ(m.marks, row)
		corners[2*i] = operand.Mem{Base: row, Index: left, Scale: m.markBytes}
		corners[2*i+1] = operand.Mem{Base: row, Index: right, Scale: m.markBytes}
	}
	return corners
}

func (m marker) loop(mark func(value reg.GPVirtual, corners [4]operand.Mem)) {
	build.Label("patch")
	for _, corner := range m.corners(operand.Mem{Base: m.patch, Index: m.ahead, Scale: 1}) {
		build.PREFETCHT0(corner)
	}
	value := build.GP64()
	build.MOVQ(operand.Mem{Base: m.patch, Disp: valueField}, value)
	mark(value, m.corners(operand.Mem{Base: m.patch}))
	build.ADDQ(operand.U8(patchBytes), m.patch)
	build.DECQ(m.n)
	build.JNZ(operand.LabelRef("patch"))
}

func mark32() {
	build.TEXT("mark32", build.NOSPLIT, "func(marks *int32, origin, stride int, patches *int32, n, ahead int)")
	newMarker(4).loop(func(value reg.GPVirtual, corners [4]operand.Mem) {
		for i, step := range []func(from, to operand.Op){build.ADDL, build.SUBL, build.SUBL, build.ADDL} {
			step(value.As32(), corners[i])
		}
	})
	build.RET()
}

func mark16() {
	build.TEXT("mark16", build.NOSPLIT, "func(marks *int16, origin, stride int, patches *int32, n, ahead int) (left int)")
	build.Doc("mark16 stops before a patch that would overflow a mark, and returns how many are left.")
	m := newMarker(2)
	steps := []func(from, to operand.Op){build.ADDW, build.SUBW, build.SUBW, build.ADDW}
	undoings := []func(from, to operand.Op){build.SUBW, build.ADDW, build.ADDW, build.SUBW}
	var lastValue reg.Register
	var lastCorners [4]operand.Mem
	m.loop(func(value reg.GPVirtual, corners [4]operand.Mem) {
		lastValue, lastCorners = value.As16(), corners
		extended := build.GP64()
		build.MOVWQSX(value.As16(), extended)
		build.CMPQ(extended, value)
		build.JNE(operand.LabelRef("done"))
		for i, step := range steps {
			step(value.As16(), corners[i])
			build.JO(operand.LabelRef(fmt.Sprint("undo", i)))
		}
	})
	build.JMP(operand.LabelRef("done"))
	for i, undo := range slices.Backward(undoings) {
		build.Label(fmt.Sprint("undo", i))
		undo(lastValue, lastCorners[i])
	}
	build.Label("done")
	build.Store(m.n, build.Return("left"))
	build.RET()
}
