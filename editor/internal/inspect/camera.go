//go:build cgo

package inspect

import (
	"tumbledown/editor/internal/viewport"
	"tumbledown/netplay"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
)

type camera struct {
	viewport.Camera
	free     bool
	seeks    bool   // it is to go to the selection, once the frame that has that is on show
	followed string // the entity that it moves with
	anchor   *geom.Vec3
}

// FreeCamera returns the camera for a picture, or nil for the player's own.
func (in *Inspector) FreeCamera(p *netplay.Picture, open bool) *geom.Pose {
	c := &in.camera
	if !c.free || !open && !in.playback.Past() {
		return nil
	}
	if e := p.Frame.Find(c.followed); e != 0 && c.followed != "" {
		at := ragdoll.Center(p.Frame, e)
		if p.Previous.Stores().Alive(e) {
			at = ragdoll.Center(p.Previous, e).Lerp(at, p.Blend)
		}
		if c.anchor != nil {
			c.Position = c.Position.Add(at.Sub(*c.anchor))
		}
		c.anchor = &at
	}
	return new(c.Pose())
}

// Flying reports whether the keys are working the camera.
func (in *Inspector) Flying() bool { return in.camera.Flying() }

// steer lets any use of the camera's controls take it out of the player's head.
func (in *Inspector) steer() (busy bool) {
	c := &in.camera
	if !c.free {
		c.Place(in.lens.Pose)
		c.followed = ""
	}
	before := c.Pose()
	busy = c.SteerIn(in.lens, in.seconds)
	if !c.free && c.Pose() != before {
		in.toggleCamera()
	}
	return busy
}

func (in *Inspector) toggleCamera() {
	c := &in.camera
	c.free = !c.free
	if !c.free {
		return
	}
	// It steps back over the avatar's shoulder, or it would start inside the head.
	back := c.Pose().Orientation.Rotate(geom.V(0.5, 0.7, 2.2))
	if avatar := player.Avatar(in.f, in.player); avatar != 0 && !ragdoll.Owners.Has(in.f, avatar) {
		if in.f.Blocked(c.Position, c.Position.Add(back)) {
			back = geom.Up(0.6)
		}
		c.Position = c.Position.Add(back)
	}
}

func (in *Inspector) focus(e ecs.Entity) {
	c := &in.camera
	if !c.free {
		c.Place(in.lens.Pose)
		c.Pitch = min(c.Pitch, -20)
	}
	c.Frame(in.shapes.Bounds(in.f, e).Pad(0.5))
	c.free = true
	c.followed = ""
}

func (in *Inspector) toggleFollowing() {
	if c := &in.camera; c.followed != "" {
		c.followed = ""
	} else {
		in.focus(in.chosen)
		c.followed = in.selected
		c.anchor = nil
	}
}
