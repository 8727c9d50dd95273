package session

import (
	"tumbledown/sim/feature/hat"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Mirror shows a player their avatar in a hat, in a copy of the game that stands still.
type Mirror struct {
	Shot
	before  *world.Frame
	player  int
	yaw     float32 // degrees, toward the camera
	seconds float32
}

// NewMirror returns one for a player's avatar in a frame.
func NewMirror(f *world.Frame, number int) *Mirror {
	const away, spokes = 3, 8 // m
	m := &Mirror{before: f.Clone(), player: number}
	m.Frame = f.Clone()
	m.Previous = m.Frame
	m.Blend = 1
	avatar := f.Avatar(number)
	if avatar == 0 {
		return m
	}
	m.Focus = player.Gaze(f, avatar).Position.Add(geom.Up(-0.1))
	facing, _ := player.AllControls.Get(f, avatar).Angles()
	for spoke := range spokes { // From behind if there is room, so that the way ahead is the background.
		m.yaw = facing + 180 + 360*float32(spoke)/spokes
		m.Eye = m.Focus.AddScaled(geom.Euler(geom.V(6, m.yaw, 0).Scale(geom.Degree)).Forward(), away)
		if !f.Blocked(m.Focus, m.Eye) {
			break
		}
	}
	return m
}

// Advance has the avatar wear a hat, and turn from side to side.
func (m *Mirror) Advance(seconds float32, worn hat.Kind) {
	m.seconds += seconds
	sway, _ := geom.SinCos(0.9 * m.seconds)
	var input world.Input
	input.Players[m.player].Hat = uint8(worn)
	input.Players[m.player].SetLook(wrapped(m.yaw+35*sway), 0)
	m.Frame.CopyFrom(m.before)
	m.Frame.Step(&input)
}
