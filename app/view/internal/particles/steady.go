//go:build cgo

package particles

import (
	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx"
	"tumbledown/sim/geom"
)

// The effects of this file go on for ever. They follow from the time alone, so they keep no state and need no start.

// cycle returns how far one of several particles is through its life,
// and a scatter from -1 to 1 that is new for each life.
func cycle(time, life float32, index, count int) (age float32, scatter geom.Vec3) {
	lives := time/life + float32(index)/float32(count)
	random := geom.Random(uint64(lives)<<8 + uint64(index))
	return lives - geom.Floor(lives), geom.V(random.Between(-1, 1), random.Between(-1, 1), random.Between(-1, 1))
}

// Halo appends the glow of the air round a light.
func Halo(all []gfx.Particle, at geom.Vec3, radius float32, color mgl32.Vec3) []gfx.Particle {
	return append(all, gfx.Particle{Position: vec(at), Radius: radius, Color: color, Opacity: 1, Glow: true})
}

// Fire appends what rises from a flame of some height: tongues, embers and smoke.
func Fire(all []gfx.Particle, at geom.Vec3, height, time float32) []gfx.Particle {
	const tongues, embers, wisps = 5, 5, 3
	for i := range tongues {
		t, scatter := cycle(time, 0.55, i, tongues)
		all = append(all, gfx.Particle{
			Position: vec(at.AddScaled(scatter.Flat(), 0.2*height*(1-0.5*t)).Add(geom.Up(height * (1.05*t - 0.25)))),
			Radius:   0.11 * height * (1 - t), Streak: vec(geom.Up(0.16 * height * (1 - t))),
			Color: mgl32.Vec3{1.8, 0.3 - 0.25*t, 0.005}, Opacity: min(6*t, 1), Hardness: 0.55, Glow: true,
		})
	}
	for i := range embers {
		t, scatter := cycle(time, 1.7, i, embers)
		sway, _ := geom.SinCos(7*t + 3*scatter.Y)
		drift := scatter.Flat().Scale(0.15 + 0.5*t).Add(geom.V(0.08*sway, (1.9+0.6*scatter.Y)*t, 0))
		all = append(all, gfx.Particle{
			Position: vec(at.AddScaled(drift, geom.Sqrt(height))),
			Radius:   0.016 * (1 - t*t), Streak: vec(geom.Up(0.012)),
			Color: mgl32.Vec3{6, 2.2 - 1.5*t, 0.2}, Opacity: 1, Hardness: 0.4, Glow: true,
		})
	}
	for i := range wisps {
		t, scatter := cycle(time, 2.2, i, wisps)
		all = append(all, gfx.Particle{
			Position: vec(at.AddScaled(scatter.Flat().Scale(0.3*t).Add(geom.Up(0.6+1.7*t)), height)),
			Radius:   height * (0.15 + 0.3*t),
			Color:    mgl32.Vec3{0.1, 0.09, 0.09}, Opacity: 0.9 * t * (1 - t) * (1 - t),
		})
	}
	return all
}

// Updraught appends the sparks that stream from a pad along a velocity.
func Updraught(all []gfx.Particle, at, velocity geom.Vec3, time float32) []gfx.Particle {
	const count = 12
	for i := range count {
		t, scatter := cycle(time, 1.1, i, count)
		all = append(all, gfx.Particle{
			Position: vec(at.AddScaled(scatter.Flat(), 0.8).AddScaled(velocity, t)),
			Radius:   0.022, Streak: vec(velocity.Scale(0.06)),
			Color: magic[i%2], Opacity: min(8*t, 1) * (1 - t), Hardness: 0.3, Glow: true,
		})
	}
	return all
}

// star appends a twinkle of four points that faces a camera.
func star(all []gfx.Particle, at geom.Vec3, camera geom.Quat, size, turn float32) []gfx.Particle {
	sin, cos := geom.SinCos(turn)
	for _, arm := range [...]geom.Vec3{{X: cos, Y: sin}, {X: -sin, Y: cos}} {
		all = append(all, gfx.Particle{
			Position: vec(at), Radius: 0.27 * size, Streak: vec(camera.Rotate(arm.Scale(0.73 * size))),
			Color: golden[0], Opacity: 1, Hardness: 0.6, Glow: true,
		})
	}
	return all
}

// Dizzy appends the stars that circle a head.
func Dizzy(all []gfx.Particle, at geom.Vec3, camera geom.Quat, size, time float32) []gfx.Particle {
	const count = 4
	for i := range count {
		sin, cos := geom.SinCos(4*time + 2*geom.Pi*float32(i)/count)
		all = star(all, at.AddScaled(geom.V(cos, 0.15*sin, sin), 0.3*size), camera, 0.07*size, 3*time)
	}
	return all
}

// Twinkle appends the stars that come and go about a treasure.
func Twinkle(all []gfx.Particle, at geom.Vec3, camera geom.Quat, size, time float32) []gfx.Particle {
	const count = 3
	for i := range count {
		t, scatter := cycle(time, 1.2, i, count)
		all = star(all, at.AddScaled(scatter, 0.4), camera, size*4*t*(1-t), t)
	}
	return all
}

// Beacon appends a shaft of light that stands on something to be found.
func Beacon(all []gfx.Particle, at geom.Vec3, strength float32) []gfx.Particle {
	const half = 2.2 // m
	gold := golden[0].Mul(0.3 * strength)
	all = append(all, gfx.Particle{
		Position: vec(at.Add(geom.Up(half - 0.3))), Radius: 0.22, Streak: vec(geom.Up(half)),
		Color: gold, Opacity: 1, Glow: true,
	})
	return Halo(all, at, 1, gold)
}

// Grinding appends the sparks that something leaves as it scrapes along at a velocity.
func Grinding(all []gfx.Particle, at, velocity geom.Vec3, time float32) []gfx.Particle {
	const count, life = 9, 0.4
	for i := range count {
		t, scatter := cycle(time, life, i, count)
		thrown := scatter.Flat().Scale(1.3).AddScaled(velocity, -1.4).Add(geom.Up(1.6 + 0.5*scatter.Y - 4*t*life))
		all = append(all, gfx.Particle{
			Position: vec(at.AddScaled(velocity.Unit(), -0.35).AddScaled(thrown, t*life)),
			Radius:   0.014, Streak: vec(thrown.Scale(0.016)),
			Color: hot[i%len(hot)], Opacity: (1 - t) * min(velocity.Length(), 1), Hardness: 0.4, Glow: true,
		})
	}
	return all
}

// Warning appends a level ring of red dashes.
func Warning(all []gfx.Particle, at geom.Vec3, radius, opacity, time float32) []gfx.Particle {
	const count = 20
	for i := range count {
		sin, cos := geom.SinCos(time + 2*geom.Pi*float32(i)/count)
		all = append(all, gfx.Particle{
			Position: vec(at.AddScaled(geom.V(cos, 0, sin), radius)), Radius: 0.05,
			Streak: vec(geom.V(-sin, 0, cos).Scale(0.1 * radius)),
			Color:  mgl32.Vec3{4, 0.15, 0.05}, Opacity: opacity, Hardness: 0.6, Glow: true,
		})
	}
	return all
}
