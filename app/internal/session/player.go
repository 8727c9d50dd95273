package session

import (
	"math"

	"tumbledown/netplay"
	"tumbledown/sim/action"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/hat"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// LocalPlayer is the person at this machine: the picture that they are shown, and their look, which turns between
// the ticks. The picture has no frame until a guest has been let in.
type LocalPlayer struct {
	netplay.Picture
	Status netplay.Status // of what the picture shows
	// Session is where their input goes. It is nil while they only watch, as they do a script or the past.
	Session *netplay.Session
	// Hat is what they have chosen to wear. It goes to everyone with their input.
	Hat hat.Kind

	seen       *netplay.Session // that the picture is of
	yaw, pitch float32
	aside      struct{ yaw, pitch float32 } // how far the look has gone to turning a load, and not the camera
	diverted   bool                         // it goes there now
	faced      ecs.Entity                   // the avatar that the look was taken from
	entered    world.Tick                   // of the frame that it was taken in
	presses    presses
	spectating spectating
}

// See takes a new picture. After one that does not follow from the last, the look is the avatar's again.
func (p *LocalPlayer) See(picture netplay.Picture) {
	cut := picture.Level != p.Level || picture.Epoch != p.Epoch
	moved := picture.Level != p.Level
	p.Picture = picture
	p.seen = p.Session
	if p.Level == nil {
		p.faced = 0
		return
	}
	switch {
	case p.Player < 0:
		p.faced = 0
		if moved || p.entered != p.Frame.Entered() { // Where they flew to may be nowhere in the new level.
			p.spectating = spectating{followed: p.spectating.followed, idle: math.MaxInt16}
		}
	case !cut && p.entered != p.Frame.Entered(): // The last level's look may have turned the avatar by now.
		p.faced = p.Avatar()
		p.yaw = player.StartingYaw(p.Frame, p.Player)
		p.pitch = 0
	case cut || p.faced != p.Avatar():
		p.faced = p.Avatar()
		p.yaw, p.pitch = p.lookIn(p.Frame)
		p.presses = presses{}
	}
	p.entered = p.Frame.Entered()
	if p.Session != nil {
		p.presses.shown(p.Session, &p.Status, p.Frame.Tick)
	}
}

// Avatar returns the local player's, or zero.
func (p *LocalPlayer) Avatar() ecs.Entity {
	if p.Player < 0 {
		return 0
	}
	return p.Frame.Avatar(p.Player)
}

func (p *LocalPlayer) lookIn(f *world.Frame) (yaw, pitch float32) {
	if controls := player.AllControls.Get(f, f.Avatar(p.Player)); controls != nil {
		return controls.Angles()
	}
	return 0, 0
}

// Turn turns the look by some degrees. The camera follows at once, and the avatar at the next tick.
// While the avatar turns a load by its look, the camera stays as it is.
func (p *LocalPlayer) Turn(yaw, pitch float32) {
	if yaw != 0 || pitch != 0 {
		p.spectating.idle = 0
	}
	if p.diverted {
		p.aside.yaw = wrapped(p.aside.yaw + yaw)
		p.aside.pitch = geom.Clamp(p.aside.pitch+pitch, -player.MaxPitch-p.pitch, player.MaxPitch-p.pitch)
		return
	}
	p.yaw = wrapped(p.yaw + yaw)
	p.pitch = geom.Clamp(p.pitch+pitch, -player.MaxPitch, player.MaxPitch)
}

func wrapped(degrees float32) float32 { return degrees - 360*geom.Floor(degrees/360+0.5) }

// Look returns where the local player looks at this moment, in degrees.
func (p *LocalPlayer) Look() (yaw, pitch float32) {
	if p.Session != nil {
		return p.yaw, p.pitch
	}
	yaw0, pitch0 := p.lookIn(p.Previous)
	yaw, pitch = p.lookIn(p.Frame)
	return yaw0 + wrapped(yaw-yaw0)*p.Blend, geom.Lerp(pitch0, pitch, p.Blend)
}

// Hold sets the axes and the buttons. Each press counts in a tick of its own, however short it was.
func (p *LocalPlayer) Hold(input action.State, tapped action.Buttons) {
	if p.Status.Spectating && p.Session != nil && p.Frame != nil {
		p.steer(input, tapped)
	}
	// Before there is an avatar, a look would turn it from how its spawn point faces.
	if p.Session == nil || p.Session != p.seen || p.faced == 0 {
		p.presses = presses{}
		p.diverted = false
		return
	}
	controls := player.AllControls.Get(p.Frame, p.faced)
	p.diverted = controls != nil && controls.Diverts(input.Buttons)
	if !p.diverted {
		p.aside.yaw = 0
		p.aside.pitch = 0
	}
	input.SetLook(p.yaw+p.aside.yaw, p.pitch+p.aside.pitch)
	input.Hat = uint8(p.Hat)
	p.presses.add(hold{input, tapped})
	p.presses.pass(p.Session, &p.Status, p.Frame.Tick)
}
