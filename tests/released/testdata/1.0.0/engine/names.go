package main

import (
	"tumbledown/sim"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/kcc"
	"tumbledown/sim/nav"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// The names that the manual shows in its text and tables, and that none of its programs use.
var (
	_ = sim.Version
	_ world.EventGate
	_ geom.Random
	_ = world.System{Checks: []world.Check{}, Advice: []world.Check{}}
	_ = []world.Handler{world.Spawned.Handle(func(*world.Frame, ecs.Entity) {})}

	_ func(float32) int32                                          = geom.Round
	_ func(string) world.EventKind                                 = world.NewSyncedEvent
	_ func(*world.Frame) *struct{}                                 = world.NewConfigs[struct{}]("none", "").Main
	_ func(*world.Frame, ecs.Entity) geom.Pose                     = player.Gaze
	_ func(*world.Frame, ragdoll.Request)                          = ragdoll.SetRagdoll.Raise
	_ func(*world.Frame, ecs.Entity)                               = grab.DropHeld.Raise
	_ func(*world.Frame, ecs.Entity) []world.Meeting               = (*world.Frame).Meetings
	_ func(*world.Frame, geom.Vec3, float32) []physics.BodyID      = (*world.Frame).InSphere
	_ func(*world.Frame, geom.Vec3, geom.Vec3) bool                = (*world.Frame).Blocked
	_ func(*world.Frame, geom.Vec3, geom.Vec3) ([]geom.Vec3, bool) = (*world.Frame).Path

	_ func(*world.Frame, ecs.Entity, kcc.Processor) bool = kcc.AddModifier
	_ func(*world.Frame, ecs.Entity, kcc.Processor)      = kcc.RemoveModifier
	_ func(*kcc.Move)                                    = kcc.SuppressType[*kcc.Environment]
	_ func(*kcc.Move, kcc.Processor)                     = (*kcc.Move).SuppressProcessor
	_ func(*kcc.Move, kcc.Registration)                  = (*kcc.Move).Suppress

	_ func(*nav.Query, *nav.Mesh, geom.Vec3, float32) (geom.Vec3, bool)   = (*nav.Query).Nearest
	_ func(*nav.Query, *nav.Mesh, geom.Vec3, geom.Vec3) (geom.Vec3, bool) = (*nav.Query).Ray

	_ func(*physics.World, int)                                   = (*physics.World).SetThreads
	_ func(*physics.World)                                        = (*physics.World).Remember
	_ func(*physics.World, *physics.World)                        = (*physics.World).CopyFrom
	_ func(*physics.World, []byte) []byte                         = (*physics.World).AppendState
	_ func(*physics.World, *physics.World) (uint64, string, bool) = (*physics.World).Diff
)
