//go:build cgo

package menu

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/app/internal/levels"
	"tumbledown/app/internal/saves"
	"tumbledown/app/internal/session"
	"tumbledown/internal/ui"
	"tumbledown/sim/feature/climb"
)

const climbBlurb = "Six crags, and one lift off each. Fill the bucket until it outweighs you. Monsters are heavy."

var tierNames = [climb.Tiers]string{"Stroll", "Scramble", "Slog", "Ordeal", "Folly"}

// climbPage is what has been chosen on the climb's pages.
type climbPage struct {
	climbTab    int
	tier        int // from 1, or 0 until the page has been opened
	scoresTier  int
	seed        string
	withFriends bool
	planned     *session.Load // the climb that friends are gathering for
	crags       []levels.Crag
	unread      error // what is wrong with the saves

	resultsSince float64 // by ImGui's clock
}

// The tabs. A guest has only those from hatsTab on.
const (
	climbTab = iota
	savedTab
	practiceTab
	hatsTab
	scoresTab
)

// pushPlay is Play on the title.
func (m *Menu) pushPlay() {
	m.pushClimb(climbTab)
	if book := m.Session.Book; !book.Progress.Introduced && len(book.Climbs) == 0 && m.unread == nil {
		m.pages[len(m.pages)-1] = page{title: "First time here?", draw: (*Menu).drawWelcome, width: narrow}
	}
}

func (m *Menu) drawWelcome() {
	if m.card("Learn in the dungeon",
		"A short adventure that teaches you to grab, kick and throw. Nothing can be lost.") {
		m.Close()
	}
	if m.card("Go straight to the climb", climbBlurb) {
		m.pushClimb(climbTab)
	}
}

// narrow is the width of a page that has something to show beside it.
const narrow = 600

func (m *Menu) pushClimb(tab int) {
	book := m.Session.Book
	m.unread = book.Read()
	m.crags = levels.Crags(m.Session.Game)
	m.climbTab = tab
	m.withFriends = false // It is chosen anew each time, so that no port opens by surprise.
	m.tier = min(cmp.Or(m.tier, climb.Tiers), book.Progress.Tiers())
	m.scoresTier = m.tier
	for m.scoresTier > 1 && len(book.Progress.BestOf(m.scoresTier)) == 0 { // A tier that has just opened has none.
		m.scoresTier--
	}
	m.pushPage(page{title: "The climb", draw: (*Menu).drawClimb, width: 660})
}

func (m *Menu) drawClimb() {
	first := climbTab
	if !m.Session.Status.Hosting {
		first = hatsTab
	}
	index := max(m.climbTab-first, 0)
	m.tabs(&index, []string{"Climb", "Saved", "Practice", "Hats", "Scores"}[first:]...)
	m.climbTab = first + index
	[...]func(){m.drawSetOut, m.drawSaved, m.drawPractice, m.drawHats, m.drawScores}[m.climbTab]()
	if m.unread != nil && m.climbTab <= savedTab {
		ui.Alarm(m.unread.Error())
	}
}

func (m *Menu) drawSetOut() {
	s := m.Session
	saved, more := s.OtherClimbs(), climbBlurb
	if len(saved) > 0 && !s.InClimb() {
		if m.card("Continue", m.describeSave(saved[0])) {
			m.depart(session.LoadSaved(s.Game, saved[0]))
		}
		imgui.SetItemDefaultFocus()
		more = "Your saved climb is kept, and waits for you."
	} else if s.InClimb() && s.Result() == nil {
		more = "You leave this one. It can be continued from the last lift that you rode."
	}
	if m.card("New climb", more) {
		m.startNewClimb()
	}
	if len(saved) == 0 || s.InClimb() || m.seed != "" {
		imgui.SetItemDefaultFocus()
	}
	m.section("Tier")
	m.drawTiers(&m.tier)
	imgui.Spacing()
	m.drawSeed()
	if on := s.Book.Progress.Bot; m.toggle("Bring a bot along", &on) {
		m.bringBot(on)
	}
	if !s.Status.Online {
		m.toggle("Host it for friends", &m.withFriends)
	}
	if m.withFriends {
		m.drawName()
	}
}

