package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

var (
	contextBase, batchBase, stackBase, sliceBase = reg.RAX, reg.RBX, reg.RCX, reg.RDX
	spareBase, spareOffset                       = reg.R15, reg.R14

	laneOffsets = [...]reg.GPPhysical{reg.RSI, reg.RDI, reg.R8, reg.R9, reg.R10, reg.R11, reg.R12, reg.R13}
)

// emitter writes one kernel's instructions.
type emitter struct {
	*build.Context
	*registers
	kernel
	constant  func(bits uint32) operand.Mem
	steps     []*node
	rowStores map[int]uint32
	slots     map[*slot]operand.Mem
	addressed *object // whose elements sliceBase and laneOffsets point to
	jumps     map[*node][len(vectors)]*node

	sofar [6]operand.Mem // what a loop over packs has found in each lane
}

// function writes the body of a function of a context and a batch.
func (e *emitter) function() {
	e.slots = map[*slot]operand.Mem{}
	e.jumps = map[*node][len(vectors)]*node{}
	e.registers = newRegisters(e.steps, func(from, to operand.Op) { e.VMOVUPS(from, to) })
	e.Function(e.name())
	untyped := strings.NewReplacer("lanes.Batch[%s]", "byte", "%s", "byte", "geom.Vec3", "struct{ X, Y, Z float32 }")
	e.SignatureExpr("func" + untyped.Replace(signatures[e.maker]))
	e.Load(e.Param("context"), contextBase)
	batch, loops := e.Param("batch"), e.maker == searchKernel || e.maker == boundsKernel
	if loops {
		batch = batch.Base()
	}
	e.Load(batch, batchBase)
	e.LEAQ(operand.NewStackAddr(vectorBytes-1), stackBase)
	e.ANDQ(operand.I8(-vectorBytes), stackBase)
	if loops {
		e.startPacks()
	}
	var prefetches map[int][]prefetch
	if e.maker == batchKernel {
		prefetches = planPrefetches(e.steps)
	}
	for i, n := range e.steps {
		for j, p := range prefetches[i] {
			e.prefetch(p, fmt.Sprint("asked", i, "_", j))
		}
		for _, arg := range n.args {
			if arg != nil && arg.op == constant {
				e.homes[arg] = e.constant(arg.bits)
			}
		}
		e.now = i
		switch {
		case n.op >= add:
			e.instruction(n)
		case n.op >= skip:
			e.jump(n)
		default:
			e.access(n)
		}
		e.release(n)
	}
	e.VZEROUPPER()
	e.RET()
	e.AllocLocal(e.frame + vectorBytes)
}

func (e *emitter) slot(s *slot) operand.Mem {
	if _, placed := e.slots[s]; !placed {
		e.slots[s] = e.reserve()
	}
	return e.slots[s]
}

// rowWord returns where the vector is that has a word of each row.
func rowWord(offset int) operand.Mem {
	return operand.Mem{Base: batchBase, Disp: (offset - itemOffset) / 4 * vectorBytes}
}

// inContext returns where a word of the context is, or of what it points to. That takes spareBase.
func (e *emitter) inContext(word cell) operand.Mem {
	if word.pointer == nil {
		return operand.Mem{Base: contextBase, Disp: word.offset}
	}
	e.MOVQ(e.inContext(*word.pointer), spareBase)
	return operand.Mem{Base: spareBase, Disp: word.offset}
}

func (e *emitter) access(n *node) {
	inRow := rowWord(n.offset)
	switch n.op {
	case loadRow:
		e.fetch(n, inRow, e.rowStores[n.offset] == 0)
	case loadSlot:
		e.fetch(n, e.slot(n.slot), n.bits == settled)
	case storeRow:
		e.VMOVUPS(e.inRegister(n.args[0]), inRow)
	case storeSlot:
		e.VMOVUPS(e.inRegister(n.args[0]), e.slot(n.slot))
	case broadcast:
		e.VBROADCASTSS(e.inContext(cell{n.element, n.offset}), e.result(n))
	case gather:
		low, high := e.addresses(n)
		pair := e.result(n)
		e.VMOVUPS(low, pair.AsX())
		e.VINSERTF128(operand.U8(1), high, pair, pair)
	case scatter:
		low, high := e.addresses(n)
		pair := e.inRegister(n.args[0])
		e.VMOVUPS(pair.AsX(), low)
		e.VEXTRACTF128(operand.U8(1), pair, high)
	case answer:
		e.answer(n)
	}
}

