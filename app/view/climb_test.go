//go:build cgo

package view

import (
	"slices"
	"testing"
	"time"

	"tumbledown/app/feature"
	"tumbledown/app/present"
	"tumbledown/app/present/presenttest"
	"tumbledown/gfx"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/gltest"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

func TestWhatFallsOffDwindlesAndAFrostGlazesOnlyWhatIsStatic(t *testing.T) {
	g := simtest.Void(t).Box("floor", geom.Up(-0.5), geom.V(4, 1, 4)).Player(0, simtest.At(0, 0)).
		Prop("crate", geom.V(9, -12, 0))
	gltest.Renderer(t, gfx.Low)
	v := New(append(slices.Clone(feature.Presenters),
		present.Presenter{Update: func(v *present.View) { v.Frost = true }}))
	presenttest.Follow(g, v)
	g.Until("it is all but gone", 3, func() bool { return g.Position("crate").Y < -19.5 })
	scene, err := v.Scene()
	testenv.Must(t, err)
	floor := scene.Instances[slices.IndexFunc(scene.Instances,
		func(i gfx.Instance) bool { return origin(i).Y == -0.5 })]
	crate := scene.Instances[slices.IndexFunc(scene.Instances, func(i gfx.Instance) bool { return origin(i).Y < -15 })]
	g.WantBetween("the crate's size", crate.Transform.Col(0).Len(), 0, 0.03)
	g.Want(floor.Material.Roughness < 0.2 && crate.Material.Roughness > 0.3, "the ice is on the wrong things")
}

// BenchmarkChangeOfCrag has four players ride up a whole climb. It reports the longest that a frame which enters a crag
// takes to step, to make its scene and to draw that, and the usual time to draw.
func BenchmarkChangeOfCrag(b *testing.B) {
	renderer, game := gltest.Renderer(b, gfx.Low), simtest.Tumbledown()
	level := game.Climb(climb.Save{Seed: 1, Tier: 1}, "", game.Crags())
	var steps, scenes, draws, usual []time.Duration
	for b.Loop() {
		f, err := level.Load(4)
		testenv.Must(b, err)
		v, previous := New(feature.Presenters), f.Clone()
		for !f.ObjectiveComplete {
			previous.CopyFrom(f)
			step := timed(func() { f.Step(hurry(f)) })
			var scene *gfx.Scene
			made := timed(func() {
				v.Update(present.Context{
					Level: level, Previous: previous, Frame: f, Elapsed: world.Dt, Avatar: f.Avatar(0),
				})
				scene, err = v.Scene()
			})
			testenv.Must(b, err)
			if rehearsal, _ := v.Rehearsal(); rehearsal != nil {
				renderer.Draw(rehearsal, 160, 90)
			}
			draw := func() {
				renderer.Draw(scene, 160, 90)
				renderer.Screenshot(160, 90) // which waits for the GPU
			}
			if f.Tick == f.Entered() && f.Tick > 1 {
				steps = append(steps, step)
				scenes = append(scenes, made)
				draws = append(draws, timed(draw))
			} else if f.Tick%16 == 1 {
				usual = append(usual, timed(draw))
			}
		}
	}
	slices.Sort(usual)
	b.ReportMetric(1000*slices.Max(steps).Seconds(), "step-ms")
	b.ReportMetric(1000*slices.Max(scenes).Seconds(), "scene-ms")
	b.ReportMetric(1000*slices.Max(draws).Seconds(), "draw-ms")
	b.ReportMetric(1000*usual[len(usual)/2].Seconds(), "usual-draw-ms")
}

func timed(work func()) time.Duration {
	began := time.Now()
	work()
	return time.Since(began)
}

// hurry fills the bucket by edits, and kicks the brake off.
func hurry(f *world.Frame) *world.Input {
	var input world.Input
	switch report, _ := climb.Status(f); f.Tick - f.Entered() {
	case 3:
		place := simtest.JSON(report.Lip.Apply(geom.V(0, -1, -1.8)))
		input.Commands = []world.Command{
			{Kind: world.Set, Path: "config.climb.ride_time", Value: "4"},
			{
				Kind: world.Set, Path: "load.spawn",
				Value: `{"prefab": "crate", "position": ` + place + `, "components": {"body": {"mass": 5000}}}`,
			},
		}
	case 30:
		input.Players[0].Buttons = world.Kick
	}
	return &input
}
