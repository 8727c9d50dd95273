//go:build cgo

package menu

import (
	"path/filepath"
	"strings"

	"tumbledown/app/internal/levels"
	"tumbledown/app/internal/session"
	"tumbledown/assets"
	"tumbledown/internal/safefile"
	"tumbledown/internal/ui"
)

// Enter goes to a level that the editor hands over, and perhaps opens it to friends.
func (m *Menu) Enter(load *session.Load, host bool) {
	m.Session.Enter(load)
	m.open = true
	m.whenReady = m.Close
	if host {
		m.whenReady = func() {
			if !m.Session.Status.Online {
				m.Session.Host(session.DefaultAddress)
			}
			if m.Session.Err == nil {
				m.pushFriends()
			}
		}
	}
}

func (m *Menu) pushEdit() {
	m.ownLevels = levels.In(m.LevelsFolder)
	m.crags = levels.Crags(m.Session.Game)
	m.push("Make a level", (*Menu).drawEdit)
}

func (m *Menu) drawEdit() {
	if m.card("A new level", "A floor, a place to start, and daylight.") {
		m.request = Request{Edit, safefile.FreeName(filepath.Join(m.LevelsFolder, "new level"), ".json")}
	}
	if m.field("Or type a name for it, or where a level's file is", &m.newLevel, "Edit") {
		level := strings.Trim(m.newLevel, ` "'`)
		if filepath.Base(level) == level {
			level = filepath.Join(m.LevelsFolder, strings.TrimSuffix(level, ".json")+".json")
		}
		m.request = Request{Edit, level}
	}
	if len(m.ownLevels) > 0 {
		m.section("Your own")
	}
	for _, path := range m.ownLevels {
		if m.card(levels.Name(path), either(filepath.Ext(path) == assets.PackExtension, "You edit a copy of it.", "")) {
			m.request = Request{Edit, path}
		}
	}
	m.section("A copy of a built-in level")
	for _, name := range levels.Others(m.Session.Game) {
		if m.card(levelTitle(name), "") {
			m.request = Request{Edit, name}
		}
	}
	m.section("A crag of the climb")
	m.drawCrags(func(level string) { m.request = Request{Edit, level} })
	ui.Dim("Your levels are kept in " + m.LevelsFolder)
}

// playDropped keeps a pack among the player's own levels too.
func (m *Menu) playDropped(file string) {
	kept, err := levels.KeepPack(m.Session.Game, file, m.LevelsFolder)
	m.Play(kept)
	if err != nil {
		m.Session.Warn(err)
	}
}