func (m *Menu) bringBot(on bool) { m.Session.Book.Change(func(p *saves.Progress) { p.Bot = on }) }

func (m *Menu) startNewClimb() {
	choice := levels.Climb{Tier: m.tier}
	if text := strings.TrimSpace(m.seed); text != "" {
		seed, err := strconv.ParseUint(text, 10, 64)
		if err != nil {
			m.Session.Err = errors.New("a seed is a whole number, such as 4821: leave it empty for a surprise")
			return
		}
		choice.Seed = &seed
	}
	m.seed = ""
	m.depart(session.LoadClimb(m.Session.Game, choice))
}

// depart starts a climb. One that is for friends waits for them, as a crag would fall down meanwhile.
func (m *Menu) depart(load *session.Load) {
	if !m.withFriends {
		m.start(load)
		return
	}
	m.planned = load
	m.Enter(session.StartLoad(m.Session.Game, levels.Home), true)
}

func (m *Menu) drawTiers(tier *int) {
	open := m.Session.Book.Progress.Tiers()
	for i, name := range tierNames {
		state, more := plain, fmt.Sprint("Tier ", i+1)
		if i >= open {
			state = locked
		} else if i+1 == *tier {
			state = picked
		}
		if chosen, _ := m.plate(cell(i, climb.Tiers), name, more, state); chosen && i < open {
			*tier = i + 1
		}
	}
	about := "The lift is at its lightest."
	if *tier > 1 {
		about = fmt.Sprintf("The lift is %d%% heavier, and the crags crumble sooner.", 10*(*tier-1))
	}
	if open < climb.Tiers {
		about += fmt.Sprintf(" Win at tier %d to open tier %d.", open, open+1)
	}
	ui.Dim(about)
}

func (m *Menu) drawSeed() {
	const hint = "Random, or a friend's"
	m.row("Seed")
	width := -5 * imgui.FontSize()
	if m.Reader.OnPad() && !m.keysTaken {
		if imgui.ButtonV(cmp.Or(digitsOf(m.seed), hint)+"###seed", imgui.Vec2{X: width}) {
			m.seed = digitsOf(m.seed)
			m.pushPage(page{title: "A friend's seed", draw: (*Menu).drawKeypad, width: 400})
		}
	} else {
		imgui.SetNextItemWidth(width)
		imgui.InputTextWithHint("###seed", hint, &m.seed, 0, nil)
	}
	imgui.SameLine()
	if imgui.ButtonV("Paste", imgui.Vec2{X: -1}) {
		m.seed = digitsOf(imgui.ClipboardText())
		m.Session.Err = nil
		if m.seed == "" {
			m.Session.Err = errors.New("there is no seed to paste: first copy the number that your friend sent")
		}
	}
}

// digitsOf returns the longest number in some text, as a friend may have put words around a seed.
func digitsOf(text string) (longest string) {
	for number := range strings.FieldsFuncSeq(text, func(r rune) bool { return r < '0' || r > '9' }) {
		if _, err := strconv.ParseUint(number, 10, 64); err == nil && len(number) > len(longest) {
			longest = number
		}
	}
	return longest
}

// drawKeypad is how a gamepad types a seed.
func (m *Menu) drawKeypad() {
	m.lead("Seed: " + cmp.Or(m.seed, "random"))
	for i, key := range strings.Fields("1 2 3 4 5 6 7 8 9 Delete 0 Done") {
		switch chosen, _ := m.plate(cell(i, 3), key, "", plain); {
		case !chosen:
		case key == "Done":
			m.back()
		case key == "Delete":
			m.seed = m.seed[:max(len(m.seed)-1, 0)]
		default:
			m.seed = cmp.Or(digitsOf(m.seed+key), m.seed)
		}
	}
}

func (m *Menu) drawPractice() {
	ui.Dim("One crag by itself. Nothing is saved, and nothing is at stake.")
	m.drawCrags(m.Play)
	m.aside("A crag that you make joins your climbs, once it is in " + levels.OwnCrags())
}
