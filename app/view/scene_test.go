//go:build cgo

package view

import (
	"fmt"
	"image"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/app/feature"
	"tumbledown/app/present"
	"tumbledown/app/present/figure"
	"tumbledown/app/present/presenttest"
	"tumbledown/assets/gltf"
	"tumbledown/gfx"
	"tumbledown/sim/bot"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/gltest"
	"tumbledown/tests/simtest"
)

func TestMain(m *testing.M) { gltest.Main(m) }

// film keeps a view on player 0, and returns what it would draw.
func film(t *testing.T, g *simtest.Game) (v *View, scene func() *gfx.Scene) {
	t.Helper()
	gltest.Renderer(t, gfx.Low)
	v = New(feature.Presenters)
	presenttest.Follow(g, v)
	return v, func() *gfx.Scene {
		scene, err := v.Scene()
		if err != nil {
			t.Fatal(err)
		}
		return scene
	}
}

func origin(i gfx.Instance) geom.Vec3 {
	return geom.V(i.Transform[12], i.Transform[13], i.Transform[14])
}

// inSight counts the pieces of a bone of the player that are drawn, and not only as a shadow, within the camera's view.
func inSight(v *View, scene *gfx.Scene, bone figure.Bone) (count int) {
	parts := v.Model(v.Avatar).Parts
	part := parts[slices.IndexFunc(parts, func(p world.Part) bool { return p.Node == figure.Names[bone] })]
	pieces := v.meshes.Model(gltf.Of(v.Level, part.File), part.Mesh)
	for _, i := range scene.Instances {
		seen := v.Camera.Unapply(origin(i))
		if i.Mesh == pieces[0].Mesh && !i.ShadowOnly && max(geom.Abs(seen.X), geom.Abs(seen.Y)) < -0.6*seen.Z {
			count++
		}
	}
	return count
}

func TestThePlayerSeesTheirOwnHandsOnALoadAndTheirOwnFootInAKick(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, 0)).Prop("crate", simtest.At(0, -2))
	v, scene := film(t, g)
	want := func(when string, hands, feet int) {
		s := scene()
		gotHands := inSight(v, s, figure.HandL) + inSight(v, s, figure.HandR)
		gotFeet := inSight(v, s, figure.FootR)
		g.Want(gotHands == hands && gotFeet == feet, "%s, %d hands and %d feet are in sight", when, gotHands, gotFeet)
	}
	g.Step(1)
	want("at rest", 0, 0)
	g.Grab(0, "crate")
	g.Look(0, 0, 0)
	g.Wait(0.6)
	want("carrying", 2, 0)
	g.Kick(0)
	g.Want(inSight(v, scene(), figure.FootR) == 1, "the foot is not in sight at the hit")
	g.Wait(0.7)
	want("after the throw", 0, 0)
}

func TestABridgesRopesStayWholeAsItSags(t *testing.T) {
	g := simtest.Void(t).Prop("rope_bridge", geom.Vec3{}).Player(0, geom.V(0.5, 0, -5))
	v, scene := film(t, g)
	g.Wait(1)
	var ends []geom.Vec3
	for _, i := range scene().Instances {
		if half := geom.V(i.Transform[4], i.Transform[5], i.Transform[6]).Scale(0.5); i.Mesh == v.meshes.Rope().Mesh {
			ends = append(ends, origin(i).Add(half), origin(i).Sub(half))
		}
	}
	loose := slices.DeleteFunc(slices.Clone(ends), func(end geom.Vec3) bool {
		return len(slices.DeleteFunc(slices.Clone(ends),
			func(other geom.Vec3) bool { return other.Distance(end) > 0.001 })) == 2
	})
	g.Want(len(ends) == 2*4*17 && len(loose) == 8 && g.Position("player0").Y < -0.2,
		"of %d ends of rope, these meet no other: %v", len(ends), loose)
	for _, end := range loose {
		g.WantNear("a loose end's distance from the line of the posts", geom.Abs(end.X), 1.05, 0.001)
	}
}

func TestTorchesFlickerInPlaceAndABulbsLightGoesWithIt(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, 0)).Prop("torch", geom.V(3, 2, -3)).
		Prop("light_bulb", simtest.At(0, -2))
	v, scene := film(t, g)
	g.Grab(0, "light_bulb")
	first := scene().Lights[0]
	least := float32(1e9)
	most := float32(0)
	g.Watch(func() {
		s := scene()
		least, most = min(least, s.Lights[0].Color[0]), max(most, s.Lights[0].Color[0])
		g.Want(s.Lights[0].Position == first.Position, "the torch's light moved, which costs its shadow map")
		g.WantVec("the bulb's light", geom.V(s.Lights[1].Position.Elem()), v.Center(g.Entity("light_bulb")), 0.1)
	})
	g.Wait(1)
	g.WantBetween("the torch's brightest over its dimmest", most/least, 1.1, 1.4)
	embers := slices.DeleteFunc(scene().Particles, func(p gfx.Particle) bool {
		return p.Position.Sub(mgl32.Vec3{3, 3, -3.3}).Len() > 1.5
	})
	g.Want(len(embers) >= 10, "%d particles are over the torch", len(embers))
}

