package kcc

import (
	"slices"

	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
)

// AddModifier adds a processor to an entity's KCC, and reports whether it has it now. It has not if
// the entity has no KCC, if OnEnter answers false, or at a limit. Adding it twice changes nothing.
func AddModifier(f *world.Frame, e ecs.Entity, p Processor) (added bool) {
	withMove(f, e, func(m *Move) { added = m.AddModifier(p) })
	return added
}

// RemoveModifier takes a modifier from an entity's KCC, if it has it. The processor stays until its OnExit agrees.
func RemoveModifier(f *world.Frame, e ecs.Entity, p Processor) {
	withMove(f, e, func(m *Move) { m.RemoveModifier(p) })
}

// AddModifier is [AddModifier] for the KCC that is moving.
func (m *Move) AddModifier(p Processor) bool {
	if p == 0 {
		return false
	}
	listed := ecs.Listed(m.state.Modifiers[:])
	if !slices.Contains(listed, p) {
		if len(listed) == MaxListed {
			m.reachLimit("it has as many modifiers as it can")
			return false
		}
		m.state.Modifiers[len(listed)] = p
	}
	slot := m.find(Modifier, p, 0)
	if slot >= 0 && m.asking.has(slot) { // Its own OnEnter or OnExit is running, and decides.
		return false
	}
	if !m.enter(slot, Registration{Processor: p, Source: Modifier}) {
		m.unlist(p)
		return false
	}
	return true
}

// RemoveModifier is [RemoveModifier] for the KCC that is moving.
func (m *Move) RemoveModifier(p Processor) {
	m.unlist(p)
	if slot := m.find(Modifier, p, 0); slot >= 0 && m.state.running[slot].Status == Active {
		m.exit(slot)
	}
}

func (m *Move) unlist(p Processor) {
	// It zeroes the end.
	_ = slices.DeleteFunc(m.state.Modifiers[:], func(listed Processor) bool { return listed == p })
}

// find returns the slot of a registration that has not ended, or −1.
func (m *Move) find(source Source, p Processor, collider ecs.Entity) int {
	return slices.IndexFunc(m.state.running[:m.count], func(r Registration) bool {
		return r.Source == source && r.Processor == p && r.Collider == collider && r.Status != ended
	})
}

// add gives a registration a slot, and returns it or −1.
func (m *Move) add(r Registration) int {
	if m.count == MaxRegistrations {
		m.reachLimit("it has as many processors as it can")
		return -1
	}
	slot := m.count
	m.configs[slot], r.Priority = m.Frame.Processor(r.Processor)
	m.state.running[slot] = r
	m.count = slot + 1
	m.assignSerial(slot)
	return slot
}

// assignSerial makes a registration the latest.
func (m *Move) assignSerial(slot int) {
	m.state.serial++
	m.state.running[slot].serial = m.state.serial
	m.reordered = true
}

// enter registers a processor if it agrees, in the slot that it has, or in a new one for −1.
// One that was on its way out just stays.
func (m *Move) enter(slot int, wanted Registration) bool {
	wanted.Status = Entering
	if slot < 0 {
		slot = m.add(wanted)
		if slot < 0 {
			return false
		}
	}
	r := &m.state.running[slot]
	if r.Status == Entering {
		if !ask(m, slot, Enterer.OnEnter) {
			return false
		}
		m.assignSerial(slot)
	}
	r.Status = Active
	return true
}

func (m *Move) exit(slot int) {
	r := &m.state.running[slot]
	r.Status = Exiting
	if ask(m, slot, Exiter.OnExit) {
		r.Status = ended
	}
}

// ask puts a question to a processor. One that does not have the method agrees.
func ask[Q any](m *Move, slot int, question func(Q, *Move) bool) bool {
	processor, has := m.configs[slot].(Q)
	if !has {
		return true
	}
	outer := m.self
	m.self = slot
	m.asked.add(slot)
	m.asking.add(slot)
	agrees := question(processor, m)
	m.self = outer
	m.asking &^= 1 << slot
	return agrees
}

// syncLists registers what has been written into the component's lists, and ends what has been taken out.
func (m *Move) syncLists() {
	c := &m.state
	if c.settings != c.Processors {
		c.settings = c.Processors
		m.drop(func(r Registration) bool { return r.Source == Settings })
		for _, p := range ecs.Listed(c.settings[:]) {
			m.add(Registration{Processor: p, Source: Settings})
		}
	}
	wanted := c.Modifiers
	for slot := range m.count {
		if r := &c.running[slot]; r.Source == Modifier && r.Status == Active &&
			!slices.Contains(c.Modifiers[:], r.Processor) {
			m.exit(slot)
		}
	}
	for _, p := range ecs.Listed(wanted[:]) {
		if slices.Contains(c.Modifiers[:], p) {
			m.AddModifier(p)
		}
	}
}

// drop forgets some registrations. The rest change their slots, so it is for when no set of slots is in use.
func (m *Move) drop(which func(Registration) bool) {
	if slices.ContainsFunc(m.state.running[:m.count], which) {
		m.count = len(slices.DeleteFunc(m.state.running[:m.count], which))
		m.loadConfigs()
	}
}

func (m *Move) loadConfigs() {
	for slot := range m.count {
		r := &m.state.running[slot]
		m.configs[slot], r.Priority = m.Frame.Processor(r.Processor)
	}
	m.reordered = true
}

// updateCollisions ends the registrations that are over, and then begins the new ones.
// What was deferred is asked once in a move.
func (m *Move) updateCollisions() {
	for slot := range m.count {
		switch r := &m.state.running[slot]; {
		case r.Status == ended:
		case r.Source == Collision && slices.Contains(m.processorColliders, processorCollider{r.Collider, r.Processor}):
		case r.Source == Collision && r.Status == Entering:
			r.Status = ended
		case r.Source == Collision && r.Status == Active, r.Status == Exiting && !m.asked.has(slot):
			m.exit(slot)
		}
	}
	//nolint:intrange // OnEnter may move the capsule, and so change the list
	for i := 0; i < len(m.processorColliders); i++ {
		n := m.processorColliders[i]
		if slot := m.find(Collision, n.processor, n.collider); slot < 0 ||
			m.state.running[slot].Runs() || !m.asked.has(slot) {
			m.enter(slot, Registration{Processor: n.processor, Source: Collision, Collider: n.collider})
		}
	}
}

// storeRegistrations leaves them in the order that they run, without those that have ended.
func (m *Move) storeRegistrations() {
	kept := slices.DeleteFunc(m.state.running[:m.count], func(r Registration) bool { return r.Status == ended })
	slices.SortFunc(kept, func(a, b Registration) int { return runsBefore(&a, &b) })
}
