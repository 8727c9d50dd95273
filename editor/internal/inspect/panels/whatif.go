//go:build cgo

package panels

import (
	"cmp"
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/history"
	"tumbledown/editor/internal/panel"
	"tumbledown/internal/ui"
)

func (w *Window) drawWhatIf() {
	c := w.Playback
	fork := c.WhatIf()
	if c.Replay() != nil {
		w.drawFindings(c.Replay())
	}
	if fork == nil {
		ui.Dim("Go back on the timeline, and change anything: a config, a component, or where a thing stands. " +
			"The same inputs then play out again, with what really happened as ghosts.")
		return
	}
	if panel.Button("Play it", "From the first change.", true) {
		w.PlayWhatIf()
	}
	imgui.SameLine()
	if panel.Button("Use these in the present", "Go back to the game, and make the same edits there.",
		c.Replay() == nil) {
		w.ApplyWhatIf()
	}
	imgui.SameLine()
	if panel.Button("Discard", "Give up every change.", true) {
		c.Discard()
	}
	switch outcome := fork.Outcome(); {
	case outcome.Parted:
		imgui.SameLine()
		if panel.Button("Go to where they part", "The gold trails are the new run, and the blue ones the old.", true) {
			c.Seek(outcome.At)
			w.Inspect(outcome.Entity)
		}
		imgui.SameLine()
		tick := fork.EpochAt(outcome.At).TickAt(outcome.At)
		ui.Text(fmt.Sprintf("%s, at tick %d", cmp.Or(outcome.Entity, "The level"), tick))
	case fork.Complete():
		imgui.SameLine()
		ui.Dim("Nothing moves differently.")
	}
	for i, change := range fork.Changes {
		imgui.PushIDInt(int32(i))
		if imgui.SmallButton("×") {
			c.Undo(change)
		}
		imgui.SameLine()
		text := fmt.Sprintf("tick %d: %s = %s", fork.EpochAt(change.At).TickAt(change.At), change.Path, change.Value)
		if ui.Choice(i, text, change.At == c.At()) {
			c.Seek(change.At)
		}
		imgui.PopID()
	}
}

func (w *Window) drawFindings(replay *history.Replay) {
	for _, note := range replay.Notes() {
		ui.Text(note)
	}
	if parted := replay.Findings().Parted; parted != nil && imgui.Button("Go to where the builds part") {
		w.Playback.Seek(parted.At)
		w.Reveal(parted.Difference)
	}
}
