package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// four is decimal.ParseWord in each 64-bit lane.
func four() {
	k := newConstants("fourConstants",
		repeatedByte('0'), repeatedByte(9), repeatedByte('.'^'0'), repeatedByte(1), 1, 7, 64,
		0x010A_010A_010A_010A, 0x0001_0064_0001_0064, 10000)
	zeroDigit, nine, point, lowBits := k[0], k[1], k[2], k[3]
	one, seven, wordBits := k[4], k[5], k[6]
	tens, hundreds, myriad := k[7], k[8], k[9]
	declare("four", "func(values *[4]int64, text *byte, fields *int32, columns *[4]int, scales *[8]uint32) (ok bool)",
		"four reads the fields in these columns, each followed by enough text to make eight bytes.",
		"scales says what to multiply by for each number of decimals, or 0 for too many.")
	text, fields, columns := load("text"), load("fields"), load("columns")
	var starts, words [4]operand.Mem
	for i := range words {
		column, start := read(operand.Mem{Base: columns, Disp: 8 * i}), build.GP64()
		starts[i] = operand.Mem{Base: fields, Index: column, Scale: 8}
		build.MOVL(starts[i], start.As32())
		words[i] = operand.Mem{Base: text, Index: start, Scale: 1}
	}
	x, bounds := gatherLanes(words), gatherLanes(starts)
	size, zero := vector(build.VPSUBD, bounds, shiftedRight(32, bounds)), build.YMM()
	build.VPXOR(zero, zero, zero)
	build.VPBLENDD(operand.U8(0b1010_1010), zero, size, size)
	faults := vector(build.VPANDN, vector(build.VPSUBQ, one, size), held(seven)) // sizes outside 1..8

	unused := vector(build.VPSUBQ, shiftedLeft(3, size), held(wordBits))
	x = vector(build.VPSLLVQ, unused, vector(build.VPXOR, zeroDigit, x))        // 0 0 0 1 2 . 3 4
	isPoint := vector(build.VPCMPEQB, point, x)                                 // 0 0 0 0 0 F 0 0
	x = vector(build.VPANDN, x, isPoint)                                        // 0 0 0 1 2 0 3 4
	at := vector(build.VPAND, lowBits, isPoint)                                 // 0 0 0 0 0 1 0 0
	before := vector(build.VPSUBQ, one, at)                                     // F F F F F 0 0 0
	after := vector(build.VPANDN, lowBits, vector(build.VPOR, isPoint, before)) // 0 0 0 0 0 0 1 1
	hasNoPoint := vector(build.VPCMPEQQ, zero, at)
	for _, fault := range []reg.VecVirtual{
		vector(build.VPSUBUSB, nine, x),                                     // not a digit
		vector(build.VPAND, at, before),                                     // a second point
		vector(build.VPANDN, vector(build.VPCMPEQQ, one, size), hasNoPoint), // a point alone
	} {
		build.VPOR(fault, faults, faults)
	}
	moving := vector(build.VPAND, x, vector(build.VPANDN, before, hasNoPoint))
	x = vector(build.VPOR, shiftedLeft(8, moving), vector(build.VPXOR, moving, x)) // 0 0 0 0 1 2 3 4

	x = vector(build.VPMADDWD, hundreds, vector(build.VPMADDUBSW, tens, x)) // 0000 1234
	x = vector(build.VPADDQ, shiftedRight(32, x), vector(build.VPMULUDQ, myriad, x))
	scale := vector(build.VPERMD, operand.Mem{Base: load("scales")}, vector(build.VPSADBW, zero, after))
	build.VPOR(vector(build.VPCMPEQD, zero, scale), faults, faults)
	build.VMOVDQU(vector(build.VPMULUDQ, scale, x), operand.Mem{Base: load("values")})

	ok := build.GP8()
	build.VPTEST(faults, faults)
	build.SETEQ(ok)
	build.Store(ok, build.Return("ok"))
	build.VZEROUPPER()
	build.RET()
}
