package main

import (
	"math"
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const vectorBytes = 32

var vectors = [...]reg.VecPhysical{
	reg.Y0, reg.Y1, reg.Y2, reg.Y3, reg.Y4, reg.Y5, reg.Y6, reg.Y7, reg.Y8, reg.Y9,
	reg.Y10, reg.Y11, reg.Y12, reg.Y13, reg.Y14, reg.Y15,
}

// registers shares out the vector registers, which avo cannot do for code that needs more than there are.
// When one is wanted, the value whose next use is furthest off goes to the stack (Belady's rule).
type registers struct {
	move  func(from, to operand.Op)
	now   int
	held  [len(vectors)]*node
	uses  map[*node][]int       // the steps that are yet to use a value
	homes map[*node]operand.Mem // where a value can be read from
	spilt map[*node]bool        // its home is on the stack, and its own
	free  []operand.Mem
	frame int // bytes of stack
}

func newRegisters(steps []*node, move func(from, to operand.Op)) *registers {
	r := &registers{move: move, uses: map[*node][]int{}, homes: map[*node]operand.Mem{}, spilt: map[*node]bool{}}
	made := map[*node]int{}
	for i, n := range steps {
		made[n] = i
		for _, arg := range n.args {
			if arg != nil {
				r.uses[arg] = append(r.uses[arg], i)
			}
		}
		if n.op != back {
			continue
		}
		for _, earlier := range steps[:made[n.label]] { // What a loop uses from outside lasts for all of it.
			if uses := r.uses[earlier]; len(uses) > 0 && uses[len(uses)-1] > made[n.label] {
				r.uses[earlier] = append(uses, i)
			}
		}
	}
	return r
}

// nextUse returns the first step from a given one on that uses a value.
func (r *registers) nextUse(n *node, from int) int {
	if i, _ := slices.BinarySearch(r.uses[n], from); i < len(r.uses[n]) {
		return r.uses[n][i]
	}
	return math.MaxInt
}

func (r *registers) lives(n *node, from int) bool { return r.nextUse(n, from) != math.MaxInt }

func (r *registers) reserve() operand.Mem {
	r.frame += vectorBytes
	return operand.Mem{Base: stackBase, Disp: r.frame - vectorBytes}
}

// save gives the value in a register a home, if it is used from a given step on.
func (r *registers) save(register, from int) {
	n := r.held[register]
	if _, saved := r.homes[n]; saved || !r.lives(n, from) {
		return
	}
	if len(r.free) == 0 {
		r.free = append(r.free, r.reserve())
	}
	r.homes[n] = r.free[len(r.free)-1]
	r.free = r.free[:len(r.free)-1]
	r.spilt[n] = true
	r.move(vectors[register], r.homes[n])
}

// take returns a register for a value. What it held is kept if it is used from a given step on.
func (r *registers) take(n *node, from int) reg.VecPhysical {
	best := 0
	for i, held := range r.held {
		if r.nextUse(held, from) > r.nextUse(r.held[best], from) {
			best = i
		}
	}
	r.save(best, from)
	r.held[best] = n
	return vectors[best]
}

// result returns the register for what the present step makes, which may be one that it reads.
func (r *registers) result(n *node) reg.VecPhysical { return r.take(n, r.now+1) }

func (r *registers) inRegister(n *node) reg.VecPhysical {
	if i := slices.Index(r.held[:], n); i >= 0 {
		return vectors[i]
	}
	register := r.take(n, r.now)
	r.move(r.homes[n], register)
	return register
}

func (r *registers) anywhere(n *node) operand.Op {
	if slices.Contains(r.held[:], n) {
		return r.inRegister(n)
	}
	return r.homes[n]
}

// release frees the stack of a step's arguments that are now dead.
func (r *registers) release(n *node) {
	for _, arg := range n.args {
		if r.spilt[arg] && !r.lives(arg, r.now+1) {
			r.free = append(r.free, r.homes[arg])
			r.spilt[arg] = false
		}
	}
}

// saveAll comes before a jump or a label, so that whatever is used from a given step on is in memory on every path.
func (r *registers) saveAll(from int) {
	for i := range r.held {
		r.save(i, from)
	}
}

// agree keeps what is in the same register on another path to here.
func (r *registers) agree(other [len(vectors)]*node) {
	for i := range r.held {
		if r.held[i] != other[i] {
			r.held[i] = nil
		}
	}
}
