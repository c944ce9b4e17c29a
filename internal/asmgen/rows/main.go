// Command rows writes the AVX2 twins of package kernel.
package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type instruction = func(...operand.Op)

// lanes is the instruction set for one width of cell.
type lanes struct {
	bytes                       uint8
	add, sub, greater, min, max instruction
	broadcast                   instruction
	toVector, fromVector        func(from, to operand.Op)
	register                    func() reg.GPVirtual
	lastOfHalf                  uint8 // the VPSHUFD pattern that repeats a half's last cell
}

func main() {
	build.ConstraintExpr("!purego")
	narrow := lanes{
		bytes: 4, add: build.VPADDD, sub: build.VPSUBD, greater: build.VPCMPGTD,
		min: build.VPMINSD, max: build.VPMAXSD, broadcast: build.VPBROADCASTD,
		toVector: build.VMOVD, fromVector: build.VMOVD, register: build.GP32, lastOfHalf: 0b11_11_11_11,
	}
	wide := lanes{
		bytes: 8, add: build.VPADDQ, sub: build.VPSUBQ, greater: build.VPCMPGTQ,
		min: min64, max: max64, broadcast: build.VPBROADCASTQ,
		toVector: build.VMOVQ, fromVector: build.VMOVQ, register: build.GP64, lastOfHalf: 0b11_10_11_10,
	}
	for _, l := range []lanes{narrow, wide} {
		l.above()
		l.cells()
		l.extremes()
		l.addRows()
	}
	narrow.narrowFrom(wide)
	narrow.summary(wide)
	narrow.addShort()
	mark32()
	mark16()
	build.Generate()
}

func (l lanes) declare(name, signature string) {
	bits := 8 * int(l.bytes)
	build.TEXT(fmt.Sprint(name, bits), build.NOSPLIT, fmt.Sprintf(signature, fmt.Sprint("int", bits)))
	build.Pragma("noescape")
}

func (l lanes) above() {
	l.declare("above", "func(live, marks, board *%[1]s, n int, sum, limit %[1]s) (above, last %[1]s)")
	sum, limit, above := l.spread("sum"), l.spread("limit"), zero()
	l.eachVector(sum, func(cells reg.VecVirtual, _ reg.Register) {
		l.greater(limit, cells, cells)
		l.sub(cells, above, above) // a true comparison is -1
	})
	l.fold(l.add, above)
	l.result(above, "above")
	l.result(sum, "last")
	leave()
}

func (l lanes) cells() {
	l.declare("cells", "func(live, marks, board *%[1]s, n int, out *%[1]s) (last %[1]s)")
	out, sum := load("out"), zero()
	l.eachVector(sum, func(cells reg.VecVirtual, i reg.Register) { build.VMOVDQU(cells, l.at(out, i)) })
	l.result(sum, "last")
	leave()
}

func (l lanes) extremes() {
	l.declare("extremes", "func(cells *%[1]s, n int) (least, greatest %[1]s)")
	cells, n := load("cells"), load("n")
	least, greatest := build.YMM(), build.YMM()
	build.VMOVDQU(operand.Mem{Base: cells}, least)
	build.VMOVDQU(least, greatest)
	l.loop("loop", n, func(i reg.Register) {
		x := build.YMM()
		build.VMOVDQU(l.at(cells, i), x)
		l.min(x, least, least)
		l.max(x, greatest, greatest)
	})
	l.fold(l.min, least)
	l.fold(l.max, greatest)
	l.result(least, "least")
	l.result(greatest, "greatest")
	leave()
}

// summary keeps its sum in wide lanes, where the cells of a row cannot overflow.
func (l lanes) summary(wide lanes) {
	l.declare("summary", "func(cells *%[1]s, n int) (least, greatest, positive %[1]s, sum int64)")
	cells, n := load("cells"), load("n")
	least, greatest := build.YMM(), build.YMM()
	zeros, positive, sum := zero(), zero(), zero()
	build.VMOVDQU(operand.Mem{Base: cells}, least)
	build.VMOVDQU(least, greatest)
	l.loop("loop", n, func(i reg.Register) {
		x, lower, upper := build.YMM(), build.YMM(), build.YMM()
		build.VMOVDQU(l.at(cells, i), x)
		l.min(x, least, least)
		l.max(x, greatest, greatest)
		l.greater(zeros, x, x)
		l.sub(x, positive, positive) // a true comparison is -1
		build.VPMOVSXDQ(l.at(cells, i), lower)
		build.VPMOVSXDQ(l.at(cells, i).Offset(16), upper)
		wide.add(upper, lower, lower)
		wide.add(lower, sum, sum)
	})
	l.fold(l.min, least)
	l.fold(l.max, greatest)
	l.fold(l.add, positive)
	wide.fold(wide.add, sum)
	l.result(least, "least")
	l.result(greatest, "greatest")
	l.result(positive, "positive")
	wide.result(sum, "sum")
	leave()
}

func (l lanes) addRows() {
	l.declare("add", "func(sums, terms *%[1]s, n int)")
	sums, terms, n := load("sums"), load("terms"), load("n")
	l.loop("loop", n, func(i reg.Register) {
		x := build.YMM()
		build.VMOVDQU(l.at(sums, i), x)
		l.add(l.at(terms, i), x, x)
		build.VMOVDQU(x, l.at(sums, i))
	})
	leave()
}

