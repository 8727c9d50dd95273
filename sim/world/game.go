package world

import (
	"fmt"
	"slices"
	"strings"

	"tumbledown/sim/action"
	"tumbledown/sim/ecs"
	"tumbledown/sim/physics"
)

// Version counts the changes to what the simulation computes. Builds of one version give the same checksums.
const Version = 2

// System is one step of the tick, with all that it brings to the game.
type System struct {
	Name, Help string // as the systems config shows them

	// After and Before name a system that this one runs just after, or just before. With both, it runs between the
	// two. With neither, it keeps its place in the list, where another module's systems follow the game's own.
	After, Before string

	Run        func(*Frame) // nil for a system that only answers signals
	Stop       func(*Frame) // called when an edit switches it off, to stop what it keeps moving
	Actions    action.List  // the buttons and axes that it reads
	Components []ecs.Kind
	Configs    []ConfigKind
	Handlers   []Handler
	Checks     []Check // asked when a level loads and after every edit, which they can refuse
	Advice     []Check // asked only by the check command, of a level that loads
}

// Check is a rule that a component or config must keep, beyond the limits of its fields.
type Check struct {
	Kind ecs.Kind
	Test func(f *Frame, e ecs.Entity) error
}

// Game is a list of systems, in the order that they run.
type Game struct {
	systems     []System
	actions     action.List
	switches    *ecs.Component[ecs.Switches]
	components  []ecs.Kind
	configKinds []ecs.Kind
	presets     []Preset
	handlers    map[*signal][]Handler
	checks      []Check
	advice      []Check
}

// Stepping is raised just before the physics moves the bodies, when the tick's commands are done.
var Stepping = NewSignal[struct{}]()

// Physics moves the bodies. It comes first in every game, and brings the components of this package.
var Physics = System{
	Name: "physics", Help: "Moves bodies, and finds their contacts.",
	Run: func(f *Frame) {
		Stepping.Raise(f, struct{}{})
		settings := f.Settings()
		f.Physics.Step(physics.Settings{Gravity: settings.Gravity, Sleep: settings.Sleep})
	},
	Components: []ecs.Kind{Bodies, Colliders, Joints, Nodes}, // A desync is named by the first that differs.
	Configs:    []ConfigKind{LevelSettings},
	Checks:     []Check{{Colliders, checkCollider}, {Joints, checkJoints}},
}

// NewGame returns the game made of its own systems and those of other modules. It panics if files could not tell
// two systems, components or configs apart by name, or if the systems have no order, which is the programmer's mistake.
func NewGame(builtIn []System, extensions ...System) *Game {
	g := &Game{handlers: map[*signal][]Handler{}}
	systems := slices.Concat(builtIn, extensions)
	requireNames("system", systems, func(s System) string { return s.Name })
	definitions := make([]Definition, len(systems))
	for i, system := range systems {
		definitions[i] = Definition{system.Name, BuiltIn}
		if i >= len(builtIn) {
			definitions[i].Origin = Extension
		}
	}
	for _, index := range tickOrder(systems, definitions) {
		g.systems = append(g.systems, systems[index])
	}
	var switches []ecs.Field
	for index, system := range g.systems {
		switches = append(switches, ecs.Field{Name: system.Name, Help: system.Help})
		g.actions = append(g.actions, system.Actions...)
		g.components = append(g.components, system.Components...)
		g.checks = append(g.checks, system.Checks...)
		g.advice = append(g.advice, system.Advice...)
		for _, config := range system.Configs {
			kind, presets := config.definition()
			g.configKinds = append(g.configKinds, kind)
			g.presets = append(g.presets, presets...)
		}
		for _, handler := range system.Handlers {
			handler.system = index
			g.handlers[handler.signal] = append(g.handlers[handler.signal], handler)
		}
	}
	g.switches = ecs.NewSwitches("systems", "The systems, in the order that they run.", switches)
	g.configKinds = append(g.configKinds, g.switches)
	g.presets = append(g.presets, Preset{Name: "systems", kind: g.switches})
	requireNames("action", g.actions, func(a action.Action) string { return a.Name })
	requireNames("component", g.components, ecs.Kind.Name)
	requireNames("config", g.presets, func(p Preset) string { return p.Name })
	return g
}

// Actions returns those of all its systems. Do not change the list.
func (g *Game) Actions() action.List { return g.actions }

// Links returns the keys of components that hold an entity's name, such as "lock.door".
func (g *Game) Links() (keys []string) {
	for _, kind := range g.components {
		keys = append(keys, kind.Links()...)
	}
	return keys
}

func requireNames[T any](what string, items []T, nameOf func(T) string) {
	taken := map[string]bool{}
	for _, item := range items {
		name := strings.ToLower(nameOf(item))
		switch {
		case name == "" || strings.Contains(name, "."): // Paths are split at dots.
			panic(fmt.Sprintf("world: a %s needs a name with no dot in it, and has %q", what, name))
		case taken[name]:
			panic(fmt.Sprintf("world: the game has a %s named %q already", what, name))
		}
		taken[name] = true
	}
}

// Step turns f into the next frame: the tick's commands first, and then every system that is on.
// It returns the commands that it refused, which changed nothing.
func (f *Frame) Step(input *Input) (refused []Refusal) {
	return f.StepThrough(input, func(f *Frame, system *System) { system.Run(f) })
}

// StepThrough is [Frame.Step] for a tool that times the systems, or leaves some out: it is run that runs each.
func (f *Frame) StepThrough(input *Input, run func(*Frame, *System)) (refused []Refusal) {
	f.Tick++
	f.events = f.events[:0]
	f.placed = f.placed[:0]
	f.altered = f.altered[:0]
	f.input = input
	for index, command := range input.Commands {
		if err := f.Apply(command); err != nil {
			refused = append(refused, Refusal{index, err})
		}
	}
	for index := range f.library.game.systems {
		if system := &f.library.game.systems[index]; system.Run != nil && f.systemOn(index) {
			run(f, system)
		}
	}
	f.noteDisplaced()
	f.input = nil
	return refused
}

func (f *Frame) systemOn(index int) bool {
	return f.library.game.switches.Get(f.configs, f.library.systems).On(index)
}
