package simtest

import (
	"fmt"

	"tumbledown/assets"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Avatar returns the name of a player's avatar.
func Avatar(number int) string { return fmt.Sprint("player", number) }

// Entity returns the entity that has a name. If none has, it ends the test.
func (g *Game) Entity(name string) ecs.Entity {
	e := g.Frame().Find(name)
	if e == 0 {
		g.t.Helper()
		g.t.Fatalf("tick %d: %v", g.frame.Tick, g.frame.Unknown(name))
	}
	return e
}

// Exists reports whether an entity has the name.
func (g *Game) Exists(name string) bool { return g.Frame().Find(name) != 0 }

// Position returns an entity's origin, which is a standing character's feet.
func (g *Game) Position(name string) geom.Vec3 { return g.Frame().Pose(g.Entity(name)).Position }

// Orientation returns how an entity is turned.
func (g *Game) Orientation(name string) geom.Quat { return g.Frame().Pose(g.Entity(name)).Orientation }

// Yaw returns the way that an entity faces, in degrees.
func (g *Game) Yaw(name string) float32 {
	yaw, _ := geom.YawPitch(g.Orientation(name).Forward())
	return yaw / geom.Degree
}

// Center returns an entity's centre of mass, which for a fallen character is that of its hips.
func (g *Game) Center(name string) geom.Vec3 { return ragdoll.Center(g.Frame(), g.Entity(name)) }

// Velocity returns that of an entity's centre of mass, which for a fallen character is that of all its limbs.
func (g *Game) Velocity(name string) geom.Vec3 {
	f, e := g.Frame(), g.Entity(name)
	if !ragdoll.Owners.Has(f, e) {
		return f.Physics.Velocity(f.Body(e))
	}
	_, velocity := ragdoll.Momentum(f, e)
	return velocity
}

// Asleep reports whether an entity's body sleeps, or a fallen character's hips do.
func (g *Game) Asleep(name string) bool {
	f := g.Frame()
	return f.Physics.Asleep(f.Body(ragdoll.Core(f, g.Entity(name))))
}

// Down reports whether a character is a ragdoll.
func (g *Game) Down(name string) bool { return ragdoll.Owners.Has(g.Frame(), g.Entity(name)) }

// Assets returns the level, with its files.
func (g *Game) Assets() *assets.Level {
	g.Frame()
	return g.level
}

// Grounded reports whether an entity has a ground tracker that finds it on the ground.
func (g *Game) Grounded(name string) bool {
	tracker := ground.Trackers.Get(g.Frame(), g.Entity(name))
	return tracker != nil && tracker.Grounded()
}

// Holder returns the name of who holds an entity or any limb of it, which is empty if nobody does.
func (g *Game) Holder(name string) string {
	return g.Frame().Name(grab.Carrier(g.Frame(), g.Entity(name)))
}

// JointGap returns the widest gap, in metres, in the joints of an entity and all below it, limbs included.
func (g *Game) JointGap(name string) (widest float32) {
	f := g.Frame()
	for member := range f.Family(g.Entity(name)) {
		for _, joint := range world.Joints.Of(f, member) {
			widest = max(widest, joint.Gap(f))
		}
	}
	return widest
}

// Events returns the events of a kind so far, whose Entity has the given name. An empty name matches any.
func (g *Game) Events(kind, entity string) (found []world.Event) {
	for _, event := range g.events {
		if event.Kind.String() == kind && (entity == "" || g.frame.Library().Spell(event.EntityName) == entity) {
			found = append(found, event)
		}
	}
	return found
}
