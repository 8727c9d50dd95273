package effects

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"tumbledown/app/feature"
	"tumbledown/app/internal/sound/hearing"
	"tumbledown/app/present"
	"tumbledown/assets/wav"
	"tumbledown/audio"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	"tumbledown/tests/soundtest"
)

// ear hears a game as player 0, and notes each sound as it begins.
type ear struct {
	*simtest.Game
	begun   []playing
	sources []audio.Source
}

func listen(g *simtest.Game) *ear {
	var (
		ears   = hearing.Listener{Presenters: feature.Presenters}
		v      = present.NewView(feature.Presenters)
		gate   world.EventGate
		lastID uint64
	)
	e, x := &ear{Game: g}, New(g.Assets(), &ears, &lastID)
	g.Watch(func() {
		f, known := g.Frame(), lastID
		before := f.Checksum()
		// Each tick is shown three times, as after rollbacks: twice predicted, and then verified.
		for _, verified := range [...]bool{false, false, true} {
			v.Update(present.Context{
				Previous: f, Frame: f, Avatar: f.Avatar(0), Elapsed: world.Dt / 3, Events: gate.Admit(nil, f, verified),
			})
			ears.Move(f, f.Avatar(0), 0, world.Dt/3)
			e.sources = x.Update(e.sources[:0], v.Output())
		}
		for _, p := range slices.Concat(x.shots, x.loops) {
			if p.source.ID > known {
				g.Want(len(p.source.Samples) > 0, "there is no sound %q", p.clip)
				begun := *p
				begun.clip = strings.TrimPrefix(p.clip, "builtin:")
				e.begun = append(e.begun, begun)
			}
		}
		g.Want(f.Checksum() == before, "listening changed the frame")
	})
	return e
}

// heard returns the sounds whose names start with a prefix.
func (e *ear) heard(prefix string) []playing {
	return slices.DeleteFunc(slices.Clone(e.begun), func(p playing) bool { return !strings.HasPrefix(p.clip, prefix) })
}

func (e *ear) want(counts map[string]int) {
	for prefix, count := range counts {
		e.Want(len(e.heard(prefix)) == count, "%q is heard %d times, want %d", prefix, len(e.heard(prefix)), count)
	}
}

func (e *ear) wantSome(prefixes ...string) {
	for _, prefix := range prefixes {
		e.Want(len(e.heard(prefix)) > 0, "%q is never heard", prefix)
	}
}

func arena(t *testing.T) *simtest.Game {
	t.Helper()
	return simtest.Arena(t).CoarseNavmesh().Player(0, simtest.At(0, 0))
}

func TestAPlayersDoingsSoundOnceEach(t *testing.T) {
	e := listen(arena(t).Prop("crate", simtest.At(2, 0)).Prop("dummy", simtest.At(0, -1.3)))
	e.Wait(0.5)
	e.Press(0, world.Jump)
	e.Wait(1.5)
	e.Kick(0)
	e.Wait(4)
	e.Grab(0, "crate")
	e.Wait(0.5)
	e.Press(0, world.Grab)
	e.Wait(1)
	e.want(map[string]int{
		"jump": 1, "land": 1, "swing": 1, "kick": 1, "bonk": 1, "oof": 1, "get_up": 1,
		"grab": 1, "drop": 1, "wind": 1, "plummet": 0,
	})
	e.wantSome("flesh")
}

func TestFootstepsFollowTheStrideAndTheGroundAndVary(t *testing.T) {
	for _, avatar := range []string{"player", "kcc_player"} {
		e := listen(simtest.Void(t).Settings(fmt.Sprintf(`"avatar": %q`, avatar)).
			Box("near", geom.V(0, -0.5, 5), geom.V(10, 1, 14)).
			Box("far", geom.V(0, -0.5, -17), geom.V(10, 1, 10)).Prop("rope_bridge", simtest.At(0, -2)).
			Player(0, simtest.At(0, 10)))
		e.Wait(1)
		e.want(map[string]int{"step": 0})
		e.WalkTo(0, simtest.At(0, -1), 4)
		steps := e.heard("step_stone")
		e.WantBetween("the steps in 11 m", float32(len(steps)), 9, 10)
		e.Want(steps[0].speed != steps[1].speed && steps[1].speed != steps[2].speed, "the steps have one pitch")
		e.want(map[string]int{"step_wood": 0, "rope": 0})
		e.WalkTo(0, simtest.At(0, -11), 4)
		e.wantSome("step_wood", "rope")
	}
}

func TestAnImpactGoesByMaterialForceMassAndTheEntitysOwnSound(t *testing.T) {
	drop := func(prefab string, height float32, components ...string) playing {
		e := listen(arena(t).Prop(prefab, geom.V(0, height, -3), components...))
		e.Wait(1.3)
		return e.begun[1] // after the wind
	}
	soft := drop("crate", 0.5)
	hard := drop("crate", 5)
	heavy := drop("crate", 5, `"body": {"mass": 200}`)
	if hard.level < 3*soft.level || hard.cutoff < 2*soft.cutoff ||
		heavy.level <= hard.level || heavy.speed >= hard.speed {
		t.Errorf("levels %.2f, %.2f, %.2f; cutoffs %.0f, %.0f; speeds %.2f, %.2f",
			soft.level, hard.level, heavy.level, soft.cutoff, hard.cutoff, hard.speed, heavy.speed)
	}
	for _, material := range world.Material(0).Words() {
		got := drop("crate", 2, fmt.Sprintf(`"collider": {"material": %q}`, material)).clip
		if !strings.HasPrefix(got, material) {
			t.Errorf("%s sounds as %s", material, got)
		}
	}
	if own := drop("crate", 2, `"sound": {"impact": "bonk", "pitch": 2}`); own.clip != "bonk" ||
		own.speed < 1.7 || drop("key", 2).clip != "jingle" {
		t.Errorf("its own sound is %s, at a speed of %.2f", own.clip, own.speed)
	}
}