func TestWhatIsCopiedFromTheLastFrameIsWhatWouldBeDrawnAfresh(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, 0)).Prop("crate", simtest.At(0, -2)).Prop("dummy", simtest.At(0, -4)).
		Prop("wall_arch", simtest.At(6, 0)).
		Prop("door", simtest.At(-6, 0)).Prop("lock", geom.V(-9, 1, 0), `"lock": {"door": "door"}`).
		Prop("key", simtest.At(-9, 4)).Prop("crows", geom.Up(9))
	v, scene := film(t, g)
	g.Watch(func() {
		s := scene()
		copied, occluders := slices.Clone(s.Instances), slices.Clone(s.Occluders)
		v.forgetStills()
		g.Want(reflect.DeepEqual(copied, scene().Instances) && len(occluders) > 0 &&
			slices.Equal(occluders, s.Occluders), "they differ")
	})
	g.Wait(1)
	g.Want(slices.ContainsFunc(v.stills, func(s still) bool { return s.of.entity == g.Entity("crate") }),
		"the crate is never copied")
	g.Grab(0, "crate")
	g.Look(0, 0, 0)
	g.Wait(1)
	g.Kick(0)
	g.Put("wall_arch", simtest.At(9, 0))
	g.Put("key", geom.V(-9, 1, 0))
	g.Wait(2)
	g.WantEvents("door_state_changed", "door", 1)
}

func TestALevelsMeshesAreFreedWhenAnotherIsDrawn(t *testing.T) {
	gltest.Renderer(t, gfx.Low)
	v := New(feature.Presenters)
	var buffers [3]int
	for i := range buffers {
		g := simtest.Arena(t).Prop("crate", simtest.At(0, 0))
		v.Update(present.Context{Level: g.Assets(), Previous: g.Frame(), Frame: g.Frame()})
		if scene, err := v.Scene(); err != nil || len(scene.Instances) < 2 {
			t.Fatalf("it draws %d things: %v", len(scene.Instances), err)
		}
		buffers[i] = gltest.Buffers()
	}
	if buffers[2] != buffers[0] {
		t.Errorf("from level to level, the GPU holds %v buffers", buffers)
	}
}

// brawl returns the functions that step and draw four bots in the dungeon, ten seconds in.
func brawl(tb testing.TB) (step, draw func()) {
	tb.Helper()
	gltest.Renderer(tb, gfx.Low)
	g := simtest.Level(tb, "dungeon", 4)
	f := g.Frame()
	previous := g.Frame().Clone()
	crowd := bot.NewCrowd(1, bot.Wander)
	v := New(feature.Presenters)
	var input world.Input
	step = func() {
		crowd.Fill(f, &input)
		previous.CopyFrom(f)
		f.Step(&input)
	}
	corrections := []present.Correction{{Entity: f.Avatar(1), Shift: geom.V(0.01, 0, 0), Turn: geom.NoTurn()}}
	draw = func() {
		v.Update(present.Context{
			Level: g.Assets(), Previous: previous, Frame: f, Blend: 0.5, Elapsed: world.Dt,
			Avatar: f.Avatar(0), Events: f.Events(), Corrections: corrections,
		})
		if _, err := v.Scene(); err != nil {
			tb.Fatal(err)
		}
	}
	for range 600 {
		step()
		draw()
	}
	return step, draw
}

// BenchmarkView is one drawn frame's Update and Scene,
// with four bots brawling in the dungeon and a correction in every frame.
func BenchmarkView(b *testing.B) {
	step, draw := brawl(b)
	b.ReportAllocs()
	for b.Loop() {
		b.StopTimer()
		step()
		b.StartTimer()
		draw()
	}
}

func TestAWiredTorchIsDarkAndHasNoFlameUntilItsSourceIsOn(t *testing.T) {
	g := simtest.Arena(t).Entry(`{"name": "lever", "components": {"switch": {}}}`).
		Prop("torch", geom.Up(2), `"light": {"when": "lever"}`)
	_, scene := film(t, g)
	for _, on := range []bool{false, true, false} {
		g.Set("lever.switch.on", fmt.Sprint(on))
		g.Step(1)
		s := scene()
		flame := slices.ContainsFunc(s.Instances, func(i gfx.Instance) bool { return i.Material.Flutter > 0 })
		g.Want(flame == on && len(s.Lights) > 0 == on, "on is %v, with a flame: %v, and %d lights", on, flame,
			len(s.Lights))
	}
}

func TestAPaintedBoxAndItsPiecesHaveItsColour(t *testing.T) {
	g := simtest.Arena(t).
		Box("pane", geom.Up(1), geom.V(1, 1, 0.1), `"paint": {"color": [1, 0, 0]}, "breakable": {"impulse": 1}`).
		Ball("shot", geom.V(0, 1, 1), 0.1, `"body": {"mass": 1, "velocity": [0, 0, -10]}`)
	_, scene := film(t, g)
	red := func() (count int) {
		for _, i := range scene().Instances {
			if i.Material.Tintable && i.Tint[0] > 0.9 && i.Tint[1] < 0.01 {
				count++
			}
		}
		return count
	}
	g.Step(1)
	g.Want(red() == 1, "%d things are red", red())
	g.Step(15)
	g.Want(red() > 1, "%d pieces are red", red())
}

func TestASignHasItsTextOnItsBoardInAnyLength(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, -4)).Prop("sign", simtest.At(0, 0), `"sign": {"text": "Exit"}`)
	_, scene := film(t, g)
	g.Step(1)
	g.Want(slices.ContainsFunc(scene().Instances, func(i gfx.Instance) bool {
		return i.Material.Blend && origin(i).Distance(geom.V(0, 1.35, -0.05)) < 0.01
	}), "nothing is on the board")
	for _, text := range []string{"I", "门", strings.Repeat("word ", 200), strings.Repeat("x", 1000)} {
		var inked image.Rectangle
		panel := letter(text)
		for i := range len(panel.Pix) / 4 {
			if panel.Pix[4*i+3] > 0 {
				inked = inked.Union(image.Rect(0, 0, 1, 1).Add(image.Pt(i%panelWidth, i/panelWidth)))
			}
		}
		g.Want(!inked.Empty() && inked.In(panel.Rect.Inset(4)), "%.9q fills %v", text, inked)
	}
}
