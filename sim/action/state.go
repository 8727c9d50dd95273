package action

import "tumbledown/sim/geom"

// State is one player's input in one tick. It holds only integers, so it is the same wherever it travels.
type State struct {
	Right, Forward int8           // the move, in 127ths
	Axes           [MoreAxes]int8 // the other axes, likewise
	Yaw, Pitch     int16          // the look, in 65536ths of a turn
	Looks          bool           // false leaves the look as it is
	Hat            uint8          // which one the player has chosen to wear; 0 for none
	Buttons        Buttons
}

// MostHats is the highest number that a hat may have.
const MostHats = 127

const axisSteps, stepsPerDegree = 127, 65536.0 / 360

// Steps returns where an axis is kept.
func (s *State) Steps(axis Axis) *int8 {
	switch axis {
	case Right:
		return &s.Right
	case Forward:
		return &s.Forward
	}
	return &s.Axes[axis-Forward-1]
}

// SetAxis sets an axis, from −1 to 1.
func (s *State) SetAxis(axis Axis, value float32) {
	*s.Steps(axis) = int8(geom.Round(geom.Clamp(value, -1, 1) * axisSteps))
}

// Axis returns an axis, from −1 to 1.
func (s State) Axis(axis Axis) float32 { return float32(float32(*s.Steps(axis)) / axisSteps) }

// SetMove sets the move, relative to the yaw. One longer than 1 is shortened.
func (s *State) SetMove(right, forward float32) {
	move := geom.V(right, 0, forward).Limit(1)
	s.SetAxis(Right, move.X)
	s.SetAxis(Forward, move.Z)
}

// Move returns the move in the space of a character: X is to its right and −Z ahead. Its length is at most 1.
func (s State) Move() geom.Vec3 {
	return geom.V(float32(s.Right)/axisSteps, 0, float32(-int(s.Forward))/axisSteps).Limit(1)
}

// SetLook sets the look, in degrees. Yaw wraps, and pitch stops at straight up or down.
func (s *State) SetLook(yaw, pitch float32) {
	s.Yaw = int16(geom.Round(yaw * stepsPerDegree))
	s.Pitch = int16(geom.Round(geom.Clamp(pitch, -90, 90) * stepsPerDegree))
	s.Looks = true
}

// Look returns the look, in degrees.
func (s State) Look() (yaw, pitch float32) {
	const degreesPerStep = 1 / stepsPerDegree
	return float32(float32(s.Yaw) * degreesPerStep), float32(float32(s.Pitch) * degreesPerStep)
}
