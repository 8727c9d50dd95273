package solver

import "tumbledown/sim/geom"

// load is the impulse that a joint gives B: through its anchor, and as a couple.
type load struct{ linear, angular geom.Vec3 }

// add takes in a row's impulse. Its angular part is about B's centre, until [jointBase.bear] has it.
func (l *load) add(r *row, impulse float32) {
	if impulse == 0 { // An idle row may hold anything.
		return
	}
	l.linear = l.linear.AddScaled(r.linear, impulse)
	l.angular = l.angular.AddScaled(r.armB, impulse)
}

// bear adds a substep's load to the tick's: that of its rows, and any impulse straight through its anchor.
func (j *jointBase) bear(rows *load, atAnchor geom.Vec3) {
	j.load.linear = j.load.linear.Add(rows.linear).Add(atAnchor)
	j.load.angular = j.load.angular.Add(rows.angular).Sub(j.anchorB.Cross(rows.linear))
}

// Overloaded reports whether the tick that left a cache asked more of the joint than it can bear.
func (p *JointParams) Overloaded(c *JointCache) bool {
	return p.BreakForce != 0 && c.Force > p.BreakForce || p.BreakTorque != 0 && c.Torque > p.BreakTorque
}
