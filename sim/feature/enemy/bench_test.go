package enemy_test

import (
	"fmt"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

// BenchmarkEightMonsters is a tick of their first ten seconds with four players, who stand among them or far off.
func BenchmarkEightMonsters(b *testing.B) {
	for name, distance := range map[string]float32{"asleep": 25, "hunting": 2} {
		b.Run(name, func(b *testing.B) {
			g := simtest.Void(b).Box("floor", geom.Up(-1), geom.V(60, 2, 60))
			for i, kind := range []string{"ogre", "ogre", "imp", "imp", "imp", "ram", "stilt_knight", "glutton"} {
				sin, cos := geom.SinCos(float32(i) * geom.Pi / 4)
				g.Prop(fmt.Sprint(kind, i), at(8*sin, 8*cos))
				if i%2 == 0 {
					g.Player(i/2, at(distance*sin, distance*cos))
				}
			}
			g.Wait(1)
			start, input := g.Frame(), &world.Input{}
			f := start.Clone()
			b.ReportAllocs()
			for b.Loop() {
				f.Step(input)
				if f.Tick == start.After(10) {
					f.CopyFrom(start)
				}
			}
		})
	}
}
