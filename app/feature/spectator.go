package feature

import (
	"tumbledown/app/present"
	"tumbledown/app/present/canvas"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
)

// spectatorPresenter is the camera of somebody who has no seat, and says how to work it.
var spectatorPresenter = present.Presenter{Update: moveSpectator, HUD: drawSpectators}

// boom is a spectator's camera.
type boom struct {
	pivot    geom.Vec3 // over the player who is followed
	length   float32   // m
	attached bool
	velocity geom.Vec3 // in flight
}

func moveSpectator(v *present.View) {
	const (
		overMiddle, longest = 1.1, 3.8 // m
		farthestGlide       = 8        // m; to a player who is further off, it cuts
	)
	if v.Spectator == nil || v.FreeCamera != nil {
		return
	}
	b := present.State[boom](v, 0)
	v.Camera.Orientation = v.Aim()
	if v.Spectator.Followed == 0 {
		b.attached = false
		b.velocity = b.velocity.Lerp(v.Spectator.Flight, v.Ease(8))
		v.Camera.Position = v.Camera.Position.AddScaled(b.velocity, v.Elapsed)
		return
	}
	middle := v.Center(ragdoll.Core(v.Frame, v.Spectator.Followed))
	over := sweepCamera(v.Frame, middle, geom.Up(overMiddle))
	if !b.attached || b.pivot.Distance(over) > farthestGlide {
		*b = boom{pivot: over, length: longest, attached: true}
	}
	b.pivot = b.pivot.Lerp(over, v.Ease(12))
	back := v.Aim().Forward().Scale(-1)
	room := sweepCamera(v.Frame, b.pivot, back.Scale(longest)).Distance(b.pivot)
	b.length = min(room, geom.Lerp(b.length, room, v.Ease(4))) // A wall pushes it in at once.
	v.Camera.Position = b.pivot.AddScaled(back, b.length)
}

func drawSpectators(h *present.HUD) {
	for i, name := range h.Talkers {
		plate := nameplate{Player: present.Player{Name: name + " (watching)", Talking: true, Mouth: 0.8}}
		plate.color = canvas.Tan
		plate.draw(h.Canvas, 20, h.Height/3+32*float32(i), 16)
	}
	s := h.Spectator
	if s == nil {
		return
	}
	plate := nameplate{Player: present.Player{Name: "Flying free"}, color: canvas.Parchment}
	if s.Followed != 0 {
		plate.Name = "Watching " + playerName(h.View, s.Followed)
		plate.color = playerTone(player.Players.Get(h.Frame, s.Followed).Number())
		if hasCompany(h.Frame) {
			h.Prompt("grab", "Next player")
		}
		h.Prompt("move", "Fly free")
	} else {
		h.Prompt("move", "Fly")
		h.Prompt("jump", "Up")
		h.Prompt("sprint", "Faster")
		if player.Count(h.Frame) > 0 {
			h.Prompt("grab", "Follow")
		}
	}
	if s.SeatFree {
		h.Prompt("turn", "Take a seat")
	} else {
		plate.Name += " · no seat is free"
	}
	const size = 19
	plate.draw(h.Canvas, (h.Width-plate.measure(h.Canvas, size))/2, h.Height-100, size)
}
