//go:build cgo

package menu

import (
	"path/filepath"
	"strings"

	"tumbledown/app/internal/lobby"
	"tumbledown/assets"
	"tumbledown/internal/safefile"
	"tumbledown/internal/ui"
)

// editing is what the menus have to do with the level editor.
type editing struct {
	FromEditor bool // the game was started there

	newLevel, toEdit string
	returns          bool
}

// TakeLevelToEdit returns, once, the level that was chosen for the editor.
func (m *Menu) TakeLevelToEdit() (level string) {
	level = m.toEdit
	m.toEdit = ""
	return level
}

// TakeReturn reports, once, that the way back to the editor was chosen.
func (m *Menu) TakeReturn() (returns bool) {
	returns, m.returns = m.returns, false
	return returns
}

// Enter goes to a level that the editor hands over, and perhaps opens it to friends.
func (m *Menu) Enter(load *lobby.Load, host bool) {
	m.Lobby.Enter(load)
	m.open = true
	m.then = m.Close
	if host {
		m.then = func() {
			if !m.Lobby.Status.Online {
				m.Lobby.Host(lobby.UsualAddress)
			}
			if m.Lobby.Err == nil {
				m.pushFriends()
			}
		}
	}
}

func (m *Menu) pushEdit() {
	m.ownLevels = lobby.LevelsIn(m.LevelsFolder)
	m.push("Edit a level", (*Menu).drawEdit)
}

func (m *Menu) drawEdit() {
	if m.card("A new level", "A floor, a spawn point and daylight.") {
		m.toEdit = safefile.FreeName(filepath.Join(m.LevelsFolder, "new level"), ".json")
	}
	if m.field("or give it a name, or the path of a level", &m.newLevel, "Edit") {
		m.toEdit = strings.Trim(m.newLevel, ` "'`)
		if filepath.Base(m.toEdit) == m.toEdit {
			m.toEdit = filepath.Join(m.LevelsFolder, strings.TrimSuffix(m.toEdit, ".json")+".json")
		}
	}
	if len(m.ownLevels) > 0 {
		m.section("Your own")
	}
	for _, path := range m.ownLevels {
		name := filepath.Base(path)
		if m.card(strings.TrimSuffix(name, filepath.Ext(name)),
			map[string]string{assets.PackExtension: "A copy, unpacked."}[filepath.Ext(name)]) {
			m.toEdit = path
		}
	}
	m.section("A copy of a built-in level")
	for _, name := range m.Lobby.Game.Levels() {
		if m.card(strings.ToUpper(name[:1])+name[1:], "") {
			m.toEdit = name
		}
	}
	ui.Dim("Your levels are kept in " + m.LevelsFolder)
}

// playDropped keeps a pack among the player's own levels too.
func (m *Menu) playDropped(file string) {
	kept, err := lobby.KeepPack(file, m.LevelsFolder)
	m.Play(kept)
	if err != nil {
		m.Notice = err.Error()
	}
}
