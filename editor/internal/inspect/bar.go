//go:build cgo

package inspect

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/history"
	"tumbledown/editor/internal/panel"
	"tumbledown/editor/internal/viewport"
	"tumbledown/internal/ui"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/world"
)

func (in *Inspector) drawMenuBar() {
	if !imgui.BeginMainMenuBar() {
		return
	}
	defer imgui.EndMainMenuBar()
	for _, menu := range [...]struct {
		name string
		draw func()
	}{
		{"Save", in.drawSaveMenu}, {"Spawn", in.drawSpawnMenu}, {"Overlays", in.drawOverlayMenu},
		{"Camera", in.drawCameraMenu}, {"Help", in.drawHelp},
	} {
		if imgui.BeginMenu(menu.name) {
			menu.draw()
			imgui.EndMenu()
		}
	}
	imgui.Separator()
	counts := in.f.Physics.Counts()
	figures := fmt.Sprintf("%d entities · %d awake · %d contacts", in.f.Stores().Len(), counts.Awake, counts.Contacts)
	imgui.PushStyleColorVec4(imgui.ColText, ui.Accent)
	imgui.TextUnformatted(in.hint())
	imgui.PopStyleColor()
	if left := imgui.WindowWidth() - imgui.CalcTextSize(figures).X - imgui.FontSize(); left > imgui.CursorPosX() {
		imgui.SetCursorPosX(left)
		ui.Dim(figures)
	}
}

// hint says what the mouse would do now.
func (in *Inspector) hint() string {
	switch {
	case !mouseFree():
		return "Tab frees the mouse."
	case in.pointer.tool != nil:
		return in.pointer.hint
	case in.pointer.held != "":
		return "The wheel moves it nearer or further."
	case in.playback.Past():
		return "Change anything here to see what would have happened."
	}
	return "Tab takes the controls. Click to select, drag to move, right-drag to fly."
}

func mouseFree() bool { return imgui.CurrentIO().ConfigFlags()&imgui.ConfigFlagsNoMouse == 0 }

// newFile returns a name in the folder of replays, from the level and the time.
func (in *Inspector) newFile(extension string) string {
	return filepath.Join(in.options.Replays, in.levelStem()+time.Now().Format("-2006-01-02-150405")+extension)
}

// levelStem returns the level's name, as one that any system allows a file. It may come from a host or a replay.
func (in *Inspector) levelStem() string {
	return strings.Map(func(letter rune) rune {
		if letter < ' ' || strings.ContainsRune(`<>:"/\|?*.`, letter) {
			return '_'
		}
		return letter
	}, document.Stem(in.epoch.Level.Name))
}

func (in *Inspector) saveReplay(from, to history.Moment) {
	clip, name := in.playback.History().Clip(from, to), in.newFile(".replay")
	in.notes.Tell("Saving…")
	in.background(func() (string, error) { return "Saved " + name, clip.Save(name) })
}

func (in *Inspector) drawSaveMenu() {
	at := in.playback.At()
	if imgui.MenuItemBoolV("The last minute, as a replay", "F9", false, true) {
		in.saveReplay(at-history.Minute, at)
	}
	ui.Tooltip("The minute before the tick on show.")
	if imgui.MenuItemBool("The whole timeline, as a replay") {
		in.saveReplay(0, history.Never)
	}
	if imgui.MenuItemBool("The whole timeline, as a script") {
		clip, name := in.playback.History().Clip(0, history.Never), in.newFile(".jsonl")
		in.background(func() (string, error) {
			directions, err := clip.Export(name)
			return strings.Join(directions, "\n"), err
		})
	}
	imgui.Separator()
	if imgui.MenuItemBool("The tuned configs, into the level…") {
		in.configs.saves = true
		in.dock.Show(configsPanel)
	}
}

func (in *Inspector) drawOverlayMenu() {
	for i := range in.overlays {
		imgui.Checkbox(in.overlays[i].Name, &in.overlays[i].On)
		ui.Tooltip(in.overlays[i].Help)
	}
	imgui.Checkbox("Navmesh", &in.navigation.shown)
	ui.Tooltip("Its panel has each stage of the bake.")
}

func (in *Inspector) drawCameraMenu() {
	if imgui.MenuItemBoolV("Free camera", "C", in.camera.free, true) {
		in.toggleCamera()
	}
	if imgui.MenuItemBoolV("Go to the selection", "F", false, in.chosen != 0) {
		in.focus(in.chosen)
	}
	if imgui.MenuItemBoolV("Follow the selection", "Shift+F", in.camera.followed != "", in.chosen != 0) {
		in.toggleFollowing()
	}
	imgui.Separator()
	for number := range world.MaxPlayers {
		if player.Avatar(in.f, number) != 0 &&
			imgui.MenuItemBoolV(fmt.Sprint("Through the eyes of player", number), "", !in.camera.free &&
				number == in.player, in.playback.Past() || number == in.player) {
			in.playback.Watched = number
			in.camera.free = false
		}
	}
}

func (in *Inspector) drawHelp() {
	for _, row := range [...][2]string{
		{"Tab", "Take the controls, or free the mouse"}, {"F1", "Put the panels away"},
		{"P", "Pause or play"}, {", and .", "A tick back or on"}, {"[ and ]", "A second back or on"},
		{"Home, End", "The start, the present"}, {"Enter", "Play on from here"}, {"Delete", "Delete the selection"},
		{"Ctrl+click", "Type a number; a slider's range is no limit"}, {"Right click", "On a number's name: plot it"},
	} {
		imgui.TextUnformatted(row[0])
		imgui.SameLineV(7*imgui.FontSize(), -1)
		imgui.TextUnformatted(row[1])
	}
	imgui.Separator()
	ui.Dim(viewport.Help)
	imgui.Separator()
	if imgui.MenuItemBool("Put the panels back in their places") {
		in.dock = panel.Dock{}
	}
}
