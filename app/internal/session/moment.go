package session

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/attack"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Moment is some seconds of a climb that are worth seeing again. It never changes.
type Moment struct {
	Start  *world.Frame
	Inputs []world.Input // that follow it
	Crag   string        // its title

	Peak    world.Tick
	Subject ecs.Entity // to watch
	Place   geom.Vec3  // where that is at the peak
	Rest    geom.Vec3  // and at the end
	Player  int        // whose doing it is, or −1
	Caption string     // follows that player's name, if there is one

	worth float32
}

// A moment starts from a copy of a frame, which is made once in keyEvery ticks.
const (
	keyEvery = 90
	keys     = 5
	leadIn   = 150 // ticks before the peak, at least
	leadOut  = 130 // and after it
)

// moments picks the best of a climb while that is played. It holds six frames and some seconds of input, however
// long the climb is.
type moments struct {
	best, pending *Moment
	keys          []*world.Frame // the oldest first
	inputs        []world.Input  // since the oldest
	throws        []throw        // of the last few seconds
	knockdowns    []world.Event  // likewise
	timeLeft      float32        // a tick ago
}

// throw is a player's letting go of a thing, or kick at it.
type throw struct {
	world.Event
	player int
}

// add takes a verified frame of a crag, and the input that made it, which is nil after [moments.forgetRecent].
func (m *moments) add(f *world.Frame, input *world.Input, status *climb.Report) {
	if len(m.keys) > 0 && m.keys[0].Entered() != f.Entered() {
		m.forgetRecent()
	}
	if len(m.keys) > 0 {
		m.inputs = append(m.inputs, world.Input{Players: input.Players, Commands: slices.Clone(input.Commands)})
	}
	if status.Result == climb.Open || status.InPhase == 0 {
		m.watch(f, status)
	}
	if m.pending != nil && f.Stores().Alive(m.pending.Subject) {
		m.pending.Rest = ragdoll.Center(f, m.pending.Subject)
	}
	if m.pending != nil && f.Tick >= m.pending.Peak+leadOut {
		m.finish()
	}
	if len(m.keys) == 0 || f.Tick >= m.keys[len(m.keys)-1].Tick+keyEvery {
		m.addKey(f)
	}
	m.timeLeft = status.TimeLeft
}

func (m *moments) addKey(f *world.Frame) {
	if len(m.keys) < keys {
		m.keys = append(m.keys, f.Clone())
		return
	}
	oldest := m.keys[0]
	oldest.CopyFrom(f)
	m.keys = append(slices.Delete(m.keys, 0, 1), oldest)
	m.inputs = slices.Delete(m.inputs, 0, keyEvery)
}

// forgetRecent is for a frame that does not follow from the last. A moment that is under way ends there.
func (m *moments) forgetRecent() {
	m.finish()
	*m = moments{best: m.best}
}

func (m *moments) finish() {
	moment := m.pending
	m.pending = nil
	if moment == nil || len(m.inputs) == 0 {
		return
	}
	first := 0
	for first+1 < len(m.keys) && m.keys[first+1].Tick <= moment.Peak-leadIn {
		first++
	}
	moment.Start = m.keys[first].Clone()
	moment.Inputs = slices.Clone(m.inputs[first*keyEvery:])
	m.best = moment
}

