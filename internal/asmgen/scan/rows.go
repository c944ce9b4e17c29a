package main

import (
	"math/bits"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func classify() {
	declare("classify", "func(masks *uint64, text *byte, blocks int, opener, closer uint64) (minus, breaks bool)",
		"classify writes seven masks for each block of 64 bytes, in the order of type classes,",
		"and reports whether there was any minus sign, or any byte as low as a line end.")
	masks, text, blocks := load("masks"), load("text"), load("blocks")
	opener, closer := spread(load("opener")), spread(load("closer"))
	zero, comma, minus := repeated('0'), repeated(','), repeated('-')
	bias, ten := repeated(0x80-'0'), repeated(0x80+10)

	// White space is the bytes that equal this table's entry for their low four bits.
	table := build.GLOBL("spaces", build.RODATA|build.NOPTR)
	build.DATA(0, operand.U64(' '))
	build.DATA(8, operand.U64('\t'<<8|'\n'<<16|'\r'<<40))
	spaces := build.YMM()
	build.VBROADCASTI128(table, spaces)

	pastLineEnds, anyMinus, anyBreak := repeated('\r'+1), repeated(0), repeated(0)

	build.Label("block")
	for half := range 2 {
		x, digit, space := build.YMM(), build.YMM(), build.YMM()
		build.VMOVDQU(operand.Mem{Base: text, Disp: 32 * half}, x)
		save := func(class int, match reg.VecVirtual) {
			mask := build.GP32()
			build.VPMOVMSKB(match, mask)
			build.MOVL(mask, operand.Mem{Base: masks, Disp: 8*class + 4*half})
		}
		build.VPADDB(bias, x, digit) // digits become the ten least signed bytes
		build.VPCMPGTB(digit, ten, digit)
		save(0, digit)
		build.VPSHUFB(x, spaces, space)
		for i, wanted := range []reg.VecVirtual{zero, minus, comma, opener, closer, space} {
			match := build.YMM()
			build.VPCMPEQB(wanted, x, match)
			save(1+i, match)
			if wanted == minus {
				build.VPOR(match, anyMinus, anyMinus)
			}
		}
		build.VPCMPGTB(x, pastLineEnds, x)
		build.VPOR(x, anyBreak, anyBreak)
	}
	build.ADDQ(operand.U8(classesBytes), masks)
	build.ADDQ(operand.U8(blockBytes), text)
	build.DECQ(blocks)
	build.JNZ(operand.LabelRef("block"))
	for i, seen := range []reg.VecVirtual{anyMinus, anyBreak} {
		found := build.GP8()
		build.VPTEST(seen, seen)
		build.SETNE(found)
		build.Store(found, build.ReturnIndex(i))
	}
	build.VZEROUPPER()
	build.RET()
}

func gather() {
	patterns := shuffles()
	declare("gather",
		"func(words *uint64, counts *int32, text *byte, masks *uint64, blocks int) (numbers, openers int)",
		"gather copies to words the eight bytes before each end, last byte first, and to counts",
		"the number of ends before each opener. It may write four too many of either.")
	words, counts, text, masks, blocks := load("words"), load("counts"), load("text"), load("masks"), load("blocks")
	numbers, openers, table := build.GP64(), build.GP64(), build.GP64()
	build.XORQ(numbers, numbers)
	build.XORQ(openers, openers)
	build.LEAQ(patterns, table)

	build.Label("block")
	// A loop over set bits is mispredicted once a block. Doing four at a time,
	// needed or not, is cheaper.
	rest, next := build.GP64(), build.GP64()
	build.MOVQ(operand.Mem{Base: masks, Disp: openerMask}, rest)
	build.LEAQ(operand.Mem{Base: counts, Index: openers, Scale: 4}, next)
	found := build.GP64()
	build.POPCNTQ(rest, found)
	build.JZ(operand.LabelRef("numbers"))
	build.ADDQ(found, openers)
	build.Label("openers")
	for i := range 4 {
		before := build.GP64()
		build.BLSMSKQ(rest, before)
		build.ANDQ(operand.Mem{Base: masks, Disp: endsMask}, before)
		build.POPCNTQ(before, before)
		build.ADDQ(numbers, before)
		build.MOVL(before.As32(), operand.Mem{Base: next, Disp: 4 * i})
		build.BLSRQ(rest, rest)
	}
	build.LEAQ(operand.Mem{Base: next, Disp: 16}, next)
	build.JNZ(operand.LabelRef("openers"))

	// Eight bytes hold at most four ends, whose words lie within sixteen bytes.
	build.Label("numbers")
	for i := range blockBytes / 8 {
		ends, count, x := build.GP64(), build.GP64(), build.YMM()
		build.MOVBQZX(operand.Mem{Base: masks, Disp: endsMask + i}, ends)
		build.POPCNTQ(ends, count)
		build.SHLQ(operand.U8(5), ends)
		build.VBROADCASTI128(operand.Mem{Base: text, Disp: 8*i - 8}, x)
		build.VPSHUFB(operand.Mem{Base: table, Index: ends, Scale: 1}, x, x)
		build.VMOVDQU(x, operand.Mem{Base: words, Index: numbers, Scale: 8})
		build.ADDQ(count, numbers)
	}
	build.ADDQ(operand.U8(classesBytes), masks)
	build.ADDQ(operand.U8(blockBytes), text)
	build.DECQ(blocks)
	build.JNZ(operand.LabelRef("block"))
	build.Store(numbers, build.Return("numbers"))
	build.Store(openers, build.Return("openers"))
	build.VZEROUPPER()
	build.RET()
}

// shuffles declares, for each byte of ends, the VPSHUFB pattern that picks their words.
func shuffles() operand.Mem {
	table := build.GLOBL("shuffles", build.RODATA|build.NOPTR)
	for ends := range 256 {
		if ends&(ends>>1) != 0 {
			continue // numbers cannot end side by side
		}
		for word, rest := 0, uint(ends); rest != 0; word, rest = word+1, rest&(rest-1) {
			build.DATA(32*ends+8*word,
				operand.U64(0x00_01_02_03_04_05_06_07+uint64(bits.TrailingZeros(rest))*everyByte))
		}
	}
	build.DATA(32*256-8, operand.U64(0)) // sets the size
	return table
}

func convert() {
	declare("convert", "func(numbers *int32, words *uint64, n int) (short bool)",
		"convert reads the digits that start each word, units first, eight words at a time,",
		"and reports whether every word had fewer than eight.")
	numbers, words, n := load("numbers"), load("words"), load("n")
	zero, nine, minusOne, long := repeated('0'), repeated(9), repeated(0xFF), repeated(0)
	tens := constant(0x0A01_0A01_0A01_0A01)
	hundreds := constant(0x0064_0001_0064_0001)
	myriads := constant(0x2710_0001_2710_0001)

	build.Label("eight")
	var halves [2]reg.VecVirtual
	for i := range halves {
		x, others, keep := build.YMM(), build.YMM(), build.YMM()
		build.VPXOR(operand.Mem{Base: words, Disp: 32 * i}, zero, x) // 3 2 1 [ , ] 8 9
		build.VPCMPGTB(nine, x, others)                              // 0 0 0 F F F 0 0
		build.VPADDQ(minusOne, others, keep)                         // F F F E F F 0 0
		build.VPANDN(keep, others, keep)                             // F F F 0 0 0 0 0
		build.VPOR(keep, long, long)
		build.VPAND(keep, x, x)        // 3 2 1 0 0 0 0 0
		build.VPMADDUBSW(tens, x, x)   // 23 01 00 00
		build.VPMADDWD(hundreds, x, x) // 0123 0000
		halves[i] = x
	}
	x := halves[0]
	build.VPACKUSDW(halves[1], x, x)
	build.VPMADDWD(myriads, x, x)                 // words 0 1 4 5 | 2 3 6 7
	build.VPERMQ(operand.U8(0b11_01_10_00), x, x) // words 0 1 2 3 | 4 5 6 7
	build.VMOVDQU(x, operand.Mem{Base: numbers})
	build.ADDQ(operand.U8(64), words)
	build.ADDQ(operand.U8(32), numbers)
	build.SUBQ(operand.U8(8), n)
	build.JGT(operand.LabelRef("eight"))

	short := build.GP8()
	build.VTESTPD(long, long) // the top bit of each word
	build.SETEQ(short)
	build.Store(short, build.Return("short"))
	build.VZEROUPPER()
	build.RET()
}
