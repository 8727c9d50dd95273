package world

import (
	"fmt"
	"slices"
	"strings"

	"tumbledown/sim/action"
	"tumbledown/sim/ecs"
	"tumbledown/sim/nav"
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

	AlwaysOn bool // the systems config has no switch for it

	Run        func(*Frame) // nil for a system that only answers signals
	Stop       func(*Frame) // called when an edit switches it off, to stop what it keeps moving
	Actions    action.List  // the buttons and axes that it reads
	Components []ecs.Kind
	Sources    []ecs.Kind // those of them that make an entity a source: see [Frame.Switch]
	Passable   []ecs.Kind // those of them whose bodies never block the navmesh, as characters do not
	Configs    []ConfigKind
	Handlers   []Handler
	Checks     []Check // asked when a level loads and after every edit, which they can refuse
	Advice     []Check // asked only by the check command, of a level that loads

	// Arcs appends the flights that it would send an agent on. Paths take them as one-way links.
	Arcs func(*Frame, []nav.Arc) []nav.Arc

	// UnderTrack has it run also in a replay that this build cannot simulate, whose stored track gives the poses.
	// It is for a system that finds what the view needs and the track lacks, and makes and destroys nothing.
	UnderTrack bool
}

// Check is a rule that a component or config must keep, beyond the limits of its fields.
type Check struct {
	Kind ecs.Kind
	Test func(f *Frame, e ecs.Entity) error
}

// Game is a list of systems, in the order that they run, with all that they bring.
type Game struct {
	systems   []System
	switchOf  []int    // for each system, its place in the systems config, or noSwitch
	switchIDs []uint64 // for each switch, the id of its system
	switches  *ecs.Component[ecs.Switches]
	handlers  map[*signal][]Handler
	actions   action.List
	checks    []Check
	advice    []Check

	components     []ecs.Kind
	componentNames [origins]map[ecs.Kind]string
	authored       []ecs.Kind
	sources        []ecs.Kind
	passable       []ecs.Kind
	authoredNames  [origins][]string
	configKinds    []ecs.Kind
	presets        []Preset
	kindOrigins    map[ecs.Kind]Origin // of components and configs
}

const noSwitch = -1

// The signals around the physics' step.
var (
	// Stepping is raised just before the physics moves the bodies, when the tick's commands are done.
	Stepping = NewSignal[struct{}]()
	// Stepped is raised just after, before any other system has run.
	Stepped = NewSignal[struct{}]()
)

// Physics moves the bodies. It comes first in every game, and brings the components of this package.
var Physics = System{
	Name: "physics", Help: "Moves bodies, and finds their contacts.",
	UnderTrack: true,
	Run: func(f *Frame) {
		Stepping.Raise(f, struct{}{})
		settings := f.Settings()
		f.Physics.Step(physics.Settings{Gravity: settings.Gravity, Sleep: settings.Sleep})
		f.breakJoints()
		Stepped.Raise(f, struct{}{})
	},
	// A desync is named by the first that differs.
	Components: []ecs.Kind{Bodies, Colliders, Joints, Nodes, Shards, Wires, switching, blockers},
	Configs:    []ConfigKind{LevelSettings},
	Handlers:   append(wireHandlers, WiresChanged.Handle(switchMotors)),
	Checks:     []Check{{Colliders, checkCollider}, {Joints, checkJoints}},
}

// NewGame returns the game made of its own systems and those of other modules, whose names hide its own: see [Origin].
// It panics if files could not tell two systems, actions, components or configs apart by name, or if the systems have
// no order, which is the programmer's mistake.
func NewGame(builtIn []System, extensions ...System) *Game {
	g := &Game{handlers: map[*signal][]Handler{}, kindOrigins: map[ecs.Kind]Origin{}}
	systems := slices.Concat(builtIn, extensions)
	var definitions, actions []Definition
	for i, system := range systems {
		origin := BuiltIn
		if i >= len(builtIn) {
			origin = Extension
		}
		definitions = append(definitions, Definition{system.Name, origin})
		for _, a := range system.Actions {
			actions = append(actions, Definition{a.Name, origin})
		}
		g.gather(system, origin)
	}
	requireNames("system", definitions)
	g.schedule(systems, definitions)

	requireNames("action", actions)
	for i, name := range User.Names(actions) {
		g.actions[i].Name = name
	}
	g.nameComponents()
	requireNames("config", g.presetDefinitions())
	return g
}

// gather takes what a system brings.
func (g *Game) gather(system System, origin Origin) {
	g.actions = append(g.actions, system.Actions...)
	for _, kind := range system.Sources {
		g.checks = append(g.checks, checkOnlySource(kind))
	}
	g.checks = append(g.checks, system.Checks...)
	g.advice = append(g.advice, system.Advice...)
	g.passable = append(g.passable, system.Passable...)
	g.sources = append(g.sources, system.Sources...)
	for _, kind := range system.Components {
		g.setOrigin(kind, origin)
		g.components = append(g.components, kind)
		if ecs.Receives(kind) {
			g.checks = append(g.checks, checkWires(kind))
		}
	}
	for _, config := range system.Configs {
		kind, presets := config.definition()
		g.addConfigs(kind, presets, origin)
	}
}

