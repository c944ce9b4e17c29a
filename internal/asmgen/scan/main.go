// Command scan writes the AVX2 stages of package scan.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const blockBytes = 64

func main() {
	build.ConstraintExpr("!purego")
	classify()
	gather()
	convert()
	build.Generate()
}

func classify() {
	declare("classify", "func(masks *uint64, text *byte, blocks int, opener, closer uint64)",
		"classify writes seven masks for each block of 64 bytes, in the order of type classes.")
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

	build.Label("block")
	const classes = 7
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
		}
	}
	build.ADDQ(operand.U8(8*classes), masks)
	build.ADDQ(operand.U8(blockBytes), text)
	build.DECQ(blocks)
	build.JNZ(operand.LabelRef("block"))
	build.VZEROUPPER()
	build.RET()
}

func gather() {
	declare("gather", "func(words *uint64, text *byte, ends *uint64, blocks int)",
		"gather copies to words the eight bytes before each end. It may write 32 words too many.")
	words, text, ends, blocks := load("words"), load("text"), load("ends"), load("blocks")

	build.Label("block")
	mask, count := build.GP64(), build.GP64()
	build.MOVQ(operand.Mem{Base: ends}, mask)
	build.POPCNTQ(mask, count)
	// A loop over the set bits would be mispredicted once a block. Copying too many
	// is cheaper: these steps suit indented, compact and one-digit text.
	copied := 0
	for _, step := range []int{8, 19, 32} {
		if copied > 0 {
			build.CMPQ(count, operand.U8(copied))
			build.JLE(operand.LabelRef("next"))
		}
		for ; copied < step; copied++ {
			word := build.GP64()
			build.TZCNTQ(mask, word)
			build.BLSRQ(mask, mask)
			build.MOVQ(operand.Mem{Base: text, Index: word, Scale: 1, Disp: -8}, word)
			build.MOVQ(word, operand.Mem{Base: words, Disp: 8 * copied})
		}
	}
	build.Label("next")
	build.LEAQ(operand.Mem{Base: words, Index: count, Scale: 8}, words)
	build.ADDQ(operand.U8(8), ends)
	build.ADDQ(operand.U8(blockBytes), text)
	build.DECQ(blocks)
	build.JNZ(operand.LabelRef("block"))
	build.RET()
}

func convert() {
	declare("convert", "func(numbers *int32, words *uint64, n int) (short bool)",
		"convert reads the digits that end each word, eight words at a time, and reports",
		"whether every word had fewer than eight.")
	numbers, words, n := load("numbers"), load("words"), load("n")
	zero, nine := repeated('0'), repeated(9)
	tens, hundreds, myriads := constant(0x010A_010A_010A_010A), constant(0x0001_0064_0001_0064), constant(0x0001_2710_0001_2710)
	long := constant(0)

	build.Label("eight")
	var halves [2]reg.VecVirtual
	for i := range halves {
		x, keep, shifted := build.YMM(), build.YMM(), build.YMM()
		build.VMOVDQU(operand.Mem{Base: words, Disp: 32 * i}, x) // 9 8 ] , [ 1 2 3
		build.VPXOR(zero, x, x)
		build.VPCMPGTB(nine, x, keep) // 0 0 F F F 0 0 0
		for bits := 8; bits < 64; bits *= 2 {
			build.VPSRLQ(operand.U8(bits), keep, shifted)
			build.VPOR(shifted, keep, keep) // F F F F F 0 0 0
		}
		build.VPANDN(x, keep, x) // 0 0 0 0 0 1 2 3
		build.VPXOR(shifted, shifted, shifted)
		build.VPCMPEQQ(shifted, keep, keep)
		build.VPOR(keep, long, long)
		build.VPMADDUBSW(tens, x, x)   // 00 00 01 23
		build.VPMADDWD(hundreds, x, x) // 0000 0123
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
	build.VPTEST(long, long)
	build.SETEQ(short)
	build.Store(short, build.Return("short"))
	build.VZEROUPPER()
	build.RET()
}

func declare(name, signature string, doc ...string) {
	build.TEXT(name, build.NOSPLIT, signature)
	build.Doc(doc...)
	build.Pragma("noescape")
}

func load(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

// spread returns a vector with the low byte of r in every byte.
func spread(r reg.Register) reg.VecVirtual {
	x := build.YMM()
	build.VMOVQ(r, x.AsX())
	build.VPBROADCASTB(x.AsX(), x)
	return x
}

func repeated(b uint64) reg.VecVirtual { return constant(b * 0x0101_0101_0101_0101) }

// constant returns a vector with word in every 64-bit lane.
func constant(word uint64) reg.VecVirtual {
	r, x := build.GP64(), build.YMM()
	build.MOVQ(operand.U64(word), r)
	build.VMOVQ(r, x.AsX())
	build.VPBROADCASTQ(x.AsX(), x)
	return x
}