func (m *moments) watch(f *world.Frame, status *climb.Report) {
	const flight, together = 240, 90 // ticks
	m.throws = slices.DeleteFunc(m.throws, func(s throw) bool { return f.Tick > s.Tick+flight })
	m.knockdowns = slices.DeleteFunc(m.knockdowns, func(e world.Event) bool { return f.Tick > e.Tick+together })
	for _, event := range f.Events() {
		moment := Moment{Crag: status.Title, Peak: f.Tick, Subject: event.Entity, Place: event.Position, Player: -1}
		switch event.Kind {
		case grab.Dropped, attack.Hit:
			m.throws = append(m.throws, throw{event, numberOf(f, event.Entity)})
		case climb.Landed:
			m.rateLanding(&moment, f, event.Speed)
		case climb.Rescued:
			moment.Player = numberOf(f, event.Other)
			moment.rate(60, "fishes a friend out of the bucket")
		case climb.LiftRose:
			m.rateLift(&moment, f)
		case climb.ClimbEnded:
			if status.Result == climb.LiftFell {
				moment.rate(9, "The lift leaves, the wrong way")
			}
		case ragdoll.Changed:
			if event.Active.Value && !status.InBucket(f, event.Entity) {
				m.knockdowns = append(m.knockdowns, event)
				m.rateKnockdown(&moment, f)
			}
		}
		if moment.worth > max(m.best.value(), m.pending.value()) {
			moment.Rest = moment.Place
			m.pending = new(moment)
		}
	}
}

func (m *Moment) rate(worth float32, caption string) {
	m.worth = worth
	m.Caption = caption
}

func (m *Moment) value() float32 {
	if m == nil {
		return 0
	}
	return m.worth
}

// rateLanding likes what goes into the bucket to be alive, heavy, and from far away.
func (m *moments) rateLanding(moment *Moment, f *world.Frame, mass float32) {
	const far = 5 // m
	var way float32
	for _, s := range m.throws {
		if s.Other == moment.Subject {
			moment.Player = s.player
			way = s.Position.Sub(moment.Place).Flat().Length()
		}
	}
	worth, thing := 10+mass/10, describe(f, moment.Subject)
	if monster.Monsters.Has(f, moment.Subject) {
		worth += 30
	}
	switch {
	case moment.Player < 0:
		moment.rate(worth, "Into the bucket goes "+thing)
	case way < far:
		moment.rate(worth+2*way, fmt.Sprintf("tips %s into the bucket", thing))
	default:
		moment.rate(worth+5*way, fmt.Sprintf("sinks %s from %.0f m", thing, way))
	}
}

func (m *moments) rateLift(moment *Moment, f *world.Frame) {
	const narrow = 20 // s
	moment.Player = numberOf(f, moment.Subject)
	moment.rate(8, "kicks the brake")
	if m.timeLeft > 0 && m.timeLeft < narrow {
		moment.rate(130-4*m.timeLeft, fmt.Sprintf("kicks the brake with %.0f s to spare", max(m.timeLeft, 1)))
	}
}

func (m *moments) rateKnockdown(moment *Moment, f *world.Frame) {
	const near = 6 // m
	var down []ecs.Entity
	for _, event := range m.knockdowns {
		if event.Position.Distance(moment.Place) < near && !slices.Contains(down, event.Entity) {
			down = append(down, event.Entity)
		}
	}
	switch number := numberOf(f, moment.Subject); {
	case len(down) > 2:
		moment.rate(20*float32(len(down)), fmt.Sprint("A pile-up of ", len(down)))
	case number >= 0:
		moment.Player = number
		moment.rate(12*float32(len(down)), "takes a lie-down")
	default:
		moment.rate(11*float32(len(down)), "Down goes "+describe(f, moment.Subject))
	}
}

// numberOf returns that of an avatar's player, and −1 for anything else.
func numberOf(f *world.Frame, e ecs.Entity) int {
	if !player.IsPlayer(f, e) {
		return -1
	}
	return player.Players.Get(f, e).Number()
}

// describe returns words such as "an ogre".
func describe(f *world.Frame, e ecs.Entity) string {
	name := strings.TrimRight(f.Name(e), "0123456789")
	if node := world.Nodes.Get(f, e); node != nil && node.Prefab != 0 {
		name = path.Base(f.Library().String(world.Text(node.Prefab)))
		name = strings.TrimPrefix(strings.TrimSuffix(name, path.Ext(name)), world.BuiltIn.Qualify(""))
	}
	name = strings.ReplaceAll(name, "_", " ")
	if strings.IndexAny(name, "aeiou") == 0 {
		return "an " + name
	}
	return "a " + name
}
