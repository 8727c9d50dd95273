package main

import (
	"io/fs"

	"tumbledown/app/present"
	"tumbledown/app/present/particle"
	"tumbledown/assets"
	"tumbledown/netplay"
	"tumbledown/sim"
	"tumbledown/sim/action"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/attack"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/ping"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// The names that the manual shows, and that neither this program nor those of an earlier release use.
var (
	_ = world.System{Before: "", AlwaysOn: true, Sources: []ecs.Kind{}}
	_ = netplay.Options{}.Bot

	_ func() action.Axis                                   = action.NewAxis
	_ func(*world.Frame, ecs.Entity, bool)                 = (*world.Frame).Switch
	_ func(*world.Frame, ecs.Entity) bool                  = (*world.Frame).On
	_ func(*world.Frame, ecs.Entity) bool                  = (*world.Frame).Powered
	_ func(*world.Frame, ecs.Entity) float32               = (*world.Frame).Mass
	_ func(world.Worklist[Rope], *world.Frame, ecs.Entity) = world.Worklist[Rope].Rest
	_ func(*world.Frame, ecs.Entity) ecs.Entity            = grab.Carrier
	_ func(*world.Frame, ecs.Entity) bool                  = grab.Hangs
	_ func(*world.Frame, ecs.Entity) ecs.Option[float32]   = grab.Strength
	_ func(*grab.Grabber) float32                          = (*grab.Grabber).Burden
	_ func(*grab.Grabber) grab.Manner                      = (*grab.Grabber).Manner
	_ func(*world.Frame, ecs.Entity) (float32, bool)       = attack.Charge
	_ func(*world.Frame, ragdoll.Hit)                      = ragdoll.Knock.Raise
	_ func(*world.Frame, ragdoll.Stay)                     = ragdoll.KeepDown.Raise
	_ func(*world.Frame, ragdoll.Lingering)                = ragdoll.Linger.Raise
	_ func(*world.Frame, ecs.Entity) float32               = ragdoll.TimeLeft
	_ func(*world.Frame, ecs.Entity) float32               = ragdoll.Waking
	_ func(func(*world.Frame, ping.Call)) world.Handler    = ping.Shout.Handle
	_ func(*world.Frame, monster.Stunning)                 = monster.Stun.Raise
	_ func(ecs.Kind) []world.Handler                       = monster.Handlers
	_ func(*present.View, ecs.Entity) *Rope                = present.State[Rope]

	_ func(*particle.Sprites, geom.Vec3, geom.Quat, float32, float32) = (*particle.Sprites).Twinkle
)

func _(f *world.Frame, e ecs.Entity, content fs.FS) {
	_ = assets.NewGame(sim.NewGame(system), content)
	_ = monster.Monsters.Get(f, e)
	for range grab.Holders(f, e) {
	}
}

func _(p present.Presenter, v *present.View, s *present.Scene, h *present.HUD, e ecs.Entity) {
	_, _, _, _, _, _ = p.Place, p.Sound, p.Marks, p.Chat, p.Objective, p.Describe
	_, _, _, _, _, _, _, _ = v.Displace, v.Camera, v.Frost, v.PlayLoop, v.PlayMusic, v.Shake, v.Flash, v.Post
	_, _, _ = v.Character(e).Places, v.Character(e).Motion.Carriage, v.Restyle(e).Parts
	_, _, _, _, _, _ = s.Rods, s.Lamps, s.AddPrefab, s.Particles, s.Time, s.Camera.Orientation
	_, _, _, _, _ = h.PointAt, h.Arrowhead, h.Bar, h.Text, h.Chat
}
