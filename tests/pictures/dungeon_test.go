//go:build cgo && unix

package pictures

import (
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"

	"tumbledown/gfx"
	"tumbledown/sim/geom"
	"tumbledown/tests/simtest"
)

// sights are where a player stands in each of the dungeon's rooms, and the yaw of its longest view.
var sights = []struct {
	name  string
	place geom.Vec3
	yaw   float32
}{
	{"hall", geom.V(0, 0, 7), 0}, {"court", geom.V(2, 0, -13), -20},
	{"chasm", geom.V(0, 0, -34), -50}, {"blades", geom.V(22, 0, -52), -90},
	{"pads", geom.V(46, 0, -50), -30}, {"crypt", geom.V(52, 6, -72.5), 90},
	{"lair", geom.V(52, 6, -92), 0}, {"back", geom.V(52, 6, -68), 140},
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // Its arguments are good.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkDungeon draws each sight at 640×360 while four players are in the game and the first walks and turns.
// Stepping the game is left out of every figure.
func BenchmarkDungeon(b *testing.B) {
	for _, quality := range []gfx.Quality{gfx.Low, gfx.Medium, gfx.High} {
		for _, sight := range sights {
			b.Run(quality.String()+"/"+sight.name, func(b *testing.B) {
				s := newStage(b, simtest.Level(b, "dungeon", 4), quality)
				s.Put("player0", sight.place)
				s.yaw = sight.yaw
				s.Step(2)
				s.shoot(quality.String()+"-"+sight.name, s.scene(), 640, 360)
				var cpu []time.Duration
				var most gfx.Stats
				for frame := 0; b.Loop(); frame++ {
					b.StopTimer()
					s.Move(0, float32(1-frame/20%2*2), 0)
					s.Step(1)
					s.yaw = sight.yaw + float32(frame%20)
					b.StartTimer()
					before := cpuTime()
					s.renderer.Draw(s.scene(), 640, 360)
					gl.Finish()
					cpu = append(cpu, cpuTime()-before)
					most.DrawCalls = max(most.DrawCalls, s.renderer.Stats().DrawCalls)
					most.Triangles = max(most.Triangles, s.renderer.Stats().Triangles)
				}
				slices.Sort(cpu)
				b.ReportMetric(cpu[len(cpu)/2].Seconds()*1000, "median-cpu-ms")
				b.ReportMetric(float64(most.DrawCalls), "draws")
				b.ReportMetric(float64(most.Triangles), "triangles")
			})
		}
	}
}
