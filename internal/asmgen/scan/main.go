// Command scan writes the AVX2 stages of package scan.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	blockBytes = 64
	everyByte  = 0x0101_0101_0101_0101
)

// The layout of type classes, in bytes.
const (
	digitMask = 8 * iota
	zeroMask
	minusMask
	commaMask
	openerMask
	closerMask
	spaceMask
	endsMask
	classesBytes
)

func main() {
	build.ConstraintExpr("!purego")
	classify()
	check()
	gather()
	convert()
	separators()
	four()
	structure()
	build.Generate()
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

func repeated(b uint64) reg.VecVirtual { return constant(repeatedByte(b)) }

// constant returns a vector with word in every 64-bit lane.
func constant(word uint64) reg.VecVirtual {
	r, x := build.GP64(), build.YMM()
	build.MOVQ(operand.U64(word), r)
	build.VMOVQ(r, x.AsX())
	build.VPBROADCASTQ(x.AsX(), x)
	return x
}

// newConstants declares a vector for each word, with that word in every lane.
func newConstants(name string, words ...uint64) (vectors []operand.Mem) {
	table := build.GLOBL(name, build.RODATA|build.NOPTR)
	for i, word := range words {
		for lane := range 4 {
			build.DATA(32*i+8*lane, operand.U64(word))
		}
		vectors = append(vectors, table.Offset(32*i))
	}
	return vectors
}

func repeatedByte(b uint64) uint64 { return b * everyByte }

// vector returns the result of "b op a", operands being in the assembler's order.
func vector[Op func(a, b, out operand.Op) | func(...operand.Op)](op Op, a, b operand.Op) reg.VecVirtual {
	out := build.YMM()
	switch op := any(op).(type) {
	case func(a, b, out operand.Op):
		op(a, b, out)
	case func(...operand.Op):
		op(a, b, out)
	}
	return out
}

func shiftedLeft(bits uint8, x reg.VecVirtual) reg.VecVirtual {
	return vector(build.VPSLLQ, operand.U8(bits), x)
}
func shiftedRight(bits uint8, x reg.VecVirtual) reg.VecVirtual {
	return vector(build.VPSRLQ, operand.U8(bits), x)
}

func held(constant operand.Mem) reg.VecVirtual {
	x := build.YMM()
	build.VMOVDQU(constant, x)
	return x
}

// gatherLanes returns a vector of four words, each from an address of its own.
func gatherLanes(words [4]operand.Mem) reg.VecVirtual {
	x := build.YMM()
	build.VPBROADCASTQ(words[0], x)
	for lane := 1; lane < 4; lane++ {
		word := build.YMM()
		build.VPBROADCASTQ(words[lane], word)
		build.VPBLENDD(operand.U8(0b11<<(2*lane)), word, x, x)
	}
	return x
}

func read(from operand.Mem) reg.Register {
	r := build.GP64()
	build.MOVQ(from, r)
	return r
}
