package main

import (
	"math"

	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

var packNumber = reg.R14

// startPacks begins a loop over packs. A search keeps each lane's best score
// and its pack, and bounds keep three least coordinates and three greatest.
func (e *emitter) startPacks() {
	const most = math.MaxFloat32
	starts := []float32{-most, 0}
	if e.maker == boundsKernel {
		starts = []float32{most, most, most, -most, -most, -most}
	}
	for i, start := range starts {
		e.sofar[i] = e.reserve()
		e.VMOVUPS(e.constant(math.Float32bits(start)), reg.Y0)
		e.VMOVUPS(reg.Y0, e.sofar[i])
	}
	e.XORL(packNumber.As32(), packNumber.As32())
	e.Label("pack")
}

func (e *emitter) nextPack() {
	e.ADDQ(operand.U32(sizeOf(e.row())), batchBase)
	e.INCQ(packNumber)
	e.CMPQ(packNumber, e.Load(e.Param("batch").Len(), sliceBase))
	e.JLT(operand.LabelRef("pack"))
}

// answer returns what a kernel of packs has found. It is the last step, so any register is free.
func (e *emitter) answer(n *node) {
	switch e.maker {
	case sieveKernel:
		e.VMOVMSKPS(e.inRegister(n.args[0]), reg.EAX)
		e.Store(reg.AL, e.Return("passed"))
	case searchKernel:
		e.answerSearch(n.args[0])
	case boundsKernel:
		e.answerBounds(n.args)
	}
}

func (e *emitter) answerSearch(result *node) {
	scores, packs := e.sofar[0], e.sofar[1]
	score, best, better, number, pack := reg.Y0, reg.Y1, reg.Y2, reg.Y3, reg.Y4
	e.VMOVUPS(e.anywhere(result), score)
	e.VMOVUPS(scores, best)
	e.VCMPPS(operand.U8(less), score, best, better)
	e.VMAXPS(best, score, best)
	e.VMOVUPS(best, scores)
	e.VMOVD(packNumber.As32(), number.AsX())
	e.VPBROADCASTD(number.AsX(), number)
	e.VMOVUPS(packs, pack)
	e.VBLENDVPS(better, number, pack, pack)
	e.VMOVUPS(pack, packs)
	e.nextPack()

	lane := reg.RAX
	e.fold(e.VMAXPS, best)
	e.VCMPPS(operand.U8(equal), scores, best, best)
	e.VMOVMSKPS(best, lane.As32())
	e.BSFL(lane.As32(), lane.As32())
	e.MOVL(packs.Idx(lane, 4), reg.EBX)
	e.LEAQ(operand.Mem{Base: lane}.Idx(reg.RBX, vectorBytes/4), reg.RBX)
	e.Store(reg.RBX, e.Return("item"))
	e.VMOVSS(scores.Idx(lane, 4), reg.X0)
	e.returnFloat(reg.X0, e.Return("best"))
}

func (e *emitter) answerBounds(place [3]*node) {
	keep := [...]func(...operand.Op){e.VMINPS, e.VMAXPS}
	spare := e.take(nil, e.now)
	for i, sofar := range e.sofar {
		e.VMOVUPS(sofar, spare)
		keep[i/3](e.anywhere(place[i%3]), spare, spare)
		e.VMOVUPS(spare, sofar)
	}
	e.nextPack()
	for i, sofar := range e.sofar {
		e.VMOVUPS(sofar, reg.Y0)
		e.fold(keep[i/3], reg.Y0)
		e.returnFloat(reg.X0, e.ReturnIndex(i/3).Field("XYZ"[i%3:][:1]))
	}
}

// fold puts the least or the greatest of a vector's lanes in each of them.
func (e *emitter) fold(keep func(...operand.Op), vector reg.VecPhysical) {
	const swapHalves, swapPairs, swapWords = 1, 0x4e, 0xb1
	swapped := reg.Y15
	e.VPERM2F128(operand.U8(swapHalves), vector, vector, swapped)
	keep(swapped, vector, vector)
	for _, swap := range []operand.U8{swapPairs, swapWords} {
		e.VSHUFPS(swap, vector, vector, swapped)
		keep(swapped, vector, vector)
	}
}

// returnFloat is Store without its older instruction, which would stall among these.
func (e *emitter) returnFloat(from reg.VecPhysical, result gotypes.Component) {
	to, _ := result.Resolve()
	e.VMOVSS(from, to.Addr)
}