func TestAWallMufflesASoundAndTheFloorDoesNot(t *testing.T) {
	e := listen(arena(t).Box("wall", geom.V(3, 2, 0), geom.V(0.5, 4, 4)).Prop("crate", geom.V(6, 3, 0)).
		Prop("key", geom.V(-6, 3, 0)))
	e.Wait(1)
	walled, open := e.heard("wood")[0], e.heard("jingle")[0]
	e.WantNear("the cutoff behind the wall", walled.source.Cutoff, 2000, 1)
	e.Want(open.source.Cutoff > 10000 && open.source.Direction.X < -0.9 && walled.source.Direction.X > 0.9,
		"they come as %+v and %+v", open.source.Place, walled.source.Place)
}

// loudest returns the level of the loudest fifth of a second, as a heap of crates falls before the listener.
func loudest(t *testing.T, crates int) (level float64) {
	t.Helper()
	g := arena(t)
	for i := range crates {
		g.Entry(`{"prefab": "crate", "position": %s}`,
			simtest.JSON(geom.V(float32(i%6)-float32(i/36)*0.3, 3+1.2*float32(i/36), -4-float32(i/6%6))))
	}
	e := listen(g)
	mixer := audio.NewMixer()
	out := make([]float32, 2*audio.Rate/5)
	level = -200
	for range 8 {
		for tick := range 12 {
			e.Step(1)
			mixer.Set(e.sources)
			mixer.Mix(out[tick*1600:][:1600])
		}
		level = max(level, soundtest.Level(out))
	}
	return level
}

func TestAPileIsNoRoar(t *testing.T) {
	if one, pile := loudest(t, 1), loudest(t, 108); pile < one || pile > one+10 { // Unchecked, it would be 20 dB more.
		t.Errorf("one crate peaks at %.1f dB, and 108 at %.1f", one, pile)
	}
}

func TestMechanismsAreHeard(t *testing.T) {
	e := listen(arena(t).Prop("door", simtest.At(0, -2)).Prop("lock", geom.V(3, 0.5, 0), `"lock": {"door": "door"}`).
		Prop("key", geom.V(3, 2, 0)).
		Prop("jump_pad", simtest.At(0, -6)).Prop("blade", simtest.At(-5, 0)).Prop("dummy", simtest.At(-4, -4)).
		Prop("torch", geom.V(1, 2, 1)).
		Prop("brazier", geom.V(50, 0, 0)).Box("roof", geom.V(0, 5, 1), geom.V(4, 1, 4)))
	e.Wait(2.5)
	e.want(map[string]int{"unlock": 1, "chime": 1, "blades": 1, "fire": 1, "hinge": 0})
	e.Move(0, 0, 1)
	e.UntilEvent("launched", "player0", 4)
	e.wantSome("slash", "hinge", "pad", "drip")
}

func TestTheEnemyIsHeardFromItsFirstGrowlToItsFall(t *testing.T) {
	e := listen(simtest.Void(t).Box("floor", geom.Up(-0.5), geom.V(30, 1, 30)).Player(0, simtest.At(0, 9)).
		Prop("enemy", simtest.At(0, -6)))
	e.Step(2) // What a monster is already doing in the first picture makes no cry.
	e.Put("player0", simtest.At(0, 0))
	e.Until("it laughs", 10, func() bool { return len(e.heard("ogre_laugh")) > 0 })
	e.Put("enemy", simtest.At(20, 0))
	e.Put("player0", simtest.At(25, 0))
	e.Wait(3)
	e.want(map[string]int{"ogre_growl": 1, "ogre_roar": 1, "ogre_fall": 1, "victory": 1, "plummet": 1, "respawn": 1})
	e.wantSome("stomp")
}

func TestTheEnemyCriesOutWhenItIsKickedAndWondersAsItGetsUp(t *testing.T) {
	e := listen(arena(t).Config("enemy", `"aggro_range": 0`).Prop("enemy", simtest.At(0, -1.3)))
	e.Kick(0)
	e.Until("it is up", 8, func() bool { return !e.Down("enemy") })
	e.want(map[string]int{"ogre_hurt": 1, "ogre_huh": 1, "oof": 0, "get_up": 0})
}

func TestEveryMaterialHasItsFootsteps(t *testing.T) {
	for material, step := range map[string]string{
		"stone": "step_stone", "wood": "step_wood", "metal": "step_metal",
		"flesh": "step_soft", "rubber": "step_soft", "ice": "ice",
	} {
		e := listen(simtest.Void(t).Player(0, simtest.At(0, 0)).Entry(
			`{"position": [0, -0.5, 0], "components": {"collider": {"size": [30, 1, 30], "material": %q}}}`, material))
		e.Move(0, 0, 1)
		e.Wait(1)
		e.wantSome(step)
	}
}

func TestTheGamesFeaturesKeepTheirSoundsWhenAModuleHasOneOfTheSameName(t *testing.T) {
	beep := wav.AppendSamples(wav.Header(wav.Rate, 1, 200), make([]float32, 100))
	e := listen(arena(t).Content(fstest.MapFS{"sounds/jump.wav": {Data: beep}}))
	e.Wait(0.5)
	e.Press(0, world.Jump)
	e.Want(len(e.Assets().Sound("jump")) == 100, "the module's sound does not have the name")
	e.Want(len(e.heard("jump")[0].source.Samples) > 100, "a jump sounds as the module's recording")
}