func (g *Game) addConfigs(kind ecs.Kind, presets []Preset, origin Origin) {
	g.setOrigin(kind, origin)
	g.configKinds = append(g.configKinds, kind)
	g.presets = append(g.presets, presets...)
}

func (g *Game) setOrigin(kind ecs.Kind, origin Origin) {
	if _, listed := g.kindOrigins[kind]; listed {
		panic(fmt.Sprintf("world: %q is listed twice among the systems' Components and Configs", kind.Name()))
	}
	g.kindOrigins[kind] = origin
}

// schedule puts the systems and their handlers in order, and makes the config that switches them.
func (g *Game) schedule(systems []System, definitions []Definition) {
	names := User.Names(definitions)
	var switches []ecs.Field
	for place, index := range tickOrder(systems, definitions) {
		system := systems[index]
		system.Name = names[index]
		g.systems = append(g.systems, system)
		for _, handler := range system.Handlers {
			handler.system = place
			g.handlers[handler.signal] = append(g.handlers[handler.signal], handler)
		}
		if system.AlwaysOn {
			g.switchOf = append(g.switchOf, noSwitch)
			continue
		}
		g.switchOf = append(g.switchOf, len(switches))
		g.switchIDs = append(g.switchIDs, definitions[index].id())
		switches = append(switches, ecs.Field{Name: system.Name, Help: system.Help})
	}
	g.switches = ecs.NewSwitches("systems", "The systems, in the order that they run.", switches)
	g.addConfigs(g.switches, []Preset{{Name: g.switches.Name(), kind: g.switches}}, BuiltIn)
}

func (g *Game) nameComponents() {
	definitions := make([]Definition, len(g.components))
	for i, kind := range g.components {
		definitions[i] = g.definitionOf(kind)
		if kind.Authored() {
			g.authored = append(g.authored, kind)
		}
	}
	requireNames("component", definitions)
	for user := range origins {
		g.componentNames[user] = map[ecs.Kind]string{}
		for i, name := range user.Names(definitions) {
			g.componentNames[user][g.components[i]] = name
		}
		for _, kind := range g.authored {
			g.authoredNames[user] = append(g.authoredNames[user], g.NameFor(user, kind))
		}
	}
}

func (g *Game) definitionOf(kind ecs.Kind) Definition {
	return Definition{kind.Name(), g.kindOrigins[kind]}
}

func (g *Game) presetDefinitions() (definitions []Definition) {
	for _, preset := range g.presets {
		definitions = append(definitions, Definition{preset.Name, g.kindOrigins[preset.kind]})
	}
	return definitions
}

func requireNames(what string, definitions []Definition) {
	taken := map[uint64]bool{}
	for _, d := range definitions {
		name := strings.ToLower(d.Name)
		switch {
		case name == "" || strings.Contains(name, "."): // Paths are split at dots.
			panic(fmt.Sprintf("world: a %s needs a name with no dot in it, and has %q", what, name))
		case taken[d.id()]:
			panic(fmt.Sprintf("world: the game has a %s named %q already", what, name))
		}
		taken[d.id()] = true
	}
}

// Actions returns those of all its systems. Do not change the list.
func (g *Game) Actions() action.List { return g.actions }

// OriginOf returns who defined a type of component or config.
func (g *Game) OriginOf(kind ecs.Kind) Origin { return g.kindOrigins[kind] }

// NameOf returns what levels and commands call a component. That is its own name, unless another module's hides it.
func (g *Game) NameOf(kind ecs.Kind) string { return g.NameFor(User, kind) }

// NameFor is [Game.NameOf] for the content of any origin.
func (g *Game) NameFor(user Origin, kind ecs.Kind) string { return g.componentNames[user][kind] }

// Authored returns the components that levels and prefabs may give, and what those of an origin call them.
// Do not change the slices.
func (g *Game) Authored(user Origin) (kinds []ecs.Kind, names []string) {
	return g.authored, g.authoredNames[user]
}

// Links returns the keys of components that hold an entity's name, such as "lock.door".
func (g *Game) Links() (keys []string) {
	for _, kind := range g.components {
		for _, key := range kind.Links() {
			keys = append(keys, g.NameOf(kind)+strings.TrimPrefix(key, kind.Name()))
		}
	}
	return keys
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
	f.scratch.wasAwake = f.Physics.Awake(f.scratch.wasAwake[:0])
	f.updateWires()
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
	f.updateBlockers()
	if f.leaving != nil {
		f.changeLevel()
	}
	f.noteDisplaced()
	f.input = nil
	return refused
}

func (f *Frame) systemOn(index int) bool { return f.library.game.isOn(f.switches(), index) }

func (f *Frame) switches() *ecs.Switches {
	return f.library.game.switches.Get(f.configs, f.library.systems)
}

func (g *Game) isOn(switches *ecs.Switches, system int) bool {
	return g.switchOf[system] == noSwitch || switches.On(g.switchOf[system])
}
