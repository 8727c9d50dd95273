package agent

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// keepApart turns and slows a step, to give other agents room. It stays on the navmesh, so they queue at doors.
func keepApart(f *world.Frame, navigator world.Navigator, step Step) Step {
	const mostYield = 0.7         // Two that face each other must not both stand still.
	const room, stride = 1.0, 0.5 // m: the gap from which it gives way; how far ahead it looks at the floor
	if Agents.Len(f) < 2 {
		return step
	}
	e := step.Entity
	position := f.Pose(e).Position
	radius, _ := size(f, e)
	ahead := step.To.Sub(position).Flat().Unit()
	right := ahead.Cross(geom.Up(1))
	var push geom.Vec3
	for _, body := range f.InSphere(f.Center(e), radius+room) {
		other := f.Owner(body)
		if other == e || !Agents.Has(f, other) {
			continue
		}
		otherRadius, _ := size(f, other)
		offset := position.Sub(f.Pose(other).Position).Flat()
		closeness := geom.Clamp(1-(offset.Length()-radius-otherRadius)/room, 0, 1)
		away, side := offset.Unit(), right
		// Two that meet head on both keep right.
		if away.Dot(right) < -0.1 {
			side = right.Neg()
		}
		inTheWay := geom.Max(-away.Dot(ahead), 0)
		push = push.AddScaled(away.AddScaled(side, 3*inTheWay), closeness)
		step.Yield = geom.Max(step.Yield, geom.Min(2*inTheWay*closeness, mostYield))
	}
	// It edges sideways, and never turns back.
	sideways := push.Reject(ahead)
	aside := position.AddScaled(ahead.Add(sideways).Unit(), stride)
	if push != (geom.Vec3{}) && navigator.Walkable(position, aside) {
		step.To = aside
	}
	return step
}
