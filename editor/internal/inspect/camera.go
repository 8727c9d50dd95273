package inspect

import (
	"tumbledown/editor/internal/property"
	"tumbledown/editor/internal/viewport"
	"tumbledown/netplay"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
)

type camera struct {
	viewport.Camera
	free     bool
	seeks    bool       // it is to go to the selection, once the frame that has that is on show
	followed string     // the entity that it moves with
	anchor   *geom.Vec3 // where that was in the last picture
}

// FreeCamera returns the camera for a picture, or nil for the player's own.
func (in *Inspector) FreeCamera(p *netplay.Picture, open bool) *geom.Pose {
	c := &in.camera
	if !c.free || !open && !in.Playback.Past() {
		return nil
	}
	if e := p.Frame.Find(c.followed); e != 0 && c.followed != "" {
		at := property.Center(p.Frame, e)
		if p.Previous.Stores().Alive(e) {
			at = property.Center(p.Previous, e).Lerp(at, p.Blend)
		}
		if c.anchor != nil {
			c.Position = c.Position.Add(at.Sub(*c.anchor))
		}
		c.anchor = &at
	}
	return new(c.Pose())
}

// CameraIsFree reports whether the camera has left the player's head.
func (in *Inspector) CameraIsFree() bool { return in.camera.free }

// Following reports whether the camera moves with an entity.
func (in *Inspector) Following() bool { return in.camera.followed != "" }

// Flying reports whether the keys are working the camera.
func (in *Inspector) Flying() bool { return in.camera.Flying() }

// CameraHelp says how the camera is worked.
func (in *Inspector) CameraHelp() string { return in.input.CameraHelp() }

// steer lets any use of the camera's controls take it out of the player's head.
func (in *Inspector) steer() (busy bool) {
	c := &in.camera
	if !c.free {
		c.Place(in.lens.Pose)
		c.followed = ""
	}
	before := c.Pose()
	busy = c.Steer(&in.input, in.lens)
	if !c.free && c.Pose() != before {
		in.ToggleCamera()
	}
	return busy
}

// ToggleCamera frees the camera, or gives it back to the player.
func (in *Inspector) ToggleCamera() {
	c := &in.camera
	c.free = !c.free
	if avatar := in.Frame.Avatar(in.Player); !c.free || avatar == 0 || property.Disabled(in.Frame, avatar) {
		return
	}
	// It steps back over the avatar's shoulder, or it would start inside the head.
	back := c.Pose().Orientation.Rotate(geom.V(0.5, 0.7, 2.2))
	if in.Frame.Blocked(c.Position, c.Position.Add(back)) {
		back = geom.Up(0.6)
	}
	c.Position = c.Position.Add(back)
}

// swapControls takes the controls, or frees the mouse.
// Whoever takes them wants the player's eyes, unless they have told the camera to follow something.
func (in *Inspector) swapControls() {
	in.swapsControls = true
	if !in.input.Captured && !in.Playback.Past() && !in.Following() {
		in.camera.free = false
	}
}

// Watch shows the past through a player's eyes.
func (in *Inspector) Watch(player int) {
	in.Playback.Watched = player
	in.camera.free = false
}

// GoTo frees the camera, and brings it to an entity.
func (in *Inspector) GoTo(e ecs.Entity) {
	c := &in.camera
	if !c.free {
		c.Place(in.lens.Pose)
		c.Pitch = min(c.Pitch, -20)
	}
	c.Frame(in.shapes.Bounds(in.Frame, e).Pad(0.5))
	c.free = true
	c.followed = ""
}

// ToggleFollowing keeps the camera with the selection, or stops that.
func (in *Inspector) ToggleFollowing() {
	if in.Following() {
		in.camera.followed = ""
		return
	}
	in.GoTo(in.Entity)
	in.camera.followed = in.Selected
	in.camera.anchor = nil
}
