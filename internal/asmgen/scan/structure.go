package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

func structure() {
	k := newConstants("structureConstants", repeatedByte(0x20), repeatedByte('{'), repeatedByte('}'), repeatedByte('"'))
	declare("structure", "func(text *byte, blocks int) (offset int)",
		"structure returns the offset of the first double quote, square bracket or brace, or of the blocks' end.")
	text, size := load("text"), load("blocks")
	build.SHLQ(operand.U8(6), size)
	caseBit, opener, closer, quote := held(k[0]), held(k[1]), held(k[2]), held(k[3])
	offset, found := build.GP64(), build.GP64()
	build.XORQ(offset, offset)

	build.Label("block")
	for half := range 2 {
		x := held(operand.Mem{Base: text, Index: offset, Scale: 1, Disp: 32 * half})
		folded := vector(build.VPOR, caseBit, x) // [ and ] become { and }
		brackets := vector(build.VPOR, vector(build.VPCMPEQB, opener, folded), vector(build.VPCMPEQB, closer, folded))
		addHalf(vector(build.VPOR, brackets, vector(build.VPCMPEQB, quote, x)), found, half)
	}
	build.JNZ(operand.LabelRef("found")) // the upper half has set the flags
	build.ADDQ(operand.U8(blockBytes), offset)
	build.CMPQ(offset, size)
	build.JLT(operand.LabelRef("block"))
	build.JMP(operand.LabelRef("done"))
	build.Label("found")
	build.TZCNTQ(found, found)
	build.ADDQ(found, offset)
	build.Label("done")
	build.Store(offset, build.Return("offset"))
	build.VZEROUPPER()
	build.RET()
}
