package inspect

import (
	"fmt"
	"slices"

	"tumbledown/editor/internal/history"
	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// Clock returns a tick as minutes and seconds.
func Clock(tick world.Tick) string {
	const minute = 60 * physics.TickRate
	return fmt.Sprintf("%d:%05.2f", tick/minute, float64(tick%minute)*world.Dt)
}

func seconds(span history.Moment) float64 { return float64(span) * world.Dt }

// ShowsTimeline reports whether that is drawn: with the panels, and without them when a game's time is not as usual.
func (in *Inspector) ShowsTimeline() bool {
	c := in.Playback
	return in.open || c.Replay() == nil && (c.Past() || c.Speed() != 1)
}

// Skip pauses at a moment some way on from the one on show, or back.
func (in *Inspector) Skip(by history.Moment) { in.Playback.Seek(in.Playback.At() + by) }

// TogglePause stops or starts time.
func (in *Inspector) TogglePause() { in.Toasts.Warn(in.Playback.Pause(!in.Status.Paused)) }

// MayPlayOn reports whether the moment on show may be made the present.
func (in *Inspector) MayPlayOn() bool { return in.Status.Hosting || in.Playback.Replay() != nil }

// PlayOn makes the moment on show the present, and gives the player the controls.
func (in *Inspector) PlayOn() {
	if !in.Toasts.Warn(in.Playback.PlayOn()) {
		in.camera.free = false
		in.swapsControls = true
	}
}

// TimeStatus says which time is on show.
func (in *Inspector) TimeStatus() (text string, color viewport.Color) {
	c := in.Playback
	replay := c.Replay()
	switch _, last := c.History().Span(); {
	case c.WhatIf() != nil:
		return "What if. The ghosts are what really happened.", viewport.Gold
	case c.Baseline() != nil:
		return "This build's run. The ghosts are the recording.", viewport.Gold
	case replay != nil && replay.Findings().Posed != nil && c.At() >= replay.Findings().Posed.At:
		return "Replay, posed from its stored track", viewport.Violet
	case replay != nil:
		return "Replay", viewport.Blue
	case c.Past() && in.Status.Online:
		return fmt.Sprintf("%.1f s ago. The game goes on.", seconds(last-c.At())), viewport.Blue
	case c.Past():
		return fmt.Sprintf("%.1f s ago", seconds(last-c.At())), viewport.Blue
	case in.Status.Paused:
		return "The present, paused", viewport.Grey
	}
	return "Live", viewport.Green
}

func (in *Inspector) handleTimeKeys() {
	switch c := in.Playback; {
	case in.input.Repeated(","):
		in.Skip(-1)
	case in.input.Repeated("["):
		in.Skip(-history.Second)
	case in.input.Repeated("]"):
		in.Skip(history.Second)
	case in.input.Pressed("Home"):
		c.Seek(0)
	case in.input.Pressed("End") && c.Replay() != nil:
		c.Seek(history.Never)
	case in.input.Pressed("End"):
		c.Return()
	case !c.Past():
	case in.input.Pressed("Space"):
		in.TogglePause()
	case in.input.Pressed("Enter") && in.MayPlayOn() && !in.Status.Online: // Taking others back is worth a click.
		in.PlayOn()
	}
}

// PlayWhatIf plays the what-if from its first change.
func (in *Inspector) PlayWhatIf() {
	in.Playback.Seek(in.Playback.WhatIf().Changes[0].At)
	in.Toasts.Warn(in.Playback.Pause(false))
}

// ApplyWhatIf goes back to the game, and makes the what-if's edits there.
// Only those of configs can go into another level, where an entity's name would mean something else.
func (in *Inspector) ApplyWhatIf() {
	changes := in.Playback.WhatIf().Changes
	for _, change := range changes {
		if !change.IsConfig() && change.Level != in.Playback.PresentLevel() {
			in.Toasts.Warn(fmt.Errorf("%s is not in the level that the game is in now: "+
				"save it into its own level, or play on from here", change.Path))
			return
		}
	}
	in.Playback.Return()
	for _, change := range changes {
		in.Set(change.Path, change.Value)
	}
}

// tellFindings shows what a replay has turned up since the last call.
func (in *Inspector) tellFindings() {
	replay := in.Playback.Replay()
	if replay == nil {
		return
	}
	for _, note := range replay.Notes() {
		if !slices.Contains(in.told, note) {
			in.told = append(in.told, note)
			in.Toasts.Tell(note)
		}
	}
}
