package particle

import "tumbledown/sim/geom"

// Sprite is a round spot that faces the camera.
type Sprite struct {
	Position geom.Vec3
	Radius   float32
	Streak   geom.Vec3 // it is stretched this far to each side of Position
	Hardness float32   // from 0, which fades from the middle, to 1, a crisp disc
	Color    Color
	Opacity  float32
	Glow     bool // it adds its own light, as a spark does; without that it is lit, and covers, as dust does
}

// Sprites is the particles of one drawn frame. Its effects follow from the time alone, so they keep no state and need
// no start.
type Sprites []Sprite

// Add adds one.
func (s *Sprites) Add(sprite Sprite) { *s = append(*s, sprite) }

// Cycle returns how far one of several particles is through its life, from 0 to 1,
// and a scatter from -1 to 1 that is new for each life.
func Cycle(time, life float32, index, count int) (age float32, scatter geom.Vec3) {
	lives := time/life + float32(index)/float32(count)
	random := geom.Random(uint64(lives)<<8 + uint64(index))
	return lives - geom.Floor(lives), geom.V(random.Between(-1, 1), random.Between(-1, 1), random.Between(-1, 1))
}

// Halo adds the glow of the air round a light.
func (s *Sprites) Halo(at geom.Vec3, radius float32, color Color) {
	s.Add(Sprite{Position: at, Radius: radius, Color: color, Opacity: 1, Glow: true})
}

// Fire adds what rises from a flame of some height: tongues, embers and smoke.
func (s *Sprites) Fire(at geom.Vec3, height, time float32) {
	const tongues, embers, wisps = 5, 5, 3
	for i := range tongues {
		t, scatter := Cycle(time, 0.55, i, tongues)
		s.Add(Sprite{
			Position: at.AddScaled(scatter.Flat(), 0.2*height*(1-0.5*t)).Add(geom.Up(height * (1.05*t - 0.25))),
			Radius:   0.11 * height * (1 - t), Streak: geom.Up(0.16 * height * (1 - t)),
			Color: Color{1.8, 0.3 - 0.25*t, 0.005}, Opacity: min(6*t, 1), Hardness: 0.55, Glow: true,
		})
	}
	for i := range embers {
		t, scatter := Cycle(time, 1.7, i, embers)
		sway, _ := geom.SinCos(7*t + 3*scatter.Y)
		drift := scatter.Flat().Scale(0.15 + 0.5*t).Add(geom.V(0.08*sway, (1.9+0.6*scatter.Y)*t, 0))
		s.Add(Sprite{
			Position: at.AddScaled(drift, geom.Sqrt(height)), Radius: 0.016 * (1 - t*t), Streak: geom.Up(0.012),
			Color: Color{6, 2.2 - 1.5*t, 0.2}, Opacity: 1, Hardness: 0.4, Glow: true,
		})
	}
	for i := range wisps {
		t, scatter := Cycle(time, 2.2, i, wisps)
		s.Add(Sprite{
			Position: at.AddScaled(scatter.Flat().Scale(0.3*t).Add(geom.Up(0.6+1.7*t)), height),
			Radius:   height * (0.15 + 0.3*t),
			Color:    Color{0.1, 0.09, 0.09}, Opacity: 0.9 * t * (1 - t) * (1 - t),
		})
	}
}

// Star adds a star of four points that faces a camera, turned by an angle.
func (s *Sprites) Star(at geom.Vec3, camera geom.Quat, size, turn float32) {
	sin, cos := geom.SinCos(turn)
	for _, arm := range [...]geom.Vec3{{X: cos, Y: sin}, {X: -sin, Y: cos}} {
		s.Add(Sprite{
			Position: at, Radius: 0.27 * size, Streak: camera.Rotate(arm.Scale(0.73 * size)),
			Color: Golden[0], Opacity: 1, Hardness: 0.6, Glow: true,
		})
	}
}

// Twinkle adds the stars that come and go about a treasure.
func (s *Sprites) Twinkle(at geom.Vec3, camera geom.Quat, size, time float32) {
	const count = 3
	for i := range count {
		t, scatter := Cycle(time, 1.2, i, count)
		s.Star(at.AddScaled(scatter, 0.4), camera, size*4*t*(1-t), t)
	}
}
