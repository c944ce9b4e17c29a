package main

import (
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

func mark() {
	build.TEXT("mark32", build.NOSPLIT, "func(marks *int32, origin, stride int, patches *int32, n, ahead int)")
	build.Doc("mark32 marks n patches, and fetches the marks of the patch that is so many ahead of each.")
	build.Pragma("noescape")
	marks, origin, stride := load("marks"), load("origin"), load("stride")
	patch, n, ahead := load("patches"), load("n"), load("ahead")
	build.SHLQ(operand.U8(2), origin)
	build.SUBQ(origin, marks)
	build.SHLQ(operand.U8(2), stride)
	build.IMUL3Q(operand.U8(patchBytes), ahead, ahead)

	corners := func(at operand.Mem) (corners [4]operand.Mem) {
		field := func(offset int) reg.Register {
			r := build.GP64()
			build.MOVLQSX(at.Offset(offset), r)
			return r
		}
		left, right := field(leftField), field(rightField)
		for i, offset := range []int{topField, bottomField} {
			row := field(offset)
			build.IMULQ(stride, row)
			build.ADDQ(marks, row)
			corners[2*i] = operand.Mem{Base: row, Index: left, Scale: 4}
			corners[2*i+1] = operand.Mem{Base: row, Index: right, Scale: 4}
		}
		return corners
	}
	build.Label("patch")
	for _, corner := range corners(operand.Mem{Base: patch, Index: ahead, Scale: 1}) {
		build.PREFETCHT0(corner)
	}
	value, at := build.GP32(), corners(operand.Mem{Base: patch})
	build.MOVL(operand.Mem{Base: patch, Disp: valueField}, value)
	build.ADDL(value, at[0])
	build.SUBL(value, at[1])
	build.SUBL(value, at[2])
	build.ADDL(value, at[3])
	build.ADDQ(operand.U8(patchBytes), patch)
	build.DECQ(n)
	build.JNZ(operand.LabelRef("patch"))
	build.RET()
}
