package kcc_test

import (
	"fmt"
	"slices"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/kcc"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

// onStage is the script of the fakes that the real controller runs.
var onStage script

type fake[Type any] struct{ Priority, Number int32 }

type (
	even = fake[int8]
	odd  = fake[int16]
)

var fakery = world.System{
	Name: "fakery", Configs: []world.ConfigKind{
		kcc.NewProcessor[even]("even", "."), kcc.NewProcessor[odd]("odd", "."),
	},
}

func (p *fake[T]) call(m *kcc.Move, method string) call {
	return call{method, int(p.Number), m.Self().Source, m.Frame.Name(m.Self().Collider)}
}

func (p *fake[T]) OnEnter(m *kcc.Move) bool  { return onStage.agrees(p.call(m, "OnEnter")) }
func (p *fake[T]) OnExit(m *kcc.Move) bool   { return onStage.agrees(p.call(m, "OnExit")) }
func (p *fake[T]) BeforeMove(m *kcc.Move)    { perform(m, p.call(m, "BeforeMove")) }
func (p *fake[T]) PrepareData(m *kcc.Move)   { perform(m, p.call(m, "PrepareData")) }
func (p *fake[T]) AfterMoveStep(m *kcc.Move) { perform(m, p.call(m, "AfterMoveStep")) }
func (p *fake[T]) AfterMove(m *kcc.Move)     { perform(m, p.call(m, "AfterMove")) }

func processor(f *world.Frame, name string) kcc.Processor {
	p, err := f.Library().Processor(name)
	if err != nil {
		panic(err)
	}
	return p
}

func perform(m *kcc.Move, c call) {
	switch d := onStage.choice(c); {
	case d.kind == suppressType && d.target%2 == 0:
		kcc.SuppressType[*even](m)
	case d.kind == suppressType:
		kcc.SuppressType[*odd](m)
	case d.kind == suppressFake:
		m.SuppressProcessor(processor(m.Frame, fakeName(d.target)))
	case d.kind == suppressRegistration:
		var all []kcc.Registration
		for r := range m.Registrations() {
			all = append(all, r)
		}
		m.Suppress(all[d.target%len(all)])
	case d.kind == prepare:
		m.Prepare()
	default:
		modify(m.Frame, d)
	}
}

func modify(f *world.Frame, d choice) {
	switch e, p := f.Find(me), processor(f, fakeName(d.target)); d.kind {
	case addModifier:
		kcc.AddModifier(f, e, p)
	case removeModifier:
		kcc.RemoveModifier(f, e, p)
	}
}

// cast makes a random level of fakes, and its model. Zone n reaches along X from 10n to 10n + 25.
func cast(t *testing.T, random *geom.Random) (f *world.Frame, m *model, zones []call) {
	t.Helper()
	g, m := void(t).Extend(fakery).Player(0, at(0, 0)), &model{}
	for n := range fakes {
		m.priorities[n] = random.Below(3) - 1
		g.Config(fakeName(n),
			fmt.Sprintf(`"base": %q, "number": %d, "priority": %d`, []string{"even", "odd"}[n%2], n, m.priorities[n]))
	}
	for n := range 4 {
		zones = append(zones, call{fake: random.Below(fakes), source: kcc.Collision, zone: fmt.Sprint("zone", n)})
		zone(g, zones[n].zone, fakeName(zones[n].fake), at(10*float32(n)+12.5, 0), geom.V(25, 20, 20))
	}
	list := ""
	for range 1 + random.Below(3) {
		m.registered = append(m.registered, &registration{call: call{fake: random.Below(fakes)}})
		list += fmt.Sprintf("%q,", fakeName(m.registered[len(m.registered)-1].fake))
	}
	if err := g.Frame().Apply(world.Command{Kind: world.Set, Path: me + ".kcc.processors",
		Value: "[" + list + "]"}); err != nil {
		t.Fatal(err)
	}
	return g.Frame(), m, zones
}

func TestEveryCallIsTheOneThatTheModelMakes(t *testing.T) {
	seen := map[call]bool{}
	for seed := range geom.Random(100) {
		random := seed
		f, m, zones := cast(t, &random)
		m.script = script{random: random}
		onStage = script{random: random}
		for x := float32(2); f.Tick < 80; {
			if random.Below(4) == 0 {
				x = 5*float32(random.Below(14)) - 7.5
			}
			steps := 1 + random.Below(3) // A step is at most 0.21 m.
			f.Step(&world.Input{Commands: []world.Command{
				{Kind: world.Set, Path: me + ".position", Value: simtest.JSON(at(x, 0))},
				{
					Kind: world.Set, Path: me + ".body.velocity",
					Value: simtest.JSON(at(0, (float32(steps)-0.5)*0.21/world.Dt)),
				},
			}})
			m.move(steps, slices.DeleteFunc(slices.Clone(zones), func(z call) bool {
				return geom.Abs(x-f.Pose(f.Find(z.zone)).Position.X) > 12.5
			}))
			between := choice{addModifier + choiceKind(random.Below(2)), random.Below(fakes)}
			modify(f, between)
			m.modify(between)
			if !slices.Equal(onStage.calls, m.calls) {
				t.Fatalf("seed %d, tick %d: the calls are\n%v, want\n%v", seed, f.Tick, onStage.calls, m.calls)
			}
			for _, c := range m.calls {
				seen[call{method: c.method, source: c.source}] = true
			}
			m.calls = nil
			onStage.calls = nil
		}
	}
	if want := 4*3 + 2*2; len(seen) != want { // four stages from three sources, and two questions from two
		t.Errorf("the plots made only these calls: %v", seen)
	}
}

func TestAProcessorJoinsFromSolidsAndTriggersThatStandOrMove(t *testing.T) {
	for _, keys := range []string{
		`}`, `, "trigger": true}`, `}, "body": {"kinematic": true}`,
		`, "trigger": true}, "body": {"kinematic": true}`, `}, "body": {"mass": 900}`,
	} {
		t.Run(keys, func(t *testing.T) {
			g := arena(t).Player(0, at(0, 0))
			g.Entry(`{"position": [0, 1, -3],
				"components": {"collider": {"size": [2, 2, 2], "processor": "slowdown"%s}}`, keys)
			g.Move(0, 0, 1)
			g.Wait(0.6)
			wantRunning(t, g, "step_up ground_snap environment slowdown")
			g.Move(0, 0, -1)
			g.Wait(1)
			wantRunning(t, g, "step_up ground_snap environment")
		})
	}
}

func TestOnlyThePartOfABodyThatNamesAProcessorGivesIt(t *testing.T) {
	g := arena(t).Player(0,
		at(0, 0)).Entry(`{"prefab": "water_zone", "position": [0, 0, -6], "components": {"body": {"kinematic": true}}}`)
	g.Move(0, 0, 1)
	g.Until("it is on the outer step", 1, func() bool { return g.Position(me).Y > 0.4 })
	wantRunning(t, g, "step_up ground_snap environment")
	g.Wait(1)
	wantRunning(t, g, "step_up ground_snap water environment")
}

func TestAnEditAddsAndRemovesAModifier(t *testing.T) {
	g := arena(t).Player(0, at(0, 0))
	g.Move(0, 0, 1)
	g.Set(me+".kcc.modifiers", `["slowdown", "MUD"]`)
	g.Wait(0.5)
	wantRunning(t, g, "step_up ground_snap mud environment slowdown")
	g.WantNear("the speed", g.Velocity(me).Length(), 2.5/2, 0.01)
	g.Set(me+".kcc.modifiers", `["slowdown"]`)
	g.Wait(0.5)
	wantRunning(t, g, "step_up ground_snap environment slowdown")
	g.WantNear("the speed", g.Velocity(me).Length(), 6.0/2, 0.01)
}

func TestANewPriorityTakesEffectAtOnce(t *testing.T) {
	g := arena(t).Player(0, at(0, 0))
	g.Step(1)
	g.Set("config.environment.priority", "250")
	wantRunning(t, g, "step_up environment ground_snap")
}

// rogue is a processor with a mistake in it.
type rogue struct{ Priority int32 }

var mistake func(m *kcc.Move)

func (*rogue) OnEnter(m *kcc.Move) bool  { mistake(m); return true }
func (*rogue) BeforeMove(m *kcc.Move)    { mistake(m) }
func (*rogue) AfterMoveStep(m *kcc.Move) { mistake(m) }

var roguery = world.System{Name: "roguery", Configs: []world.ConfigKind{kcc.NewProcessor[rogue]("rogue", ".")}}

func TestAProcessorsMistakeHarmsNoOtherCharacter(t *testing.T) {
	var zero float32
	nan := geom.Up(zero / zero)
	for name, wrong := range map[string]func(m *kcc.Move){
		"a velocity that is no number": func(m *kcc.Move) {
			m.Kinematic = nan
			m.Dynamic = nan
		},
		"a way that is no number": func(m *kcc.Move) { m.Shift(nan); m.Teleport(nan); m.Probe(nan, nan) },
		"a huge velocity":         func(m *kcc.Move) { m.Dynamic = geom.Up(-1e15) },
		"adding itself":           func(m *kcc.Move) { m.AddModifier(m.Self().Processor) },
		"removing itself":         func(m *kcc.Move) { m.RemoveModifier(m.Self().Processor) },
		"destroying its entity":   func(m *kcc.Move) { m.Frame.Destroy(m.Entity) },
	} {
		t.Run(name, func(t *testing.T) {
			mistake = wrong
			g := arena(t).Extend(roguery).Player(0, at(0, 0)).Player(1, at(3, 0))
			g.Move(1, 0, 1)
			g.Set(me+".kcc.modifiers", `["rogue"]`)
			g.Wait(0.5)
			g.WantVec("the other's velocity", g.Velocity("player1"), at(0, -6), 0.01)
			if g.Exists(me) {
				g.WantAt(me, at(0, 0), 0.01)
			}
		})
	}
}
