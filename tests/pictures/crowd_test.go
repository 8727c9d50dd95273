//go:build cgo

package pictures

import (
	"fmt"
	"slices"
	"testing"

	"tumbledown/gfx"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

const crowd = 10_000

// breakables are the kit's props that levels let break.
var breakables = []string{"crate", "urn", "barrel"}

// props returns a game with so many props in rows, which have broken into 8 pieces each if that is asked for.
func props(tb testing.TB, kinds []string, count int, broken bool) *simtest.Game {
	tb.Helper()
	g := simtest.Arena(tb).Config("breaking", fmt.Sprintf(`"debris": %d`, crowd))
	components := ""
	if broken {
		components = `"breakable": {"impulse": 0.01}, "body": {"velocity": [0, -5, 0]}`
	}
	for i := range count {
		place := geom.V(float32(i%40)*1.5-30, 0.02+float32(i/1600), -float32(i/40%40)*1.5)
		g.Entry(`{"prefab": %q, "position": %s, "components": {%s}}`, kinds[i%len(kinds)], simtest.JSON(place),
			components)
	}
	if broken {
		g.Until("all break", 1, func() bool { return world.Shards.Len(g.Frame()) >= 8*count })
	}
	return g
}

func overlooking(g *simtest.Game) sight {
	return sight{g.Assets(), g.Frame(), looking(geom.V(0, 8, 20), 0)}
}

func TestTenThousandCratesOrPiecesOfDebrisTakeAHandfulOfDrawCalls(t *testing.T) {
	s := newStage(t, gfx.Low)
	for name, c := range map[string]struct {
		game *simtest.Game
		most int // calls, with those for the shadows and the sky
	}{
		"crates":           {props(t, breakables[:1], 1, false), 5},
		"pieces of crates": {props(t, breakables[:1], 1, true), 5},
		"pieces of all":    {props(t, breakables, 3, true), 8},
	} {
		scene := s.scene(overlooking(c.game))
		isFloor := func(i gfx.Instance) bool { return i.Transform[13] == -0.5 }
		kinds := slices.DeleteFunc(slices.Clone(scene.Instances), isFloor)
		scene.Instances = nil
		for i := range crowd { // To simulate so many would take seconds.
			instance := kinds[i%len(kinds)]
			instance.Transform[12] = float32(i%100)*0.2 - 10
			instance.Transform[14] = 5 - float32(i/100)*0.3
			scene.Instances = append(scene.Instances, instance)
		}
		scene.Particles = nil
		s.shoot("", scene, 320, 180) // which paints the sky
		s.shoot(name, scene, 320, 180)
		stats := s.renderer.Stats()
		if stats.DrawCalls > c.most || stats.Triangles < 8*crowd {
			t.Errorf("%s took %+v", name, stats)
		}
	}
}

// BenchmarkCrowdedScene makes the scene of 10,000 bodies that move. The renderer's share is BenchmarkList in gfx.
func BenchmarkCrowdedScene(b *testing.B) {
	for name, g := range map[string]*simtest.Game{
		"crates": props(b, breakables[:1], crowd, false), "debris": props(b, breakables, crowd/8, true),
	} {
		b.Run(name, func(b *testing.B) {
			s, at := newStage(b, gfx.Low), overlooking(g)
			before := at.frame.Clone()
			g.Step(1)
			frames := [...]*world.Frame{before, g.Frame()}
			for range 2 {
				s.shoot(name, s.scene(at), 640, 360)
			}
			for i := 0; b.Loop(); i++ {
				at.frame = frames[i%2]
				s.scene(at)
			}
			b.ReportMetric(float64(s.renderer.Stats().DrawCalls), "calls")
		})
	}
}
