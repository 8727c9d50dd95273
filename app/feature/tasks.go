package feature

import (
	"fmt"
	"slices"

	"tumbledown/app/present"
	"tumbledown/app/present/canvas"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/objective"
	"tumbledown/sim/feature/wiring"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// tasksPresenter is the objective feature's too. It shows how far the players are with what a goal waits for.
var tasksPresenter = present.Presenter{
	Update: func(v *present.View) {
		_, all := tasks(v.Frame)
		for _, task := range all {
			hoist(v, task, v.Frame.On(task))
		}
	},
	Event: func(v *present.View, event *world.Event) {
		if event.Kind != world.Switched {
			return
		}
		if _, all := tasks(v.Frame); slices.Contains(all, event.Entity) {
			v.Emit(checkpointGlints, v.Pose(event.Entity).Position.Add(geom.Up(1.2)), up, 1)
			v.PlayAt(checkpointCue, 0, event.Position)
		}
	},
	HUD: drawTasks,
}

// tasks returns the first goal that waits for all of several latches, and those.
func tasks(f *world.Frame) (goal ecs.Entity, latches []ecs.Entity) {
	isNoLatch := func(e ecs.Entity) bool {
		logic := wiring.Logics.Get(f, e)
		return logic == nil || logic.Mode != wiring.Latch
	}
	for e, g := range objective.Goals.All(f) {
		logic := wiring.Logics.Get(f, g.When)
		if logic == nil {
			continue
		}
		latches = logic.All[:]
		if end := slices.Index(latches, 0); end >= 0 {
			latches = latches[:end]
		}
		if len(latches) > 1 && !slices.ContainsFunc(latches, isNoLatch) {
			return e, latches
		}
	}
	return 0, nil
}

// drawTasks counts them under the objective, and points at the nearest flag that is down, or at last at the goal.
func drawTasks(h *present.HUD) {
	f := h.Frame
	goal, all := tasks(f)
	if goal == 0 || f.ObjectiveComplete {
		return
	}
	distance := func(e ecs.Entity) float32 { return f.Pose(e).Position.Distance(h.Camera.Position) }
	var next ecs.Entity
	done := 0
	for _, task := range all {
		if f.On(task) {
			done++
		} else if withPart(h.View, task, "flag") != 0 && (next == 0 || distance(task) < distance(next)) {
			next = task
		}
	}
	if done == len(all) {
		next = goal
	} else if slices.Contains(objective.Arrivals(f, goal, nil), h.Avatar) {
		h.CenteredText(h.Height*0.36, 26, canvas.Gold, fmt.Sprintf("Not yet: %d to go", len(all)-done))
	}
	if next != 0 && !h.NoHints && h.Aiming() {
		h.PointAt(f.Pose(next).Position.Add(geom.Up(1.2)), canvas.Gold)
	}

	const top, pitch = 82, 17
	count, width := fmt.Sprintf("%d of %d", done, len(all)), pitch*float32(len(all))
	h.Faded(0.6).Box(20, top, width+h.Measure(count, 15)+28, 28, 14, canvas.Ink)
	for i := range all {
		tone := canvas.Tan
		if i < done {
			tone = canvas.Green
		}
		h.Disc(36+pitch*float32(i), top+14, 5.5, tone)
	}
	h.Text(width+35, top+6, 15, canvas.Parchment, count)
}
