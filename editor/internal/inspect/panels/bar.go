//go:build cgo

package panels

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/inspect"
	"tumbledown/editor/internal/overlay"
	"tumbledown/editor/internal/panel"
	"tumbledown/internal/ui"
)

func (w *Window) drawMenuBar() {
	if !imgui.BeginMainMenuBar() {
		return
	}
	defer imgui.EndMainMenuBar()
	for _, menu := range [...]struct {
		name string
		draw func()
	}{
		{"Save", w.drawSaveMenu}, {"Spawn", w.drawSpawnMenu}, {"Overlays", w.drawOverlayMenu},
		{"Camera", w.drawCameraMenu}, {"Help", w.drawHelp},
	} {
		if imgui.BeginMenu(menu.name) {
			menu.draw()
			imgui.EndMenu()
		}
	}
	imgui.Separator()
	counts := w.Frame.Physics.Counts()
	entities := w.Frame.Stores().Len()
	figures := fmt.Sprintf("entities: %d · awake: %d · contacts: %d", entities, counts.Awake, counts.Contacts)
	imgui.PushStyleColorVec4(imgui.ColText, ui.Accent)
	imgui.TextUnformatted(w.Hint())
	imgui.PopStyleColor()
	if left := imgui.WindowWidth() - imgui.CalcTextSize(figures).X - imgui.FontSize(); left > imgui.CursorPosX() {
		imgui.SetCursorPosX(left)
		ui.Dim(figures)
	}
}

func (w *Window) drawSaveMenu() {
	if imgui.MenuItemBoolV("The last minute, as a replay", "F9", false, true) {
		w.SaveLastMinute()
	}
	ui.Tooltip("The minute before the tick on show.")
	if imgui.MenuItemBool("The whole timeline, as a replay") {
		w.SaveReplay()
	}
	if imgui.MenuItemBool("The whole timeline, as a script") {
		w.SaveScript()
	}
	imgui.Separator()
	if imgui.MenuItemBool("What was tuned, into the level…") {
		w.saving.opens = true
		w.dock.Show(inspect.ConfigsPanel)
	}
}

func (w *Window) drawSpawnMenu() {
	if !w.Status.MayEdit {
		imgui.TextUnformatted("Only the host may edit, unless the host allows others.")
		return
	}
	if imgui.IsWindowAppearing() {
		w.spawnQuery = ""
		w.spawnBox.Focus()
	}
	size := imgui.Vec2{X: 14 * imgui.FontSize(), Y: min(24*imgui.FontSize(), imgui.MainViewport().Size().Y/2)}
	w.spawnBox.Draw("Search", &w.spawnQuery)
	chosen := -1
	found := w.Spawnables(w.spawnQuery)
	imgui.BeginChildStrV("list", size, 0, 0)
	for i, s := range found {
		if ui.Choice(i, s.Name, false) || i == 0 && panel.Entered() {
			chosen = i
		}
	}
	imgui.EndChild()
	if chosen >= 0 {
		w.StartSpawning(found[chosen])
		imgui.CloseCurrentPopup()
	}
}

func (w *Window) drawOverlayMenu() {
	for i := range w.Overlays {
		imgui.Checkbox(w.Overlays[i].Name, &w.Overlays[i].On)
		ui.Tooltip(w.Overlays[i].Help)
	}
	imgui.Checkbox("Navmesh", &w.Navigation.Pinned)
	ui.Tooltip("Its panel has each stage of the bake.")
}

// drawOverlaySwitch repeats one of that menu's switches in a panel.
func (w *Window) drawOverlaySwitch(name string) {
	at := slices.IndexFunc(w.Overlays, func(o overlay.Overlay) bool { return o.Name == name })
	imgui.Checkbox("Draw them all", &w.Overlays[at].On)
}

func (w *Window) drawCameraMenu() {
	if imgui.MenuItemBoolV("Free camera", "C", w.CameraIsFree(), true) {
		w.ToggleCamera()
	}
	if imgui.MenuItemBoolV("Go to the selection", "F", false, w.Entity != 0) {
		w.GoTo(w.Entity)
	}
	if imgui.MenuItemBoolV("Follow the selection", "Shift+F", w.Following(), w.Entity != 0) {
		w.ToggleFollowing()
	}
	imgui.Separator()
	for _, player := range w.Players() {
		watched := player == w.Player
		label := fmt.Sprint("Through the eyes of player", player)
		if imgui.MenuItemBoolV(label, "", watched && !w.CameraIsFree(), watched || w.Playback.Past()) {
			w.Watch(player)
		}
	}
}

func (w *Window) drawHelp() {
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
	ui.Dim(w.CameraHelp())
	imgui.Separator()
	if imgui.MenuItemBool("Put the panels back in their places") {
		w.dock = panel.Dock{}
	}
}
