package wiring

import (
	"errors"
	"slices"

	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
)

// Sources is a list of them, which ends at the first zero.
type Sources [16]ecs.Entity

func (s *Sources) list() []ecs.Entity { return ecs.Listed(s[:]) }

// Mode is what a logic makes of its condition.
type Mode uint8

// The modes.
const (
	Follow Mode = iota // it is on while that holds
	Latch              // once on, it stays on
	Toggle             // it changes each time that comes to hold
)

// Words returns what files call them.
func (Mode) Words() []string { return []string{"follow", "latch", "toggle"} }

// Logic is a source that is made of others, and of time.
type Logic struct {
	All   Sources `wire:"yes" help:"Up to 16 sources, all of which must be on."`
	Any   Sources `wire:"yes" help:"Up to 16 sources, one of which must be on."`
	None  Sources `wire:"yes" help:"Up to 16 sources, all of which must be off."`
	Delay float32 `valid:"0 up" range:"0 to 10" unit:"s" help:"How long its condition must be met before it comes on."`
	Hold  float32 `valid:"0 up" range:"0 to 10" unit:"s" help:"How long it stays on after its condition ends."`
	Mode  Mode    `help:"With follow it is on while its condition is met, with latch it stays on, and with toggle it flips each time that the condition becomes met."`

	on     bool       `help:"Whether it is on."`
	met    bool       `help:"Its sources are as its lists ask."`
	wanted bool       `help:"The state that it takes after the delay or the hold."`
	waited world.Tick `unit:"ticks" help:"How much of the delay or the hold has passed."`
}

var (
	// Logics is the component for a [Logic].
	Logics      = ecs.NewComponent[Logic]("logic", "A source that combines other sources, with a delay or a memory.")
	awakeLogics = world.NewWorklist(Logics)
)

// LogicSystem works out each logic whose sources have changed, or whose time is running.
var LogicSystem = world.System{
	Name: "logic", Help: "Combines sources.",
	UnderTrack: true,
	Run:        runLogic,
	Components: []ecs.Kind{Logics, awakeLogics.Marks},
	Sources:    []ecs.Kind{Logics},
	Handlers:   awakeLogics.Handlers(),
	Advice:     []world.Check{{Kind: Logics, Test: adviseLogic}},
}

func runLogic(f *world.Frame) {
	for e, logic := range awakeLogics.All(f) {
		logic.step(logic.holds(f.On) && !slices.ContainsFunc(logic.None.list(), f.On))
		f.Switch(e, logic.on)
		if logic.on == logic.wanted {
			awakeLogics.Rest(f, e)
		}
	}
}

// holds reports whether the lists "all" and "any" are met.
func (l *Logic) holds(on func(ecs.Entity) bool) bool {
	off := func(source ecs.Entity) bool { return !on(source) }
	return !slices.ContainsFunc(l.All.list(), off) && (l.Any[0] == 0 || slices.ContainsFunc(l.Any.list(), on))
}

func (l *Logic) step(met bool) {
	switch l.Mode {
	case Follow:
		l.wanted = met
	case Latch:
		l.wanted = met || l.on
	case Toggle:
		l.wanted = l.wanted != (met && !l.met)
	}
	l.met = met
	wait := l.Hold
	if l.wanted {
		wait = l.Delay
	}
	l.waited++
	if l.on == l.wanted || l.waited > world.Ticks(wait) {
		l.on = l.wanted
		l.waited = 0
	}
}

func adviseLogic(f *world.Frame, e ecs.Entity) error {
	logic := Logics.Get(f, e)
	if logic.All[0] == 0 && logic.Any[0] == 0 && logic.None[0] == 0 && logic.Delay == 0 {
		return errors.New(`nothing can turn it on: name a source in "all", "any" or "none"`)
	}
	if slices.ContainsFunc(logic.All.list(), func(s ecs.Entity) bool { return slices.Contains(logic.None.list(), s) }) {
		return errors.New(`nothing can turn it on: a source is in both "all" and "none"`)
	}
	if search := (loopSearch{f: f}); !search.canComeOn(e) {
		return errors.New("nothing can turn it on: it waits for a loop of logic that nothing starts")
	}
	return nil
}

// loopSearch is a search for what could turn a logic on.
type loopSearch struct {
	f     *world.Frame
	path  []ecs.Entity
	steps int
}

func (s *loopSearch) canComeOn(e ecs.Entity) bool {
	const patience = 64 // After so many steps it gives the benefit of the doubt.
	logic := Logics.Get(s.f, e)
	s.steps++
	if logic == nil || s.steps > patience {
		return true
	}
	if slices.Contains(s.path, e) {
		return false
	}
	s.path = append(s.path, e)
	can := logic.holds(s.canComeOn)
	s.path = s.path[:len(s.path)-1]
	return can
}
