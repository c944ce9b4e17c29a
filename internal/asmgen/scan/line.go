package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func separators() {
	declare("separators", "func(fields *int32, text *byte, blocks int, separator uint64) (n, stop int)",
		"separators ends a field, and starts the next, at each separator before the first line end",
		"or quote. It returns their number and the offset of that stop, or of the blocks' end.")
	fields, text, size := load("fields"), load("text"), load("blocks")
	build.SHLQ(operand.U8(6), size)
	separator := spread(load("separator"))
	// A stop is a byte that equals this table's entry for its low four bits.
	table := build.GLOBL("stops", build.RODATA|build.NOPTR)
	build.DATA(0, operand.U64(0xFF|'"'<<16))
	build.DATA(8, operand.U64('\n'<<16|'\r'<<40))
	stopTable := build.YMM()
	build.VBROADCASTI128(table, stopTable)
	n, offset, stops := build.GP64(), build.GP64(), build.GP64()
	build.XORQ(n, n)
	build.XORQ(offset, offset)

	build.Label("block")
	found := build.GP64()
	for half := range 2 {
		x, isStop := build.YMM(), build.YMM()
		build.VMOVDQU(operand.Mem{Base: text, Index: offset, Scale: 1, Disp: 32 * half}, x)
		build.VPSHUFB(x, stopTable, isStop)
		build.VPCMPEQB(x, isStop, isStop)
		build.VPCMPEQB(x, separator, x)
		addHalf(x, found, half)
		addHalf(isStop, stops, half)
	}
	before := build.GP64()
	build.BLSMSKQ(stops, before)
	build.ANDQ(before, found)
	build.JZ(operand.LabelRef("next"))
	build.Label("field")
	at := build.GP64()
	build.TZCNTQ(found, at)
	build.ADDQ(offset, at)
	build.MOVL(at.As32(), operand.Mem{Base: fields, Index: n, Scale: 8, Disp: 4})
	build.INCQ(at)
	build.MOVL(at.As32(), operand.Mem{Base: fields, Index: n, Scale: 8, Disp: 8})
	build.INCQ(n)
	build.BLSRQ(found, found)
	build.JNZ(operand.LabelRef("field"))

	build.Label("next")
	build.TESTQ(stops, stops)
	build.JNZ(operand.LabelRef("stopped"))
	build.ADDQ(operand.U8(blockBytes), offset)
	build.CMPQ(offset, size)
	build.JLT(operand.LabelRef("block"))
	build.JMP(operand.LabelRef("done"))
	build.Label("stopped")
	build.TZCNTQ(stops, stops)
	build.ADDQ(stops, offset)
	build.Label("done")
	build.Store(n, build.Return("n"))
	build.Store(offset, build.Return("stop"))
	build.VZEROUPPER()
	build.RET()
}

// addHalf makes the matches the lower or upper half of mask.
func addHalf(matches reg.VecVirtual, mask reg.GPVirtual, half int) {
	if half == 0 {
		build.VPMOVMSKB(matches, mask.As32())
		return
	}
	upper := build.GP64()
	build.VPMOVMSKB(matches, upper.As32())
	build.SHLQ(operand.U8(32), upper)
	build.ORQ(upper, mask)
}
