//go:build cgo

package menu

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/app/internal/saves"
	"tumbledown/app/internal/session"
	"tumbledown/internal/ui"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/feature/hat"
)

// clockTime returns minutes and seconds.
func clockTime(seconds int) string { return fmt.Sprintf("%d:%02d", seconds/60, seconds%60) }

// counted returns words such as "1 rope" and "2 ropes".
func counted(count int, thing string) string {
	if count == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", count, thing)
}

func (m *Menu) describeSave(slot *saves.Slot) string {
	where := fmt.Sprintf("Crag %d of %d", slot.Crag, climb.Length)
	for _, crag := range m.crags {
		if filepath.Base(crag.Level) == slot.Level {
			where += ": " + crag.Title
		}
	}
	words := []string{
		where, tierNames[slot.Tier-1], counted(climb.Ropes-slot.Spent, "rope"), clockTime(int(slot.Seconds)),
	}
	if slot.Unranked {
		words = append(words, "earns nothing")
	}
	return strings.Join(words, " · ")
}

func (m *Menu) drawSaved() {
	s := m.Session
	saved := s.OtherClimbs()
	if len(saved) == 0 {
		m.lead("No climb is waiting.")
		ui.Dim("Each ride up saves your climb. It stays here until you win it, lose it or give it up.")
	}
	for _, slot := range saved {
		title := fmt.Sprintf("%s, seed %d", slot.Saved.Format("2 Jan 15:04"), slot.Save.Seed)
		if chosen, _ := m.plate(0.78*imgui.ContentRegionAvail().X, title, m.describeSave(slot), plain); chosen {
			m.depart(session.LoadSaved(s.Game, slot))
		}
		imgui.SameLine()
		if m.card("Give up", " ") {
			m.askToGiveUp(slot)
		}
	}
}

func (m *Menu) askToGiveUp(slot *saves.Slot) {
	m.ask("Give up this climb?", func(m *Menu) {
		m.lead(m.describeSave(slot))
		m.answer("Keep it", "", nil)
		m.answer("Give it up", "Its save is deleted, for good.", func() { m.Session.Book.Drop(slot) })
	}, nil)
}

func (m *Menu) drawHats() {
	book := m.Session.Book
	worn := book.Progress.Worn()
	m.Behind.Mirror = true
	m.Behind.Hat = worn
	for i := range len(hat.All) + 1 {
		kind := hat.Kind(i)
		state, more := plain, "Yours"
		switch {
		case kind == worn:
			state, more = picked, "You wear this"
		case !book.Progress.Has(kind):
			state, more = locked, saves.FeatFor(kind).String()
		}
		chosen, lit := m.plate(cell(i, 3), cmp.Or(kind.Style().Title, "Old helmet"), more, state)
		if kind == worn {
			imgui.SetItemDefaultFocus()
		}
		if lit {
			m.Behind.Hat = kind
		}
		if chosen && state == plain {
			book.Change(func(p *saves.Progress) { p.Hat = kind.Style().Name })
		}
	}
	m.aside("Wins earn hats, in a friend's climb too. A knock sends yours flying: pick it up to put it back on.")
}

func (m *Menu) drawScores() {
	progress := &m.Session.Book.Progress
	m.drawTiers(&m.scoresTier)
	best := progress.BestOf(m.scoresTier)
	if len(best) == 0 {
		m.section("No scores yet")
		ui.Dim("Get off one crag, and you have one.")
		return
	}
	m.section(counted(progress.Wins[m.scoresTier-1], "win"))
	for i, score := range best {
		reached := counted(score.Crags, "crag")
		if score.Won() {
			reached = "Summit"
		}
		seed := strconv.FormatUint(uint64(score.Seed), 10)
		party := either(score.Players <= 1, "alone", fmt.Sprint("party of ", score.Players))
		if m.line(fmt.Sprint(i+1, ".  ", reached), fmt.Sprint(score.Gold, " gold"), clockTime(score.Seconds),
			party, "seed "+seed) && m.Session.Status.Hosting {
			m.seed = seed
			m.tier = min(score.Tier, progress.Tiers())
			m.climbTab = climbTab
		}
	}
	if m.Session.Status.Hosting {
		ui.Dim("Choose one to climb its seed again.")
	}
}

// line is a row of a table, which can be chosen.
func (m *Menu) line(cells ...string) bool {
	list, at, text := imgui.WindowDrawList(), imgui.CursorScreenPos(), m.look.text
	size := imgui.Vec2{X: imgui.ContentRegionAvail().X, Y: 36 * text}
	chosen, lit := m.spot(size)
	color, inset := parchment, 18*text
	list.AddRectFilledV(at, at.Add(size), faded(slate, 0.45), 10*text, 0)
	if lit {
		list.AddRectV(at, at.Add(size), faded(ui.Accent, 1), 10*text, 0, 2.5*text)
		color = ui.Accent
	}
	width := (size.X - inset) / float32(len(cells))
	for i, words := range cells {
		place := at.Add(imgui.Vec2{X: inset + float32(i)*width, Y: 8 * text})
		m.letter(list, place, m.fit(19*text, words, width-inset/2), color, words)
	}
	return chosen
}
