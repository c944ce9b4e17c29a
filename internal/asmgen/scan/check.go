package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// check is the grammar, as arithmetic on masks: every token must be one that may
// follow the token before it.
//
//	opener, or a comma after a number → digit or minus
//	minus                             → digit, at once
//	leading zero                      → not a digit
//	number                            → comma or closer
//	closer                            → comma → opener
func check() {
	declare("check", "func(masks *uint64, blocks int, carries *[7]uint64) (sound int, faults uint64)",
		"check stores where numbers end, and stops at the first block with faults.",
		"It returns the count of the blocks before that one.")
	masks := load("masks")
	mask := func(class int) operand.Mem { return operand.Mem{Base: masks, Disp: class} }

	// A carry is 1 if the block before ended in, or still awaits, something.
	var carries [7]reg.Register
	saved := load("carries")
	for i := range carries {
		carries[i] = read(operand.Mem{Base: saved, Disp: 8 * i})
	}
	inDigits, inMinus, inZero, wantAfterNumber, wantComma, wantNumber, wantOpener :=
		carries[0], carries[1], carries[2], carries[3], carries[4], carries[5], carries[6]
	left := load("blocks")

	build.Label("block")
	afterDigit := following(read(mask(digitMask)), inDigits)
	faults := following(without(mask(zeroMask), afterDigit), inZero)
	build.ANDQ(mask(digitMask), faults)
	digit := read(mask(digitMask))
	ends := without(afterDigit, digit)
	build.MOVQ(ends, mask(endsMask))
	build.ORQ(without(following(read(mask(minusMask)), inMinus), digit), faults)
	expect := func(tokens reg.Register, classes ...int) {
		allowed := read(mask(classes[0]))
		for _, class := range classes[1:] {
			build.ORQ(mask(class), allowed)
		}
		build.ORQ(without(tokens, allowed), faults)
	}

	// Adding a bit at the start of a run of spaces carries it to the byte after the run.
	space := read(mask(spaceMask))
	skipSpaces := func(starts, pending reg.Register) reg.Register {
		build.ADDQ(space, starts)
		build.ADCQ(operand.U8(0), pending)
		return without(starts, space)
	}
	successors := func(tokens, pending reg.Register) reg.Register {
		return skipSpaces(following(tokens, pending), pending)
	}

	build.ADDQ(wantAfterNumber, ends)
	build.XORQ(wantAfterNumber, wantAfterNumber)
	afterNumber := skipSpaces(ends, wantAfterNumber)
	expect(afterNumber, commaMask, closerMask)
	build.ANDQ(mask(commaMask), afterNumber)
	build.ORQ(mask(openerMask), afterNumber)
	expect(successors(afterNumber, wantNumber), digitMask, minusMask)
	afterRow := successors(read(mask(closerMask)), wantComma)
	expect(afterRow, commaMask)
	expect(successors(afterRow, wantOpener), openerMask)
	build.JNZ(operand.LabelRef("done"))
	build.ADDQ(operand.U8(classesBytes), masks)
	build.DECQ(left)
	build.JNZ(operand.LabelRef("block"))

	build.Label("done")
	build.Store(faults, build.Return("faults"))
	sound := load("blocks")
	build.SUBQ(left, sound)
	build.Store(sound, build.Return("sound"))
	saved = load("carries")
	for i, carry := range carries {
		build.MOVQ(carry, operand.Mem{Base: saved, Disp: 8 * i})
	}
	build.RET()
}

// following marks the byte after each of bytes, with carry coming in and going out.
func following(bytes, carry reg.Register) reg.Register {
	next := build.GP64()
	build.LEAQ(operand.Mem{Base: carry, Index: bytes, Scale: 2}, next)
	build.SHRQ(operand.U8(63), bytes)
	build.MOVQ(bytes, carry)
	return next
}

// without returns a &^ b.
func without(a operand.Op, b reg.Register) reg.Register {
	rest := build.GP64()
	build.ANDNQ(a, b, rest)
	return rest
}
