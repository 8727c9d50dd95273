package kcc_test

import (
	"cmp"
	"fmt"
	"slices"

	"tumbledown/sim/geom"
	"tumbledown/sim/kcc"
)

// The fakes are processors whose every choice comes from a script.
// Even ones are of one Go type, and odd ones of another.
const fakes = 6

// call is a method of one registration of a fake.
type call struct {
	method string
	fake   int
	source kcc.Source
	zone   string
}

type choiceKind int

const (
	suppressType choiceKind = iota
	suppressFake
	suppressRegistration
	addModifier
	removeModifier
	prepare
	choiceKinds
)

// choice is what a fake does in a stage. A kind from choiceKinds up is nothing.
type choice struct {
	kind   choiceKind
	target int
}

// script gives choices in turn, so two sets of fakes that have made the same calls get the same ones.
type script struct {
	random geom.Random
	calls  []call
}

func (p *script) agrees(c call) bool {
	p.calls = append(p.calls, c)
	return p.random.Below(3) > 0
}

func (p *script) choice(c call) choice {
	p.calls = append(p.calls, c)
	d := choice{choiceKind(p.random.Below(3 * int(choiceKinds))), p.random.Below(fakes)}
	if d.kind == prepare && c.method != "BeforeMove" {
		d.kind = choiceKinds
	}
	return d
}

// model is the rules of processors, written as plainly as they can be.
type model struct {
	script
	priorities [fakes]int
	registered []*registration // in the order of their registration
	refused    map[string]bool // the zones whose OnEnter has answered false in this tick
}

type registration struct {
	call
	leaving, asked, silenced bool
}

func (s *registration) calling(method string) call { return call{method, s.fake, s.source, s.zone} }

func (m *model) ordered() []*registration {
	return slices.SortedStableFunc(slices.Values(m.registered), func(a, b *registration) int {
		return cmp.Or(m.priorities[b.fake]-m.priorities[a.fake], int(a.source)-int(b.source))
	})
}

func (m *model) find(who call) *registration {
	if i := slices.IndexFunc(m.registered, func(s *registration) bool { return s.call == who }); i >= 0 {
		return m.registered[i]
	}
	return nil
}

func (m *model) enter(who call) bool {
	s := m.find(who)
	if s == nil {
		s = (&registration{call: who})
		if !m.agrees(s.calling("OnEnter")) {
			return false
		}
		m.registered = append(m.registered, s)
	}
	s.leaving = false
	return true
}

func (m *model) exit(s *registration) {
	s.leaving = true
	s.asked = true
	if m.agrees(s.calling("OnExit")) {
		m.registered = slices.DeleteFunc(m.registered, func(other *registration) bool { return other == s })
	}
}

func (m *model) modify(d choice) {
	who := call{fake: d.target, source: kcc.Modifier}
	if s := m.find(who); d.kind == addModifier {
		m.enter(who)
	} else if d.kind == removeModifier && s != nil && !s.leaving {
		m.exit(s)
	}
}

func (m *model) stage(method string) {
	var skipped [fakes]bool
	for _, s := range m.ordered() {
		if !slices.Contains(m.registered, s) || skipped[s.fake] || s.silenced {
			continue
		}
		switch d := m.choice(s.calling(method)); d.kind {
		case suppressType:
			for fake := d.target % 2; fake < fakes; fake += 2 {
				skipped[fake] = true
			}
		case suppressFake:
			skipped[d.target] = true
		case suppressRegistration:
			m.ordered()[d.target%len(m.registered)].silenced = true
		case prepare:
			m.stage("PrepareData")
		default:
			m.modify(d)
		}
	}
}

// move is one tick among some zones.
func (m *model) move(steps int, touched []call) {
	m.refused = map[string]bool{}
	for _, s := range m.registered {
		s.asked = false
		s.silenced = false
	}
	m.stage("BeforeMove")
	for range steps {
		m.stage("AfterMoveStep")
		for _, s := range m.ordered() {
			if !slices.Contains(touched, s.call) && (s.leaving && !s.asked || !s.leaving && s.source == kcc.Collision) {
				m.exit(s)
			}
		}
		for _, who := range touched {
			m.refused[who.zone] = m.refused[who.zone] || !m.enter(who)
		}
	}
	m.stage("AfterMove")
}

func fakeName(fake int) string { return fmt.Sprint("fake", fake) }
