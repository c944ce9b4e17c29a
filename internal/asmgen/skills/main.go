// Command skills writes the twin of skill.ConvertLists.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The layouts of a slice and of geom.Patch, in bytes.
const (
	lengthField = 8
	sliceBytes  = 24
	valueField  = 16
	patchBytes  = 24
)

func main() {
	build.ConstraintExpr("!purego")
	build.TEXT("convertLists", build.NOSPLIT, "func(patches *int32, lists *[]int, n, ahead, rows, cols int) (left int)")
	build.Doc("convertLists stops before a skill that is not valid, and returns how many of n are left.",
		"It fetches the numbers of the skill that is so many ahead of each.")
	build.Pragma("noescape")
	patch, list, n, ahead := load("patches"), load("lists"), load("n"), load("ahead")
	rows, cols := load("rows"), load("cols")
	build.IMUL3Q(operand.U8(sliceBytes), ahead, ahead)

	build.Label("skill")
	later := read(operand.Mem{Base: list, Index: ahead, Scale: 1})
	build.PREFETCHT0(operand.Mem{Base: later})
	build.PREFETCHT0(operand.Mem{Base: later, Disp: 5 * 8})
	build.PREFETCHT0(operand.Mem{Base: list, Index: ahead, Scale: 4})

	stopIf(operand.Mem{Base: list, Disp: lengthField}, build.JNE, operand.U8(6))
	numbers := read(operand.Mem{Base: list})
	number := func(i int) reg.GPVirtual { return read(operand.Mem{Base: numbers, Disp: 8 * i}) }
	for axis, size := range []reg.Register{rows, cols} {
		first, last := number(1+axis), number(3+axis)
		stopIf(first, build.JHI, last) // without signs, so a negative one is high
		stopIf(last, build.JCC, size)
		build.INCQ(last)
		build.MOVL(first.As32(), operand.Mem{Base: patch, Disp: 4 * axis})
		build.MOVL(last.As32(), operand.Mem{Base: patch, Disp: 4 * (2 + axis)})
	}
	sign, degree := number(0), number(5)
	stopIf(degree, build.JLT, operand.U8(0))
	build.DECQ(sign)
	stopIf(sign, build.JHI, operand.U8(1))
	build.DECQ(sign) // -1 for an attack, and 0 for a heal
	build.XORQ(sign, degree)
	build.SUBQ(sign, degree)
	build.MOVQ(degree, operand.Mem{Base: patch, Disp: valueField})

	build.ADDQ(operand.U8(sliceBytes), list)
	build.ADDQ(operand.U8(patchBytes), patch)
	build.DECQ(n)
	build.JNZ(operand.LabelRef("skill"))
	build.Label("done")
	build.Store(n, build.Return("left"))
	build.RET()
	build.Generate()
}

func stopIf(a operand.Op, jump func(operand.Op), b operand.Op) {
	build.CMPQ(a, b)
	jump(operand.LabelRef("done"))
}

func read(at operand.Mem) reg.GPVirtual {
	r := build.GP64()
	build.MOVQ(at, r)
	return r
}

func load(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }
