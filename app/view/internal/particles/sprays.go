//go:build cgo

package particles

import "github.com/go-gl/mathgl/mgl32"

var (
	dust   = []mgl32.Vec3{{0.8, 0.72, 0.62}, {0.68, 0.6, 0.53}, {0.9, 0.84, 0.76}}
	cloud  = []mgl32.Vec3{{1, 1, 1}, {0.85, 0.85, 0.95}}
	hot    = []mgl32.Vec3{{6, 3, 0.7}, {5, 1.5, 0.25}, {6, 5, 2.5}}
	golden = []mgl32.Vec3{{2.6, 1.3, 0.05}, {3, 2, 0.3}}
	magic  = []mgl32.Vec3{{0.2, 2.4, 3.2}, {1.2, 3, 3.4}}
	party  = []mgl32.Vec3{
		{1, 0.08, 0.06}, {0.08, 0.35, 1}, {1, 0.75, 0.05}, {0.1, 0.8, 0.15}, {0.9, 0.2, 0.8}, {1, 1, 1},
	}
)

func puffs(count int, scatter, radius float32) Spray {
	return Spray{
		Count: count, Speed: 0.7, Scatter: scatter, Gravity: -0.8, Drag: 4.5, Life: 0.6,
		Radius: radius, Growth: 1.3, Colors: dust, Opacity: 0.55, Hardness: 0.5,
	}
}

func ring(s Spray) Spray {
	s.Ring = true
	return s
}

func bits(count int, radius, streak float32, colors ...mgl32.Vec3) Spray {
	return Spray{
		Count: count, Speed: 3.2, Scatter: 2.8, Gravity: 11, Drag: 0.8, Life: 0.55, Radius: radius,
		Streak: streak, Colors: colors, Opacity: 1, Hardness: 0.85,
	}
}

func sparks(count int, speed float32, colors []mgl32.Vec3) Spray {
	return Spray{
		Count: count, Speed: speed / 2, Scatter: speed, Gravity: 8, Drag: 1.5, Life: 0.42, Radius: 0.016,
		Streak: 0.016, Colors: colors, Opacity: 1, Hardness: 0.4, Glow: true,
	}
}

func glints(count int, speed, scatter float32, colors []mgl32.Vec3) Spray {
	return Spray{
		Count: count, Speed: speed, Scatter: scatter, Gravity: -0.5, Drag: 3, Life: 0.9, Radius: 0.035,
		Streak: 0.02, Colors: colors, Opacity: 1, Hardness: 0.3, Glow: true,
	}
}

// The effects.
var (
	Step    = []Spray{puffs(2, 0.5, 0.06)}
	Landing = []Spray{ring(puffs(12, 3.2, 0.11))}
	Slam    = []Spray{ring(puffs(20, 6, 0.17)), bits(12, 0.03, 0, dust...)}
	Trail   = []Spray{
		{Count: 1, Scatter: 0.3, Life: 0.45, Radius: 0.07, Growth: 0.8, Colors: cloud, Opacity: 0.4, Hardness: 0.5},
	}
	// Pow is the star of lines with which a comic draws a hit.
	Pow = []Spray{
		{
			Count: 12, Scatter: 8.5, Ring: true, Drag: 11, Life: 0.2, Radius: 0.022, Streak: 0.022,
			Colors: golden, Opacity: 1, Hardness: 0.7, Glow: true,
		},
		ring(puffs(4, 3, 0.05)),
	}
	Slash  = []Spray{sparks(30, 6, hot)}
	Launch = []Spray{glints(22, 11, 2.2, magic), ring(glints(18, 0.5, 5, magic))}
	Unlock = []Spray{glints(40, 1.5, 4, golden)}
	Poof   = []Spray{
		{Count: 14, Speed: 1.5, Scatter: 2.8, Drag: 4, Life: 0.65, Radius: 0.18, Growth: 0.9,
			Colors: cloud, Opacity: 0.8, Hardness: 0.65}, glints(12, 2, 3, golden),
	}
	Confetti = []Spray{
		{
			Count: 90, Speed: 8, Scatter: 5, Gravity: 3.5, Drag: 2.4, Life: 3.6, Radius: 0.02,
			Streak: 0.018, Colors: party, Opacity: 1, Hardness: 1,
		},
	}

	// Knocks are by the material that is hit. One that is not here only raises dust.
	Knocks = map[string][]Spray{
		"stone": {bits(5, 0.022, 0, dust...)},
		"wood":  {bits(7, 0.011, 0.012, mgl32.Vec3{0.6, 0.32, 0.1}, mgl32.Vec3{0.85, 0.6, 0.3})},
		"metal": {sparks(14, 4.5, hot)},
		"ice":   {bits(8, 0.02, 0.005, mgl32.Vec3{0.7, 0.9, 1})},
	}
	Dust = []Spray{puffs(7, 2, 0.1)}
)
