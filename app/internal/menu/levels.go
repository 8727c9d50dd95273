//go:build cgo

package menu

import (
	"strings"

	"tumbledown/app/internal/levels"
	"tumbledown/internal/ui"
)

var blurbs = map[string]string{
	"dungeon":     "A good place to begin. Find the key, cross the chasm, dodge the blades, and face the monster.",
	"hall":        "A quick brawl: one room, one monster, and a long way down.",
	"gatehouse":   "Plates, levers, a lift and a catapult. Puzzles for two, or for one and some crates.",
	"battlements": "The second part of the gatehouse: a hoist, blades and a guard.",
	"siege":       "Two monsters behind a wall. Bombard them from the jump pads, or fly over yourself.",
	"sandbox":     "Towers to topple, chains to swing and a pit full of junk. Nothing to win, and plenty to wreck.",
	"course":      "An obstacle course of stairs, slopes, ice and mud. Raise all ten flags to win.",
}

// levelTitle is what the menus call a built-in level.
func levelTitle(name string) string {
	return strings.ToUpper(name[:1]) + strings.ReplaceAll(name[1:], "_", " ")
}

func (m *Menu) pushLevels() {
	m.ownLevels = levels.In(m.LevelsFolder)
	m.crags = levels.Crags(m.Session.Game)
	m.push("Choose a level", (*Menu).drawLevels)
}

func (m *Menu) drawLevels() {
	if m.card("The climb", climbBlurb) {
		m.pushClimb(climbTab)
	}
	for _, name := range levels.Others(m.Session.Game) {
		if m.card(levelTitle(name), blurbs[name]) {
			m.Play(name)
		}
	}
	m.section("Practise a crag")
	m.drawCrags(m.Play)
	m.section("Your own")
	for _, path := range m.ownLevels {
		if m.card(levels.Name(path), "") {
			m.Play(path)
		}
	}
	if m.field("Or type where a level's file is", &m.levelFile, "Play") {
		m.Play(strings.Trim(m.levelFile, ` "'`)) // File managers copy a path with quotes.
	}
	ui.Dim("Drop a level on the window, or put it in " + m.LevelsFolder)
}

func (m *Menu) drawCrags(choose func(level string)) {
	for i, crag := range m.crags {
		if chosen, _ := m.plate(cell(i, 3), crag.Title, "", plain); chosen {
			choose(crag.Level)
		}
	}
}
