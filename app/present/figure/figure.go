package figure

import "tumbledown/sim/geom"

// Motion is what a character on its feet is doing.
type Motion struct {
	Body          geom.Pose // of its feet
	Velocity      geom.Vec3 // over the floor, or in the air over the one that it left
	Floor, Normal geom.Vec3 // the floor's velocity, and its up
	Grounded      bool
	Pitch         float32 // of its look

	Windup float32 // from just over 0 as a blow begins, to 1 as it hits; otherwise 0
	Smash  bool    // its blows are with both fists, and no kicks
	Holds  bool
	Grips  [2]geom.Vec3 // where its hands hold, in the world
	Strain float32      // from 0 to 1: how hard it works at what it holds
	Points bool
	Target geom.Vec3 // what its right hand points at, in the world
	Hunts  bool
	Cheers bool

	Carriage Carriage
	Stoops   bool // it leans far forward, with its hands out
	Reels    bool // it is dizzy on its feet
}

// Figure is one character's animation. Set its skeleton, and then call Stand or Lie for every drawn frame.
type Figure struct {
	*Skeleton
	Pose   Pose
	Places [Bones]geom.Pose // of Pose
	Time   float32          // s, for breathing and the like; start each figure at another

	begun, down bool
	origin      geom.Vec3 // in the last update
	gait        gait
	manner
	flail [4]float32 // while it is down, the weight for each arm and leg

	// On falling or getting up, the last pose gives way to the new one.
	former Pose             // its hips are from the origin
	target [Bones]geom.Quat // the new pose's turns, with the signs that choose the way round to them
	since  float32          // s
}

// manner is what changes gradually.
type manner struct {
	yaw, pitch          float32
	velocity            geom.Vec3 // level
	twist, effort, rise float32   // the hips' turn toward its way, how hard it runs, and its speed upward
	lean, normal        geom.Vec3 // its eased velocity, and the floor's eased up
	air, hold, hunt     float32   // weights
	cheer, stoop, reel  float32
	strain, point       float32
	aim                 geom.Vec3    // what it points or last pointed at
	blow                float32      // 0 to 1 until the hit, and on to 2 after it
	squat, jolt         float32      // of a landing: the depth, in legs, and its time
	grips               [2]geom.Vec3 // in the space of its stance
}

const (
	fallSeconds  = 0.14
	getUpSeconds = 0.75
	longestMove  = 3 // m in an update; a longer one is no step
)

// Stand animates a character that is up.
func (f *Figure) Stand(m *Motion, seconds float32) {
	moved := m.Body.Position.Sub(f.origin).AddScaled(m.Floor, -seconds)
	yaw, _ := geom.YawPitch(m.Body.Orientation.Forward())
	afresh := f.change(false, m.Body.Position, seconds)
	if afresh {
		moved = geom.Vec3{}
		f.manner = manner{yaw: yaw, pitch: m.Pitch, normal: geom.Up(1), jolt: 1}
	}
	f.turn(yaw, m.Pitch, seconds)
	f.follow(m, seconds)

	w := walk{moved: moved.Flat(), velocity: f.velocity, yaw: f.yaw + f.twist, leg: f.striding(m)}
	for i, leg := range Legs {
		w.homes[i] = yawed(w.yaw).Rotate(f.Skeleton[leg+2].Flat().Mul(geom.V(1.25-0.4*f.effort, 1, 1)))
	}
	if afresh {
		f.gait.rest(&w)
	}
	f.gait.update(&w, seconds)

	f.pose(m, 1-Ramp(0.5*getUpSeconds, getUpSeconds, f.since))
	f.blend(0.3*getUpSeconds, 0.62*getUpSeconds) // It curls up, and then rolls onto its feet.
	if f.since < getUpSeconds {
		f.keepOn(m.Body.Position.Y, Ramp(0, 0.1, f.since)*(1-Ramp(0.6*getUpSeconds, getUpSeconds, f.since))*(1-f.air))
	}
}

// change moves time on, and reports whether the figure has just appeared, fallen or got up.
func (f *Figure) change(down bool, origin geom.Vec3, seconds float32) (afresh bool) {
	f.Time += seconds
	f.since += seconds
	jumped := !f.begun || origin.Distance(f.origin) > longestMove
	afresh = jumped || down != f.down
	if jumped {
		f.since = getUpSeconds
	} else if afresh {
		f.former = f.Pose
		f.target = f.Pose.Turns
		f.since = 0
		f.former.Hips = f.Pose.Hips.Sub(origin)
	}
	f.begun = true
	f.down = down
	f.origin = origin
	return afresh
}

// blend lets the former pose go: the limbs' within one duration, and the hips' within another. Each bone keeps
// to the way round that it began with, since the shorter way can change sides, and the bone would jump.
func (f *Figure) blend(limbs, hips float32) {
	if f.since < max(limbs, hips) {
		f.Pose.Hips = f.former.Hips.Add(f.origin).Lerp(f.Pose.Hips, Ramp(0, hips, f.since))
		for b := range Bones {
			share := Ramp(0, limbs, f.since)
			if b == Hips {
				share = Ramp(0, hips, f.since)
			}
			f.target[b] = nearer(f.Pose.Turns[b], f.target[b])
			f.Pose.Turns[b] = nlerp(f.former.Turns[b], f.target[b], share)
			f.Pose.Stretch[b] = geom.Lerp(f.former.Stretch[b], f.Pose.Stretch[b], share)
		}
	}
	f.Places = f.Place(&f.Pose)
}

