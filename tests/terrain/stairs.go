// Package terrain builds stairs, ramps and tiles for the tests of walking. It imports the test kit.
package terrain

import (
	"fmt"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/tests/simtest"
)

// Build is how a flight of stairs is made.
type Build uint8

// The builds.
const (
	Slabs    Build = iota // boxes that lie on one another
	Blocks                // boxes that stand side by side
	Boards                // thin treads that overhang, with no risers
	OneMesh               // upright risers
	Bevelled              // one mesh, with the edge of each tread cut off
	Builds                // how many there are
)

func (b Build) String() string {
	return [...]string{"slabs", "blocks", "boards", "one mesh", "bevelled"}[b]
}

const width = 60 // m

// Stairs is a flight, 60 m wide, that rises toward −Z from the origin to a landing that ends at z = −40.
type Stairs struct {
	Build       Build
	Steps       int
	Rise, Tread float32
}

// Top returns the middle of the landing's near edge.
func (s Stairs) Top() geom.Vec3 {
	return geom.V(0, s.Rise*float32(s.Steps), -s.Tread*float32(s.Steps-1))
}

// AddTo adds the flight to a level.
func (s Stairs) AddTo(tb testing.TB, g *simtest.Game) *simtest.Game {
	tb.Helper()
	const end, board, bevel = -40, 0.04, 0.02
	profile := []geom.Vec3{{}}
	for i := range s.Steps {
		top := s.Rise * float32(i+1)
		near := -s.Tread * float32(i)
		far := -s.Tread * float32(i+1)
		if i == s.Steps-1 {
			far = end
		}
		box := func(low, near, far float32) {
			g.Box(fmt.Sprint("step", i), geom.V(0, (low+top)/2, (near+far)/2), geom.V(width, top-low, near-far))
		}
		switch s.Build {
		case Slabs:
			box(top-s.Rise, near, end)
		case Blocks:
			box(0, near, far)
		case Boards:
			box(top-board, near, far-board)
		case OneMesh:
			profile = append(profile, geom.V(0, top, near), geom.V(0, top, far))
		default:
			profile = append(profile, geom.V(0, top-bevel, near), geom.V(0, top, near-bevel), geom.V(0, top, far))
		}
	}
	if len(profile) > 1 {
		Sweep(tb, g, "stairs", profile...)
	}
	return g
}

// Sweep adds one mesh, 60 m wide along X, whose outline from the side goes through some points.
func Sweep(tb testing.TB, g *simtest.Game, name string, profile ...geom.Vec3) *simtest.Game {
	tb.Helper()
	var corners []geom.Vec3
	for i, to := range profile[1:] {
		from, half := profile[i], at(width/2, 0)
		corners = append(corners, from.Sub(half), from.Add(half), to.Add(half))
		corners = append(corners, from.Sub(half), to.Add(half), to.Sub(half))
	}
	return g.Entry(`{"name": %q, "prefab": %q}`, name, meshFile(tb, corners))
}