func (l lanes) addShort() {
	l.declare("addShort", "func(sums *%[1]s, terms *int16, n int)")
	sums, terms, n := load("sums"), load("terms"), load("n")
	l.loop("loop", n, func(i reg.Register) {
		x := build.YMM()
		build.VPMOVSXWD(operand.Mem{Base: terms, Index: i, Scale: 2}, x)
		l.add(l.at(sums, i), x, x)
		build.VMOVDQU(x, l.at(sums, i))
	})
	leave()
}

func (l lanes) narrowFrom(wide lanes) {
	build.TEXT("narrow", build.NOSPLIT, "func(to *int32, cells *int64, n int)")
	build.Pragma("noescape")
	to, cells, n := load("to"), load("cells"), load("n")
	l.loop("loop", n, func(i reg.Register) {
		x := build.YMM()
		build.VMOVDQU(wide.at(cells, i), x)
		build.VSHUFPS(operand.U8(0b10_00_10_00), wide.at(cells, i).Offset(32), x, x) // a b e f | c d g h
		build.VPERMQ(operand.U8(0b11_01_10_00), x, x)                                // a b c d | e f g h
		build.VMOVDQU(x, l.at(to, i))
	})
	leave()
}

// eachVector hands use the cells of the row, a vector at a time. It writes one
// loop for each way that marks and board can be nil, so no loop has a branch.
func (l lanes) eachVector(sum reg.VecVirtual, use func(cells reg.VecVirtual, i reg.Register)) {
	live, marks, board, n := load("live"), load("marks"), load("board"), load("n")
	zeros := zero()
	either(marks, "marks", func(hasMarks bool, label string) {
		either(board, label+"_board", func(hasBoard bool, label string) {
			l.loop(label+"_loop", n, func(i reg.Register) {
				x := build.YMM()
				build.VMOVDQU(l.at(live, i), x)
				if hasMarks {
					l.add(l.at(marks, i), x, x)
					build.VMOVDQU(x, l.at(live, i))
				}
				l.prefixSums(x, sum, zeros)
				if hasBoard {
					l.add(l.at(board, i), x, x)
				}
				use(x, i)
			})
			build.JMP(operand.LabelRef("done"))
		})
	})
	build.Label("done")
}

// prefixSums replaces x by sum plus its prefix sums, and adds its total to
// every lane of sum. Only that last addition waits for the vector before.
func (l lanes) prefixSums(x, sum, zeros reg.VecVirtual) {
	// x: a b c d | e f g h
	for shift := l.bytes; shift < 16; shift *= 2 {
		shifted := build.YMM()
		build.VPSLLDQ(operand.U8(shift), x, shifted)
		l.add(shifted, x, x)
	}
	// x: a ab abc abcd | e ef efg efgh
	own, other, upper := build.YMM(), build.YMM(), build.YMM()
	build.VPSHUFD(operand.U8(l.lastOfHalf), x, own)       // abcd… | efgh…
	build.VPERM2I128(operand.U8(1), own, own, other)      // efgh… | abcd…
	build.VPBLENDD(operand.U8(0xF0), other, zeros, upper) // 0…    | abcd…
	l.add(upper, x, x)
	l.add(sum, x, x)
	l.add(own, other, other)
	l.add(other, sum, sum)
}

// either writes body twice: for when pointer is set and for when it is nil.
// The body must end in a jump.
func either(pointer reg.Register, label string, body func(set bool, label string)) {
	build.TESTQ(pointer, pointer)
	build.JZ(operand.LabelRef(label + "_nil"))
	body(true, label)
	build.Label(label + "_nil")
	body(false, label+"_nil")
}

func (l lanes) loop(label string, n reg.Register, body func(i reg.Register)) {
	i := build.GP64()
	build.XORQ(i, i)
	build.Label(label)
	body(i)
	build.ADDQ(operand.U8(32/l.bytes), i)
	build.CMPQ(i, n)
	build.JLT(operand.LabelRef(label))
}

// fold combines all lanes of x into its first.
func (l lanes) fold(combine instruction, x reg.VecVirtual) {
	rest := build.YMM()
	build.VPERM2I128(operand.U8(1), x, x, rest)
	combine(rest, x, x)
	for shift := uint8(8); shift >= l.bytes; shift /= 2 {
		build.VPSRLDQ(operand.U8(shift), x, rest)
		combine(rest, x, x)
	}
}

// AVX2 has no 64-bit minimum or maximum.
func min64(ops ...operand.Op) { choose(ops[0], ops[1], ops[0], ops[1], ops[2]) }
func max64(ops ...operand.Op) { choose(ops[0], ops[1], ops[1], ops[0], ops[2]) }

func choose(a, b, ifLess, otherwise, out operand.Op) {
	less := build.YMM()
	build.VPCMPGTQ(a, b, less)
	build.VPBLENDVB(less, ifLess, otherwise, out)
}

func (l lanes) at(row, i reg.Register) operand.Mem {
	return operand.Mem{Base: row, Index: i, Scale: l.bytes}
}

// spread returns a vector with the parameter in every lane.
func (l lanes) spread(name string) reg.VecVirtual {
	x := build.YMM()
	l.toVector(build.Load(build.Param(name), l.register()), x.AsX())
	l.broadcast(x.AsX(), x)
	return x
}

func (l lanes) result(x reg.VecVirtual, name string) {
	first := l.register()
	l.fromVector(x.AsX(), first)
	build.Store(first, build.Return(name))
}

func load(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

func zero() reg.VecVirtual {
	x := build.YMM()
	build.VPXOR(x, x, x)
	return x
}

func leave() {
	build.VZEROUPPER()
	build.RET()
}
