package physics

import (
	"testing"

	"tumbledown/sim/geom"
)

// character adds an upright, frictionless capsule with its origin at its middle and its feet at a point.
func (l *lab) character(feet geom.Vec3) BodyID {
	id := l.AddBody(0, geom.At(feet.Add(geom.Up(0.9))), BodyDef{
		Motion: Dynamic, Mass: 70, GravityScale: 1, Upright: true,
	})
	l.AddShape(id, 0, ShapeDef{Geometry: Capsule(0.4, 1.8)})
	return id
}

func (l *lab) walk(id BodyID, velocity geom.Vec3) {
	l.SetVelocity(id, velocity.Add(geom.Up(l.Velocity(id).Y)))
}

func TestATurningCharacterKeepsItsGround(t *testing.T) {
	l := newLab(t)
	floor := l.floor()
	l.fix(Box(v(1, 4, 20)), v(3.5, 2, 0))
	id := l.character(v(0, 0, 0))
	l.run(10)
	for tick := range 120 {
		l.SetPose(id, geom.Pose{Position: l.at(id), Orientation: geom.Euler(geom.Up(float32(tick)))})
		l.walk(id, v(6, 0, 1))
		l.run(1)
		ground := l.Touches(id, nil)[0]
		l.want("the floor first", ground.Other == floor)
		l.nearVec("its normal", ground.Normal, geom.Up(1), 1e-5)
		l.nearVec("its place", ground.Position, l.at(id).Flat(), 1e-3)
		l.near("its separation", ground.Separation, 0, 1e-3)
		l.near("its impulse", ground.Impulse, 70*g*Dt, 0.2)
	}
	l.nearVec("where the wall leaves it", l.at(id), v(2.6, 0.9, 2), 0.002)
	l.nearVec("its axis", l.Pose(id).Orientation.Rotate(geom.Up(1)), geom.Up(1), 1e-6)
}

func TestACharacterPushesACrateButNotThroughAWall(t *testing.T) {
	for _, mass := range []float32{0.5, 20} {
		l := newLab(t)
		l.floor()
		l.fix(Box(v(0.1, 4, 20)), v(4.05, 2, 0))
		crate, id := l.drop(cube(0.8), v(2, 0.4, 0), mass), l.character(v(0, 0, 0))
		l.under("the crate's depth in the wall", l.greatest(180, func() float32 {
			l.walk(id, v(6, 0, 0))
			return l.at(crate).X - 3.6
		}), 0.03)
		l.nearVec("the crate", l.at(crate), v(3.6, 0.4, 0), 0.05)
	}
}

func TestAHeldBodyPressedOnAWallLiesStill(t *testing.T) {
	for name, wall := range map[string]Geometry{"box": Box(v(10, 0.05, 10)), "mesh": grid(t, 10, 1)} {
		t.Run(name, func(t *testing.T) {
			l := newLab(t)
			l.add(wall, geom.Pose{Position: v(2, 0, 0), Orientation: aboutZ(geom.Pi / 2)}, BodyDef{})
			crate := l.add(cube(0.8), geom.Pose{Orientation: geom.Euler(v(0.1, 0.2, 0.3))}, dynamic(20))
			l.SetWeightless(crate, true)
			press := func() float32 {
				l.SetVelocity(crate, v(3, 0, 0).Sub(l.at(crate)).Scale(20).Limit(12))
				return l.at(crate).X + 0.4 - l.Center(l.bodyID(1)).X
			}
			l.under("its depth", l.greatest(120, press), 0.02)
			before := l.at(crate)
			l.under("its shaking", l.greatest(120, func() float32 { press(); return l.at(crate).Distance(before) }),
				0.005)
		})
	}
}

func TestAKinematicBodyCarriesItsLoad(t *testing.T) {
	l := newLab(t)
	l.Sleep = true
	platform := l.add(Box(v(6, 0.2, 6)), geom.At(v(0, -0.1, 0)), BodyDef{Motion: Kinematic})
	crate := l.drop(cube(0.8), v(2, 0.4, 0), 20)
	l.run(90)
	l.want("both asleep", l.Asleep(platform) && l.Asleep(crate))
	for _, velocity := range []geom.Vec3{v(0.01, 0, 0), v(0.5, 1, 0), v(0, 0, 0), v(0, -0.5, 0.3)} {
		l.SetVelocity(platform, velocity)
		l.SetAngularVelocity(platform, geom.Up(velocity.Length()/2))
		l.run(30)
		place, from := l.Pose(platform).Unapply(l.at(crate)), l.at(platform)
		l.run(240)
		l.nearVec("the platform", l.at(platform), from.AddScaled(velocity, 4), 1e-4)
		l.nearVec("the crate's place on it", l.Pose(platform).Unapply(l.at(crate)), place, 0.01)
		l.near("its height", place.Y, 0.5, 0.002)
	}
}

func TestACharacterCrossesARopeBridge(t *testing.T) {
	l := newLab(t)
	l.Sleep = true
	l.fix(Box(v(4, 1, 4)), v(-2, -0.5, 0))
	l.fix(Box(v(40, 1, 4)), v(30, -0.5, 0))
	var last BodyID
	for i := range 21 {
		var plank BodyID
		def := JointDef{Kind: Hinge, B: last, Friction: 0.5}
		if i < 20 {
			plank = l.drop(Box(v(0.46, 0.06, 1.5)), v(0.25+0.5*float32(i), -0.03, 0), 4)
			def.A, def.B = last, plank
		}
		l.join(def, v(0.5*float32(i), -0.03, 0), xTo(v(0, 0, 1)))
		last = plank
	}
	walker := l.character(v(-1, 0, 0))
	l.under("the bridge's sag", l.greatest(300, func() float32 {
		l.walk(walker, v(3, 0, 0))
		return 0.9 - l.at(walker).Y
	}), 0.6)
	l.want("it across", l.at(walker).X > 11 && l.at(walker).Y > 0.85)
	l.under("the worst gap once it is left", l.greatest(120, l.worstGap), 0.005)
}
