package kcc_test

import (
	"cmp"
	"fmt"
	"slices"

	"tumbledown/sim/geom"
	"tumbledown/sim/kcc"
)

// The puppets are processors whose every choice comes from a plot.
// Even ones are of one Go type, and odd ones of another.
const puppets = 6

// call is a method of one registration of a puppet.
type call struct {
	method string
	puppet int
	source kcc.Source
	zone   string
}

type deedKind int

const (
	suppressType deedKind = iota
	suppressPuppet
	suppressRegistration
	addModifier
	removeModifier
	prepare
	deedKinds
)

// deed is what a puppet does in a stage. A kind from deedKinds up is nothing.
type deed struct {
	kind   deedKind
	target int
}

// plot hands out choices in turn, so two casts that have made the same calls get the same ones.
type plot struct {
	random geom.Random
	calls  []call
}

func (p *plot) agrees(c call) bool {
	p.calls = append(p.calls, c)
	return p.random.Below(3) > 0
}

func (p *plot) deed(c call) deed {
	p.calls = append(p.calls, c)
	d := deed{deedKind(p.random.Below(3 * int(deedKinds))), p.random.Below(puppets)}
	if d.kind == prepare && c.method != "BeforeMove" {
		d.kind = deedKinds
	}
	return d
}

// model is the rules of processors, written as plainly as they can be.
type model struct {
	plot
	priorities [puppets]int
	stays      []*stay         // in the order of their registration
	refused    map[string]bool // the zones whose OnEnter has answered false in this tick
}

type stay struct {
	call
	leaving, asked, silenced bool
}

func (s *stay) calling(method string) call { return call{method, s.puppet, s.source, s.zone} }

func (m *model) ordered() []*stay {
	return slices.SortedStableFunc(slices.Values(m.stays), func(a, b *stay) int {
		return cmp.Or(m.priorities[b.puppet]-m.priorities[a.puppet], int(a.source)-int(b.source))
	})
}

func (m *model) find(who call) *stay {
	if i := slices.IndexFunc(m.stays, func(s *stay) bool { return s.call == who }); i >= 0 {
		return m.stays[i]
	}
	return nil
}

func (m *model) enter(who call) bool {
	s := m.find(who)
	if s == nil {
		s = (&stay{call: who})
		if !m.agrees(s.calling("OnEnter")) {
			return false
		}
		m.stays = append(m.stays, s)
	}
	s.leaving = false
	return true
}

func (m *model) exit(s *stay) {
	s.leaving = true
	s.asked = true
	if m.agrees(s.calling("OnExit")) {
		m.stays = slices.DeleteFunc(m.stays, func(other *stay) bool { return other == s })
	}
}

func (m *model) modify(d deed) {
	who := call{puppet: d.target, source: kcc.Modifier}
	if s := m.find(who); d.kind == addModifier {
		m.enter(who)
	} else if d.kind == removeModifier && s != nil && !s.leaving {
		m.exit(s)
	}
}

func (m *model) stage(method string) {
	var skipped [puppets]bool
	for _, s := range m.ordered() {
		if !slices.Contains(m.stays, s) || skipped[s.puppet] || s.silenced {
			continue
		}
		switch d := m.deed(s.calling(method)); d.kind {
		case suppressType:
			for puppet := d.target % 2; puppet < puppets; puppet += 2 {
				skipped[puppet] = true
			}
		case suppressPuppet:
			skipped[d.target] = true
		case suppressRegistration:
			m.ordered()[d.target%len(m.stays)].silenced = true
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
	for _, s := range m.stays {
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

func puppetName(puppet int) string { return fmt.Sprint("puppet", puppet) }
