package session

import (
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/tests/simtest"
)

func TestARerunIsSeenFromTheOpenSideAndNotJustOverAWall(t *testing.T) {
	for _, side := range []float32{-1, 1} {
		g := simtest.Arena(t).Box("wall", geom.V(0, 1.4, 4*side), geom.V(30, 2.8, 0.2))
		bearing := clearestBearing(g.Frame(), simtest.At(-3, 0), simtest.At(0, 0), simtest.At(1, 0))
		g.WantBetween("how far the camera is toward the wall", bearing.Z*side, -1, -0.8)
	}
}