// fetch loads a value, unless it can be read from there whenever it is needed.
func (e *emitter) fetch(n *node, from operand.Mem, lasts bool) {
	if lasts {
		e.homes[n] = from
	} else {
		e.VMOVUPS(from, e.result(n))
	}
}

// addresses returns the addresses of the two halves of a gather or a scatter.
func (e *emitter) addresses(n *node) (low, high operand.Mem) {
	if o := n.element; e.addressed != o {
		e.MOVQ(e.inContext(o.header), sliceBase)
		e.addressed = o
		for lane, register := range laneOffsets {
			e.MOVL(e.slot(n.slot).Offset(4*lane), register.As32())
		}
	}
	start := operand.Mem{Base: sliceBase, Disp: n.offset}
	return start.Idx(laneOffsets[n.bits], 1), start.Idx(laneOffsets[n.bits+4], 1)
}

func (e *emitter) jump(n *node) {
	name := func(label *node) string { return fmt.Sprint("step", slices.Index(e.steps, label)) }
	switch n.op {
	case skip:
		mask := e.inRegister(n.args[0])
		e.saveAll(slices.Index(e.steps, n.label))
		e.jumps[n.label] = e.held
		e.VTESTPS(mask, mask)
		e.JZ(operand.LabelRef(name(n.label)))
	case back:
		e.JMP(operand.LabelRef(name(n.label)))
	default:
		if n.op == head {
			e.saveAll(e.now)
		}
		e.agree(e.jumps[n])
		e.addressed = nil
		e.Label(name(n))
	}
}

func (e *emitter) instruction(n *node) {
	x := n.args[0]
	y := n.args[1]
	immediate := operand.U8(n.bits)
	switch n.op {
	case root:
		e.VSQRTPS(e.anywhere(x), e.result(n))
	case toFloat:
		e.VCVTDQ2PS(e.anywhere(x), e.result(n))
	case floor:
		e.VROUNDPS(immediate, e.anywhere(x), e.result(n))
	case shiftSigned:
		e.VPSRAD(immediate, e.inRegister(x), e.result(n))
	case shiftLeft:
		e.VPSLLD(immediate, e.inRegister(x), e.result(n))
	case blend:
		mask, no := e.inRegister(n.args[2]), e.inRegister(x)
		e.VBLENDVPS(mask, e.anywhere(y), no, e.result(n))
	default:
		commutes := n.op == add || n.op == multiply || n.op == and || n.op == xor
		if commutes && !slices.Contains(e.held[:], x) {
			x, y = y, x // Only the second can come from memory.
		}
		first := e.inRegister(x)
		operands := []operand.Op{e.anywhere(y), first, e.result(n)}
		if n.op == compare || n.op == shuffle {
			operands = slices.Insert(operands, 0, operand.Op(immediate))
		}
		map[op]func(...operand.Op){
			add: e.VADDPS, subtract: e.VSUBPS, multiply: e.VMULPS, divide: e.VDIVPS,
			least: e.VMINPS, greatest: e.VMAXPS, compare: e.VCMPPS,
			and: e.VANDPS, andNot: e.VANDNPS, or: e.VORPS, xor: e.VXORPS, zipLow: e.VUNPCKLPS,
			zipHigh: e.VUNPCKHPS, shuffle: e.VSHUFPS,
			addInt: e.VPADDD, subtractInt: e.VPSUBD, multiplyInt: e.VPMULLD,
			equalInt: e.VPCMPEQD, greaterInt: e.VPCMPGTD,
		}[n.op](operands...)
	}
}
