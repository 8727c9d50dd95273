//go:build cgo && unix

package pictures

import (
	"cmp"
	"flag"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"

	"tumbledown/gfx"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/geom"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

var quality = gfx.Low

func init() { flag.TextVar(&quality, "quality", quality, "that the benchmarks draw at") }

const width, height = 640, 360

// cpuTime is that of all threads.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // Its arguments are good.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// cost makes and draws a sight's scene, waits for its pixels, and returns the CPU time of that.
func (s *stage) cost(at sight) time.Duration {
	before := cpuTime()
	s.renderer.Draw(s.scene(at), width, height)
	gl.Finish()
	return cpuTime() - before
}

// worst looks six ways from each of a spot's places, and returns the sight that costs most.
func (s *stage) worst(where spot) sight {
	type trial struct {
		sight
		cost time.Duration
	}
	var trials []trial
	for _, eye := range where.eyes {
		for yaw := float32(0); yaw < 360; yaw += 60 {
			at := sight{where.level, where.frame, looking(eye, yaw)}
			trials = append(trials, trial{at, s.cost(at)})
		}
	}
	// A first frame may upload meshes, compile shaders or paint the sky, so the leader is tried until it stays ahead.
	for tries := map[sight]int{}; ; {
		slices.SortFunc(trials, func(a, b trial) int { return cmp.Compare(b.cost, a.cost) })
		leader := &trials[0]
		if tries[leader.sight] == 2 {
			return leader.sight
		}
		tries[leader.sight]++
		leader.cost = min(leader.cost, s.cost(leader.sight))
	}
}

// BenchmarkWorstView finds the view of each spot that is slowest to draw at 640×360, and times that.
// It leaves out stepping the game, the HUD, the sound and showing the picture.
func BenchmarkWorstView(b *testing.B) {
	for _, where := range spots(b) {
		b.Run(where.name, func(b *testing.B) {
			s := newStage(b, quality)
			s.renderer.RealTime = true
			at := s.worst(where)
			s.shoot(quality.String()+"-"+where.name, s.scene(at), width, height)
			var costs []time.Duration
			for b.Loop() {
				costs = append(costs, s.cost(at))
			}
			slices.Sort(costs)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(len(costs))/b.Elapsed().Seconds(), "frames/s")
			b.ReportMetric(1000*costs[len(costs)/2].Seconds(), "cpu-ms")
			b.ReportMetric(float64(s.renderer.Stats().DrawCalls), "calls")
			b.ReportMetric(float64(s.renderer.Stats().Triangles), "triangles")
		})
	}
}

// BenchmarkChangeOfCrag has four players ride up a whole climb. In CPU time, it reports the most that a frame which
// enters a crag takes to step and to draw, and of the other frames the usual and the most.
// Run it with MESA_SHADER_CACHE_DISABLE=true to see whether any shader is compiled in play.
func BenchmarkChangeOfCrag(b *testing.B) {
	const rehearsing = 16 // frames, at the start
	s, game := newStage(b, quality), simtest.Tumbledown()
	level := game.Climb(climb.Save{Seed: 1, Tier: 1}, "", game.Crags())
	var steps, entries, others []time.Duration
	for b.Loop() {
		f, err := level.Load(4)
		testenv.Must(b, err)
		for !f.ObjectiveComplete {
			before := cpuTime()
			f.Step(hurry(f))
			stepped := cpuTime()
			scene := s.scene(sight{level, f, looking(f.Center(f.Avatar(0)).Add(geom.Up(eyeHeight)), 0)})
			testenv.Must(b, s.view.Rehearse())
			entering := f.Tick == f.Entered()
			if !entering && scene.Ahead == nil && f.Tick%32 != 0 {
				continue
			}
			s.renderer.Draw(scene, width, height)
			gl.Finish()
			switch {
			case f.Tick <= rehearsing:
			case entering:
				steps = append(steps, stepped-before)
				entries = append(entries, cpuTime()-stepped)
			default:
				others = append(others, cpuTime()-stepped)
			}
		}
	}
	slices.Sort(others)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1000*slices.Max(steps).Seconds(), "entering-step-ms")
	b.ReportMetric(1000*slices.Max(entries).Seconds(), "entering-draw-ms")
	b.ReportMetric(1000*others[len(others)/2].Seconds(), "usual-draw-ms")
	b.ReportMetric(1000*slices.Max(others).Seconds(), "most-draw-ms")
}
