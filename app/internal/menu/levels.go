//go:build cgo

package menu

import (
	"path/filepath"
	"strings"

	"tumbledown/app/internal/levels"
	"tumbledown/internal/ui"
)

var blurbs = map[string]string{
	"dungeon":     "The whole game, for one to four. A key, a chasm, blades, the dark, and the monster.",
	"hall":        "One room, one monster, one open edge.",
	"gatehouse":   "Plates, levers, a lift and a catapult. Puzzles for two, or for one and some crates.",
	"battlements": "The second part of the gatehouse: a hoist, blades and a guard.",
	"siege":       "Two monsters behind a wall. Bombard them from the jump pads, or fly over yourself.",
	"sandbox":     "Stacks, chains, ramps and a pit of props, with nothing to win.",
	"course":      "Stairs, slopes, ice and mud, on the other character controller.",
}

func (m *Menu) pushLevels() {
	m.ownLevels = levels.In(m.LevelsFolder)
	m.push("Choose a level", (*Menu).drawLevels)
}

func (m *Menu) drawLevels() {
	builtIn := func(name string) {
		if m.card(strings.ToUpper(name[:1])+name[1:], blurbs[name]) {
			m.Play(name)
		}
	}
	builtIn(levels.Home)
	for _, name := range m.Session.Game.Levels() {
		if name != levels.Home {
			builtIn(name)
		}
	}
	m.section("Your own")
	for _, path := range m.ownLevels {
		if name := filepath.Base(path); m.card(strings.TrimSuffix(name, filepath.Ext(name)), "") {
			m.Play(path)
		}
	}
	if m.field("The path of a level", &m.levelFile, "Play") {
		m.Play(strings.Trim(m.levelFile, ` "'`)) // File managers copy a path with quotes.
	}
	ui.Dim("Drop a level on the window, or put it in " + m.LevelsFolder)
}
