//go:build cgo

package inspect

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/history"
	"tumbledown/editor/internal/panel"
	"tumbledown/internal/ui"
)

func (in *Inspector) drawWhatIf() {
	d, fork := in.playback, in.playback.WhatIf()
	if d.Replay() != nil {
		in.drawFindings(d.Replay())
	}
	if fork == nil {
		ui.Dim("Go back on the timeline, and change anything: a config, a component, or where a thing stands. " +
			"The same inputs then play out again, with what really happened as ghosts.")
		return
	}
	if panel.Button("Play it", "From the first change.", true) {
		d.Seek(fork.Changes[0].At)
		in.notes.Warn(d.Pause(false))
	}
	imgui.SameLine()
	if panel.Button("Use these in the present", "Go back to the game, and make the same edits there.",
		d.Replay() == nil) {
		d.Return()
		for _, change := range fork.Changes {
			in.set(change.Path, change.Value)
		}
	}
	imgui.SameLine()
	if panel.Button("Discard", "Give up every change.", true) {
		d.Discard()
	}
	switch outcome := fork.Outcome(); {
	case outcome.Parted:
		imgui.SameLine()
		if panel.Button("Go to where they part", "The gold trails are the new run, and the blue ones the old.", true) {
			d.Seek(outcome.At)
			in.choose(outcome.Entity)
		}
		imgui.SameLine()
		ui.Text(fmt.Sprintf("%s, at tick %d", outcome.Entity, fork.EpochAt(outcome.At).TickAt(outcome.At)))
	case fork.Complete():
		imgui.SameLine()
		ui.Dim("Nothing moves differently.")
	}
	for i, change := range fork.Changes {
		imgui.PushIDInt(int32(i))
		if imgui.SmallButton("×") {
			d.Undo(change)
		}
		imgui.SameLine()
		if ui.Choice(i,
			fmt.Sprintf("tick %d: %s = %s", fork.EpochAt(change.At).TickAt(change.At), change.Path, change.Value),
			change.At == d.At()) {
			d.Seek(change.At)
		}
		imgui.PopID()
	}
}

func (in *Inspector) drawFindings(replay *history.Replay) {
	for _, note := range replay.Notes() {
		ui.Text(note)
	}
	if parted := replay.Findings().Parted; parted != nil && imgui.Button("Go to where the builds part") {
		in.playback.Seek(parted.At)
		in.reveal(parted.Difference)
	}
}

// tellFindings shows what a replay has turned up since the last call.
func (in *Inspector) tellFindings(replay *history.Replay) {
	for _, note := range replay.Notes() {
		if !slices.Contains(in.told, note) {
			in.told = append(in.told, note)
			in.notes.Tell(note)
		}
	}
}
