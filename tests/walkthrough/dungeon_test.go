package walkthrough

import (
	"bytes"
	"fmt"
	"slices"
	"sync"
	"testing"

	"tumbledown/assets"
	"tumbledown/sim"
	"tumbledown/sim/geom"
	"tumbledown/sim/kcc"
	"tumbledown/sim/world"
)

var loadDungeon = sync.OnceValues(func() (*world.Frame, error) {
	level, err := assets.Open("dungeon")
	if err != nil {
		return nil, err
	}
	return sim.Load(level.File, level, 1)
})

// A playthrough is a runner alone in the dungeon.
type playthrough struct {
	*testing.T
	f      *world.Frame
	runner *runner
	log    []string // every event, as "kind entity other"
}

func newPlaythrough(t *testing.T) *playthrough {
	t.Helper()
	start, err := loadDungeon()
	if err != nil {
		t.Fatal(err)
	}
	return &playthrough{T: t, f: start.Clone(), runner: newDungeonRunner(0)}
}

func (p *playthrough) step(input *world.Input) {
	if refused := p.f.Step(input); len(refused) > 0 {
		p.Fatal(refused[0].Cause)
	}
	for _, event := range p.f.Events() {
		p.log = append(p.log,
			fmt.Sprint(event.Kind, " ", p.f.Library().Spell(event.EntityName),
				" ", p.f.Library().Spell(event.OtherName)))
	}
}

func (p *playthrough) position(name string) geom.Vec3 { return p.f.Pose(p.f.Find(name)).Position }

func (p *playthrough) set(path string, v geom.Vec3) {
	p.step(&world.Input{
		Commands: []world.Command{{Kind: world.Set, Path: path, Value: fmt.Sprintf("[%g,%g,%g]", v.X, v.Y, v.Z)}},
	})
}

// until lets the runner play until something has happened.
func (p *playthrough) until(what string, happened func() bool) {
	p.Helper()
	const limit = 240 // s
	for end := p.f.After(limit); !happened(); {
		if p.f.Tick == end {
			p.Fatalf("waited %d s in vain until %s; the player is at %.1f", limit, what, p.position("player0"))
		}
		p.step(&world.Input{Players: world.Players{p.runner.next(p.f)}})
	}
}

func (p *playthrough) untilNear(name string, distance float32) {
	p.Helper()
	p.until("it is by "+name, func() bool { return p.position("player0").Distance(p.position(name)) < distance })
}

func (p *playthrough) win() {
	p.Helper()
	p.until("it wins", func() bool { return p.f.ObjectiveComplete })
}

// want checks that some events have happened in order.
func (p *playthrough) want(events ...string) {
	p.Helper()
	log := p.log
	for _, event := range events {
		at := slices.Index(log, event)
		if at < 0 {
			p.Fatalf("%q has not happened in its turn", event)
		}
		log = log[at+1:]
	}
}

// visitEveryRoom waits some ticks, and then wants the whole route played.
func (p *playthrough) visitEveryRoom(delay int) {
	for range delay {
		p.step(&world.Input{})
	}
	p.untilNear("bridge1/plank8", 0.5)
	p.untilNear("bridge2/plank8", 0.5)
	p.untilNear("track3", 4.1)
	p.untilNear("crypt", 2.5)
	if carried := p.position("bulb1").Distance(p.position("player0")); carried > 2.5 {
		p.Errorf("in the crypt the bulb is %g m away", carried)
	}
	p.win()
	p.want(
		"attack_hit player0 dummy1", "grabbed player0 key", "door_state_changed door key",
		"attack_hit player0 ball1/ball",
		"launched player0 pad1", "launched player0 pad2", "grabbed player0 bulb1",
		"attack_hit player0 enemy", "grabbed player0 enemy", "game_over enemy ",
	)
}

func TestTheRunnerFinishesTheDungeonByWayOfEveryRoom(t *testing.T) {
	for _, delay := range []int{0, 37, 101, 250} {
		t.Run(fmt.Sprint("after ", delay, " ticks"), func(t *testing.T) {
			newPlaythrough(t).visitEveryRoom(delay)
		})
	}
}

func TestTheRunnerFinishesTheDungeonWithAKCC(t *testing.T) {
	for _, delay := range []int{0, 37, 101} {
		t.Run(fmt.Sprint("after ", delay, " ticks"), func(t *testing.T) {
			level, err := assets.Open("dungeon")
			if err != nil {
				t.Fatal(err)
			}
			level.Text = bytes.Replace(level.Text, []byte(`"settings": {`),
				[]byte(`"settings": {"avatar": "kcc_player",`), 1)
			p := &playthrough{T: t, runner: newDungeonRunner(0)}
			if p.f, err = sim.Load(level.File, level, 1); err != nil || !kcc.Controllers.Has(p.f, p.f.Find("player0")) {
				t.Fatalf("the player has no KCC (%v)", err)
			}
			p.visitEveryRoom(delay)
		})
	}
}

func TestTwoRunsAreTheSameBitForBit(t *testing.T) {
	a, b := newPlaythrough(t), newPlaythrough(t)
	a.untilNear("island", 2)
	b.untilNear("island", 2)
	if a.f.Checksum() != b.f.Checksum() {
		t.Errorf("they reach the island at ticks %d and %d, in different states", a.f.Tick, b.f.Tick)
	}
}

func TestTheRunnerRecoversFromOneMishapAfterAnother(t *testing.T) {
	p := newPlaythrough(t)
	p.untilNear("lock", 5)
	p.set("player0.position", geom.V(0, -15, -20)) // It drops the key too.
	p.untilNear("bridge2/plank2", 0.5)
	p.set("player0.body.velocity", geom.V(0, 4, -7))
	p.untilNear("track2", 5)
	p.set("player0.position", p.position("blade2").Add(geom.V(1, 0, 0)))
	p.untilNear("gallery", 4)
	p.set("player0.position", p.position("pad_court"))
	p.untilNear("stairs", 3)
	p.until("the enemy holds it", func() bool { // It stands idle for the enemy.
		p.set("player0.position", p.position("lair").Add(geom.V(0, 0, 3)))
		for range 240 {
			p.step(&world.Input{})
		}
		return slices.Contains(p.log, "grabbed enemy player0")
	})
	p.win()
	p.want(
		"fall_respawned player0 ", "door_state_changed door key",
		"fall_respawned player0 ", "obstacle_hit blade2 player0",
		"launched player0 pad2", "launched player0 pad2", "grabbed enemy player0", "game_over enemy ",
	)
}

func TestTheDungeonCanBeFinishedFromWhereverAPlayerIsThrown(t *testing.T) {
	for name, place := range map[string]geom.Vec3{
		"past the locked door": {X: -6, Y: 1, Z: -30.8}, "a wall's top": {X: 31, Y: 6.5, Z: -47.8},
		"the ferry's way":  {X: 9, Y: 1, Z: -49},
		"the crypt's roof": {X: 55, Y: 12, Z: -74}, "a dead end of the crypt": {X: 58, Y: 6, Z: -88},
		"behind the throne": {X: 52, Y: 3, Z: -118},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPlaythrough(t)
			p.set("player0.position", place)
			p.win()
		})
	}
}
