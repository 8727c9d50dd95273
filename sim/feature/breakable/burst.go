package breakable

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// launch gives the pieces the whole's mass and momentum, and sends them apart.
func launch(f *world.Frame, whole ecs.Entity, plans []plan, by blow) {
	const usualDensity, lightest = 500, 0.001 // kg/m³ and kg, as for any body
	var volume float32
	var center geom.Vec3
	for _, p := range plans {
		volume += p.Volume
		center = center.Lerp(p.pose.Position, p.Volume/volume)
	}
	body := f.Body(whole)
	mass, velocity, spin := f.Physics.Mass(body), f.Physics.Velocity(body), f.Physics.AngularVelocity(body)
	if f.Physics.Motion(body) != physics.Dynamic {
		mass = float32(volume * usualDensity)
		// A light pane does not fly off faster than what hit it.
		velocity = f.Physics.VelocityAt(body, center).AddScaled(by.direction, geom.Min(by.impulse/mass, by.speed))
		topple(plans, center, by)
	}
	burst(plans, by, geom.Random(uint64(f.NameOf(whole).Instance)+uint64(f.Tick)))

	var drift geom.Vec3 // that those two would add to the whole
	for _, p := range plans {
		drift = drift.AddScaled(p.velocity, p.Volume/volume)
	}
	for i := range plans {
		p := &plans[i]
		p.mass = geom.Max(mass*p.Volume/volume, lightest)
		p.velocity = p.velocity.Sub(drift).Add(velocity).Add(spin.Cross(p.pose.Position.Sub(center)))
		p.spin = p.spin.Add(spin)
	}
}

// burst throws the pieces apart, and those nearest the blow along it.
func burst(plans []plan, by blow, random geom.Random) {
	const least, most, shareOfBlow = 1.2, 3, 0.2 // m/s, m/s
	speed := geom.Clamp(float32(by.speed*shareOfBlow), least, most)
	scatter := func() geom.Vec3 { return geom.V(random.Between(-1, 1), random.Between(-1, 1), random.Between(-1, 1)) }
	reach := float32(0.001)
	for _, p := range plans {
		reach = geom.Max(reach, p.pose.Position.Distance(by.position))
	}
	for i := range plans {
		p := &plans[i]
		away := p.pose.Position.Sub(by.position)
		kick := away.Unit().Scale(0.6).AddScaled(scatter(), 0.4).AddScaled(by.direction, 1-away.Length()/reach)
		p.velocity = p.velocity.AddScaled(kick, speed)
		p.spin = p.spin.AddScaled(scatter(), speed/geom.Max(float32(reach*0.5), 0.4))
	}
}

// topple sends the top of a standing thing across its breadth, away from the blow, and kicks its foot out.
// Without it, the pieces of a wall would stand as the wall did.
func topple(plans []plan, center geom.Vec3, by blow) {
	const fastest, speedPerMetre = 2.8, 3 // m/s, and that for each metre from the middle to the top
	var breadth geom.Vec3
	height := float32(0.001)
	for _, p := range plans {
		away := p.pose.Position.Sub(center)
		height = geom.Max(height, away.Y)
		if away.Flat().LengthSq() > breadth.LengthSq() {
			breadth = away.Flat()
		}
	}
	across := breadth.Cross(geom.Up(1)).Unit()
	if across.Dot(by.direction) < 0 {
		across = across.Neg()
	}
	speed := geom.Min(float32(height*speedPerMetre), fastest)
	for i := range plans {
		p := &plans[i]
		way := across.Scale(speed)
		if p.pose.Position.Y < center.Y {
			way = way.Neg()
		}
		p.velocity = p.velocity.Add(way)
		p.spin = p.spin.Add(geom.Up(1.5).Cross(way))
	}
}
