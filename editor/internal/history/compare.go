package history

import (
	"tumbledown/sim/replay"
	"tumbledown/sim/world"
)

// compare looks for the first thing that this build has elsewhere than the track does.
func (l *loader) compare(tick *replay.Tick) {
	if l.Findings().Moved != nil {
		return
	}
	if difference := strayed(l.again, tick.Poses); difference.Field != "" {
		l.mark(&l.findings.Moved, difference)
		l.mark(&l.findings.Parted, difference)
	}
}

func strayed(f *world.Frame, track []replay.Placed) world.Difference {
	const slack = 0.002 // m, and radians: the track is rounded
	poses := newTracker(f)
	for _, placed := range track {
		difference := world.Difference{Tick: f.Tick, Entity: placed.Name}
		switch pose, exists := poses[placed.Name]; {
		case !exists:
			difference.Field = "existence"
		case pose.Position.Distance(placed.Pose.Position) > slack+1e-6*pose.Position.Length():
			difference.Field = "position"
		case pose.Orientation.Mul(placed.Pose.Orientation.Inverse()).Vector().Length() > slack/2:
			difference.Field = "orientation"
		default:
			delete(poses, placed.Name)
			continue
		}
		return difference
	}
	for e := range f.Stores().All() {
		if _, extra := poses[f.Name(e)]; extra {
			return world.Difference{Tick: f.Tick, Entity: f.Name(e), Field: "existence"}
		}
	}
	return world.Difference{}
}
