package feature

import (
	"fmt"
	"slices"

	"tumbledown/app/present"
	"tumbledown/app/present/canvas"
	"tumbledown/app/present/figure"
	"tumbledown/app/present/particle"
	"tumbledown/sim/feature/objective"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

var objectivePresenter = present.Presenter{
	Animate: cheer,
	Event:   answerNews,
	HUD: func(h *present.HUD) {
		drawMessage(h)
		drawWait(h)
	},
	Objective: func(f *world.Frame) string {
		if objective.Goals.Len(f) > 0 {
			return "Reach the goal"
		}
		return ""
	},
}

var (
	confetti = []particle.Spray{{
		Count: 90, Speed: 8, Scatter: 5, Gravity: 3.5, Drag: 2.4, Life: 3.6, Radius: 0.02, Streak: 0.018,
		Opacity: 1, Hardness: 1,
		Colors: []particle.Color{
			{1, 0.08, 0.06}, {0.08, 0.35, 1}, {1, 0.75, 0.05}, {0.1, 0.8, 0.15}, {0.9, 0.2, 0.8}, {1, 1, 1},
		},
	}}

	victoryCue = &present.Cue{Clips: clips("victory"), Level: 0.8}
)

// news is the game's last message, and its victory.
type news struct {
	message              string
	messageTick, wonTick world.Tick // zero for none
}

func answerNews(v *present.View, event *world.Event) {
	switch event.Kind {
	case world.GameMessage, world.LevelChanged:
		n := present.State[news](v, 0)
		n.message = event.Text
		n.messageTick = event.Tick
	case objective.GameOver:
		present.State[news](v, 0).wonTick = event.Tick
		if v.Output().Music.Mood != present.Won { // which has a fanfare of its own
			v.PlayAt(victoryCue, 0, event.Position)
		}
		for e := range player.Players.All(v.Frame) {
			for _, side := range figure.Sides {
				v.Emit(confetti, player.Gaze(v.Frame, e).Apply(geom.V(1.3*side, -0.8, -2.6)), up, 1)
			}
		}
	}
}

func cheer(v *present.View) {
	const seconds = 4
	won := present.State[news](v, 0).wonTick
	if won == 0 || v.Frame.Tick >= won+world.Ticks(seconds) {
		return
	}
	for _, c := range v.Characters() {
		c.Motion.Cheers = player.Players.Has(v.Frame, c.Entity)
	}
}

// drawWait tells a player who is at a goal for all how many are still to come.
func drawWait(h *present.HUD) {
	f := h.Frame
	for e, goal := range objective.Goals.All(f) {
		if goal.Players != objective.AllPlayers || f.ObjectiveComplete || !f.Powered(goal.When) {
			continue
		}
		if there := objective.Arrivals(f, e, nil); slices.Contains(there, h.Avatar) {
			text := fmt.Sprintf("Waiting for everyone: %d of %d", len(there), player.Count(f))
			h.CenteredText(h.Height*0.36, 26, canvas.Gold, text)
		}
	}
}

func drawMessage(h *present.HUD) {
	const seconds = 5
	n := present.State[news](h.View, 0)
	age := h.Since(n.messageTick)
	if n.message == "" || age >= seconds {
		return
	}
	headline := ""
	if n.messageTick == n.wonTick {
		headline = "VICTORY!"
	}
	h.Faded(min(0.3+age*6, seconds-age)).Banner(h.Height*0.25, age, headline, n.message)
}
