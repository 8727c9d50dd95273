package player

import (
	"cmp"
	"errors"
	"fmt"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// SpawnPoint is where players start. With a wire it is a checkpoint.
type SpawnPoint struct {
	When ecs.Entity `help:"A source. When it comes on, this becomes the checkpoint: players join and respawn here."`

	powered bool                   `show:"no"`
	reached ecs.Option[world.Tick] `help:"The tick in which its source last came on."`
}

var (
	// SpawnPoints is the component for a [SpawnPoint].
	SpawnPoints = ecs.NewComponent[SpawnPoint]("spawn_point", "Players start here, facing as it does.")
	awakePoints = world.NewWorklist(SpawnPoints)

	// Reached is the event for a spawn point that has become the checkpoint.
	Reached = world.NewSyncedEvent("checkpoint_reached")
)

// watchSpawnPoints notes those whose source has come on.
func watchSpawnPoints(f *world.Frame) {
	if awakePoints.Marks.Len(f) == 0 {
		return
	}
	before := LastReached(f)
	for e, point := range awakePoints.All(f) {
		awakePoints.Rest(f, e)
		on := f.On(point.When)
		switch {
		case point.When == 0:
			point.reached = ecs.Option[world.Tick]{}
		case on && !point.powered:
			if !point.IsCheckpoint(before) {
				f.Emit(world.Event{Kind: Reached, Entity: e, Position: f.Pose(e).Position})
			}
			point.reached = ecs.Some(f.Tick)
		}
		point.powered = on
	}
}

// LastReached returns the last tick in which the source of a spawn point came on, or −1.
func LastReached(f *world.Frame) world.Tick {
	last := world.Tick(-1)
	for _, point := range SpawnPoints.All(f) {
		last = max(last, point.reached.Or(-1))
	}
	return last
}

// IsCheckpoint reports whether players come back here, given [LastReached].
func (p *SpawnPoint) IsCheckpoint(last world.Tick) bool { return p.reached == ecs.Some(last) }

// Checkpoint returns the wired spawn point that came on last, or zero. Players share out those that came on together.
func Checkpoint(f *world.Frame, number int) ecs.Entity {
	last := LastReached(f)
	return nth(f, number, func(_ ecs.Entity, p *SpawnPoint) bool { return p.IsCheckpoint(last) })
}

// spawnPoint returns where a player joins, or zero for the origin.
func spawnPoint(f *world.Frame, number int) ecs.Entity {
	return cmp.Or(
		Checkpoint(f, number),
		nth(f, number, func(_ ecs.Entity, p *SpawnPoint) bool { return p.When == 0 }),
		nth(f, number, func(ecs.Entity, *SpawnPoint) bool { return true }))
}

// StartingYaw returns the way that a player faces on joining, in degrees.
func StartingYaw(f *world.Frame, number int) float32 {
	yaw, _ := geom.YawPitch(f.Pose(spawnPoint(f, max(number, 0))).Orientation.Forward())
	return yaw / geom.Degree
}

// nth returns the nth of the spawn points that fit, round again if there are too few, or zero.
func nth(f *world.Frame, n int, fits func(ecs.Entity, *SpawnPoint) bool) ecs.Entity {
	var buffer [world.MaxPlayers]ecs.Entity
	points := buffer[:0]
	for e, point := range SpawnPoints.All(f) {
		if len(points) <= n && fits(e, point) {
			points = append(points, e)
		}
	}
	if len(points) == 0 {
		return 0
	}
	return points[n%len(points)]
}

func adviseSpawnPoint(f *world.Frame, e ecs.Entity) error {
	const radius, height, leeway = 0.35, 1.8, 0.1
	middle, level := f.Pose(e).Position.Add(geom.Up(height/2)), physics.Filter{StaticOnly: true}
	if walls := f.Physics.Overlap(physics.Capsule(radius-leeway, height-2*leeway),
		geom.At(middle), level, nil); len(walls) > 0 {
		return fmt.Errorf("it is inside %q", f.Name(f.Owner(walls[0])))
	}
	if _, found := f.Physics.Ray(middle, geom.Up(geom.Min(f.Settings().FallY-middle.Y, 0)), physics.Filter{}); !found {
		return errors.New("it is over nothing, so a player would fall for ever")
	}
	return nil
}
