package particle

// The colours that many effects share.
var (
	Dust   = []Color{{0.8, 0.72, 0.62}, {0.68, 0.6, 0.53}, {0.9, 0.84, 0.76}}
	Cloud  = []Color{{1, 1, 1}, {0.85, 0.85, 0.95}}
	Hot    = []Color{{6, 3, 0.7}, {5, 1.5, 0.25}, {6, 5, 2.5}}
	Golden = []Color{{2.6, 1.3, 0.05}, {3, 2, 0.3}}
)

// Puffs returns a spray of dust that billows and hangs.
func Puffs(count int, scatter, radius float32) Spray {
	return Spray{
		Count: count, Speed: 0.7, Scatter: scatter, Gravity: -0.8, Drag: 4.5, Life: 0.6,
		Radius: radius, Growth: 1.3, Colors: Dust, Opacity: 0.55, Hardness: 0.5,
	}
}

// Bits returns a spray of chips that fly and fall.
func Bits(count int, radius, streak float32, colors ...Color) Spray {
	return Spray{
		Count: count, Speed: 3.2, Scatter: 2.8, Gravity: 11, Drag: 0.8, Life: 0.55, Radius: radius,
		Streak: streak, Colors: colors, Opacity: 1, Hardness: 0.85,
	}
}

// Sparks returns a spray of hot sparks.
func Sparks(count int, speed float32) Spray {
	return Spray{
		Count: count, Speed: speed / 2, Scatter: speed, Gravity: 8, Drag: 1.5, Life: 0.42, Radius: 0.016,
		Streak: 0.016, Colors: Hot, Opacity: 1, Hardness: 0.4, Glow: true,
	}
}

// Glints returns a spray of lights that drift up.
func Glints(count int, speed, scatter float32, colors []Color) Spray {
	return Spray{
		Count: count, Speed: speed, Scatter: scatter, Gravity: -0.5, Drag: 3, Life: 0.9, Radius: 0.035,
		Streak: 0.02, Colors: colors, Opacity: 1, Hardness: 0.3, Glow: true,
	}
}

// InRing returns the spray as one that scatters only across its direction.
func (s Spray) InRing() Spray {
	s.Ring = true
	return s
}

// Debris is what a blow knocks out of each material, by its name. One that is not here gives nothing.
var Debris = map[string][]Spray{
	"stone": {Bits(5, 0.022, 0, Dust...)},
	"wood":  {Bits(7, 0.011, 0.012, Color{0.6, 0.32, 0.1}, Color{0.85, 0.6, 0.3})},
	"metal": {Sparks(14, 4.5)},
	"ice":   {Bits(8, 0.02, 0.005, Color{0.7, 0.9, 1})},
}
