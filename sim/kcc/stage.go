package kcc

import (
	"cmp"
	"iter"
	"slices"
)

// slots is a set of places in a KCC's registrations. During a move, none changes its place.
type slots uint32

func (s slots) has(slot int) bool { return s&(1<<slot) != 0 }

func (s *slots) add(slot int) { *s |= 1 << slot }

func runsBefore(a, b *Registration) int {
	if a.Priority != b.Priority {
		return cmp.Compare(b.Priority, a.Priority)
	}
	return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.serial, b.serial))
}

// ranking is the slots in the order that they run.
type ranking struct {
	slots [MaxRegistrations]uint8
	count int
}

// ranked returns a copy, which registrations that are made while it is gone through leave alone.
func (m *Move) ranked() ranking {
	if m.reordered {
		m.order.count = m.count
		m.reordered = false
		for slot := range m.count {
			m.order.slots[slot] = uint8(slot)
		}
		slices.SortFunc(m.order.slots[:m.count], func(a, b uint8) int {
			return runsBefore(&m.state.running[a], &m.state.running[b])
		})
	}
	return m.order
}

// stage calls a method of every processor that has it. A stage within a stage has its own suppressions.
func stage[S any](m *Move, call func(S, *Move)) {
	order := m.ranked()
	latest := m.state.serial
	outerSelf := m.self
	outerSkipped := m.skipped
	m.skipped = 0
	for _, place := range order.slots[:order.count] {
		slot := int(place)
		r := &m.state.running[slot]
		switch processor, has := m.configs[slot].(S); {
		case !has || !r.Runs() || r.serial > latest:
		case (m.skipped | m.silenced).has(slot):
			r.Suppressed = true
		default:
			m.self = slot
			call(processor, m)
		}
	}
	m.self = outerSelf
	m.skipped = outerSkipped
}

// Prepare calls PrepareData on every processor that has it. An environment does that
// once it has set the move's Speed, Gravity and JumpMultiplier, and before it uses them.
func (m *Move) Prepare() { stage(m, DataPreparer.PrepareData) }

// Self returns the registration that is being called.
func (m *Move) Self() Registration { return m.state.running[m.self] }

// Registrations yields the registered processors in the order that they run, each with a pointer to its config.
func (m *Move) Registrations() iter.Seq2[Registration, any] {
	return func(yield func(Registration, any) bool) {
		order := m.ranked()
		for _, slot := range order.slots[:order.count] {
			if r := m.state.running[slot]; r.Runs() && !yield(r, m.configs[slot]) {
				return
			}
		}
	}
}

// SuppressType skips the pending processors of a type, for this stage. T is
// a pointer, such as *[Environment], or an interface; any stands for all of them.
func SuppressType[T any](m *Move) {
	for slot, config := range m.configs[:m.count] {
		if _, is := config.(T); is {
			m.skipped.add(slot)
		}
	}
}

// SuppressProcessor skips every pending registration of one processor, for this stage.
func (m *Move) SuppressProcessor(p Processor) {
	for slot := range m.count {
		if m.state.running[slot].Processor == p {
			m.skipped.add(slot)
		}
	}
}

// Suppress skips one registration, for this stage and the rest of the move.
func (m *Move) Suppress(r Registration) {
	for slot := range m.count {
		if m.state.running[slot].serial == r.serial {
			m.silenced.add(slot)
		}
	}
}