// keepOn lifts or lowers the figure, by a weight, until its lowest joint rests on a floor.
func (f *Figure) keepOn(floor, weight float32) {
	lowest := f.Pose.Hips.Y
	for _, place := range f.Places {
		lowest = min(lowest, place.Position.Y)
	}
	f.Pose.Hips.Y += (floor + f.Skeleton[FootR].Y - lowest) * weight
	f.Places = f.Place(&f.Pose)
}

// turn follows a look, which a mouse can flick faster than any body turns.
func (f *Figure) turn(yaw, pitch, seconds float32) {
	const rate, fastest = 30, 16 // 1/s, rad/s
	f.yaw = geom.WrapAngle(f.yaw +
		geom.Clamp(geom.WrapAngle(yaw-f.yaw)*(1-geom.Exp(-rate*seconds)), -fastest*seconds, fastest*seconds))
	chase(&f.pitch, pitch, rate/2, seconds)
}

func (f *Figure) follow(m *Motion, seconds float32) {
	const fullEffort, mostTwist, recovery, fastestWindup = 5.5, 1, 0.42, 10 // m/s, rad, s, 1/s
	f.velocity = f.velocity.Lerp(m.Velocity.Flat(), 1-geom.Exp(-25*seconds))
	way := yawed(f.yaw).Unrotate(f.velocity)
	// The hips turn along its way, or against it when it backs, so that the legs need not cross.
	twist, _ := geom.YawPitch(way)
	if geom.Abs(twist) > 1.9 {
		twist = geom.WrapAngle(twist + geom.Pi)
	}
	chase(&f.twist, geom.Clamp(twist, -mostTwist, mostTwist)*Ramp(0.2, 1.5, way.Length()), 5, seconds)
	chase(&f.effort, min(way.Length()/fullEffort, 1), 12, seconds)
	f.lean = f.lean.Lerp(way.Limit(8), 1-geom.Exp(-7*seconds))

	f.jolt += seconds
	if m.Grounded && f.air > 0.5 && f.jolt > 0.3 {
		f.squat = geom.Clamp(-f.rise/18, 0.08, 0.42)
		f.jolt = 0
	}
	chase(&f.rise, m.Velocity.Y, 14, seconds)
	if m.Grounded {
		f.normal = f.normal.Lerp(m.Normal, 1-geom.Exp(-12*seconds))
		fade(&f.air, false, 0.11, seconds)
	} else {
		fade(&f.air, true, 0.2, seconds)
	}
	fade(&f.hold, m.Holds, 0.22, seconds)
	fade(&f.hunt, m.Hunts, 0.35, seconds)
	fade(&f.cheer, m.Cheers, 0.35, seconds)
	fade(&f.stoop, m.Stoops, 0.25, seconds)
	fade(&f.reel, m.Reels, 0.25, seconds)
	fade(&f.point, m.Points, 0.16, seconds)
	chase(&f.strain, m.Strain, 8, seconds)
	if m.Points {
		f.aim = m.Target
	}
	if m.Holds {
		for i, grip := range m.Grips {
			f.grips[i] = f.grips[i].Lerp(f.Stance().Unapply(grip), max(1-geom.Exp(-30*seconds), 1-f.hold))
		}
	}

	// A blow that is learned of late hurries, and one that is taken back plays out: neither jumps.
	if m.Windup > 0 && f.blow <= 1 {
		f.blow = geom.Clamp(m.Windup, f.blow, f.blow+fastestWindup*seconds)
	} else if f.blow > 0 {
		f.blow += seconds / recovery
		if f.blow >= 2 {
			f.blow = 0
		}
	}
}

// Down reports whether it was last posed by [Figure.Lie].
func (f *Figure) Down() bool { return f.down }

// Blow returns how far through a blow the figure is: 0 outside one, 1 at the hit, and nearly 2 as it ends.
func (f *Figure) Blow() float32 { return f.blow }

// Hold returns how far its hands have gone to their grips, from 0 to 1.
func (f *Figure) Hold() float32 { return Ramp(0, 1, f.hold) }

// Strain returns how hard it works at what it holds, from 0 to 1.
func (f *Figure) Strain() float32 { return f.strain }

// Point returns how far its right arm is raised to point, from 0 to 1, and at what.
func (f *Figure) Point() (weight float32, target geom.Vec3) { return Ramp(0, 1, f.point), f.aim }

// Brace returns the radians by which it leans back against a load. It leans forward into one that it shoves.
func (f *Figure) Brace() float32 {
	return f.strain * (0.3 + geom.Clamp(0.45*f.lean.Z, -0.6, 0.25) + 0.025*f.strain*Sin(47*f.Time)) * (1 - f.Air())
}

// Cheer returns how far it is into a cheer, from 0 to 1.
func (f *Figure) Cheer() float32 { return f.cheer }

// Grip returns where a hand holds or last held.
func (f *Figure) Grip(side int) geom.Vec3 { return f.Stance().Apply(f.grips[side]) }

// Stance returns where it stands, and the way that it has turned to so far.
func (f *Figure) Stance() geom.Pose { return geom.Pose{Position: f.origin, Orientation: yawed(f.yaw)} }

// Landed reports whether a foot came down in the last update.
func (f *Figure) Landed(side int) bool { return f.gait.feet[side].landed && f.air == 0 }

// Planted reports whether a foot bears on the floor.
func (f *Figure) Planted(side int) bool {
	return !f.down && !f.gait.feet[side].lifted && f.air == 0 && f.blow == 0 && f.since >= getUpSeconds
}

// Fright returns how alarming its flight is, from 0 to 1.
func (f *Figure) Fright() float32 { return f.air * Ramp(5, 8.5, geom.Abs(f.rise)) }
