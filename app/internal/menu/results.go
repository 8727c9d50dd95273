//go:build cgo

package menu

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/app/internal/levels"
	"tumbledown/app/internal/session"
	"tumbledown/internal/ui"
	"tumbledown/netplay"
	"tumbledown/sim/feature/climb"
)

// Idle reports whether a page could open without getting in the way of another.
func (m *Menu) Idle() bool {
	return len(m.pages) == 0 && m.question == nil && !m.busy() && !m.waiting() && !m.Chatting()
}

// ShowResults opens the page of the climb that has ended.
func (m *Menu) ShowResults() {
	title, _ := verdict(m.Session.Result())
	m.Open()
	m.copied = ""
	m.resultsSince = imgui.Time()
	m.pushPage(page{title: title, draw: (*Menu).drawResults, width: narrow})
}

// ShowsResults reports whether that page was the last drawn. It is the one page beside which players can chat.
func (m *Menu) ShowsResults() bool { return m.Behind.Moment }

func verdict(r *session.Result) (title, why string) {
	switch {
	case r.Result == climb.LiftFell:
		return "The lift fell", r.Title + " tumbled down before you got away."
	case r.Result == climb.OutOfRope:
		return "Out of rope", "Somebody was left behind, with no rope to pull them up."
	case r.Practice:
		return "Up and away", "You got off " + r.Title + "."
	}
	return "You made it!", fmt.Sprintf("The summit is yours, at tier %d: %s.", r.Tier, tierNames[r.Tier-1])
}

func (m *Menu) drawResults() {
	r := m.Session.Result()
	if r == nil { // The next game has begun.
		m.Close()
		return
	}
	m.Behind.Moment = true
	_, why := verdict(r)
	m.lead(why)
	if r.Practice {
		m.drawFigures(clockTime(r.Score.Seconds), "time", strconv.Itoa(r.Gold), "gold")
	} else {
		m.drawFigures(fmt.Sprintf("%d/%d", r.Score.Crags, climb.Length), "crags", clockTime(r.Score.Seconds), "time",
			strconv.Itoa(r.Gold), "gold", strconv.Itoa(r.Ropes), "ropes left")
		m.drawGains(r)
	}
	m.drawParty(r.Party)
	imgui.Spacing()
	m.drawWaysOn(r)
	m.drawCaption(r)
}

// drawFigures takes each number with its label.
func (m *Menu) drawFigures(pairs ...string) {
	list, text := imgui.WindowDrawList(), m.look.text
	for i := range len(pairs) / 2 {
		size := imgui.Vec2{X: cell(i, len(pairs)/2), Y: 68 * text}
		at := imgui.CursorScreenPos()
		imgui.Dummy(size)
		list.AddRectFilledV(at, at.Add(size), faded(ink, 0.7), 10*text, 0)
		centre := func(y, height float32, color imgui.Vec4, words string) {
			m.letter(list, at.Add(imgui.Vec2{X: (size.X - m.measure(height, words)) / 2, Y: y}), height, color, words)
		}
		centre(6*text, m.fit(38*text, pairs[2*i], size.X), ui.Accent, pairs[2*i])
		centre(45*text, 16*text, parchment, pairs[2*i+1])
	}
}

// drawGains is a row of ribbons, which wraps.
func (m *Menu) drawGains(r *session.Result) {
	if !r.Ranked {
		ui.Dim("This climb does not count toward tiers, hats or scores.")
	}
	var gains []string
	if r.Gains.Best {
		gains = append(gains, "A new best!")
	}
	if r.Gains.Tier > 0 {
		gains = append(gains, fmt.Sprintf("Tier %d is open", r.Gains.Tier))
	}
	for _, kind := range r.Gains.Hats {
		gains = append(gains, "New hat: "+kind.Style().Title)
	}
	list, height := imgui.WindowDrawList(), 20*m.look.text
	right := imgui.CursorScreenPos().X + imgui.ContentRegionAvail().X
	for i, gain := range gains {
		size := imgui.Vec2{X: m.measure(height, gain) + 1.4*height, Y: 1.6 * height}
		if i > 0 && imgui.ItemRectMax().X+height+size.X < right {
			imgui.SameLine()
		}
		at := imgui.CursorScreenPos()
		imgui.Dummy(size)
		list.AddRectFilledV(at, at.Add(size), faded(ember, 0.9), height, 0)
		m.letter(list, at.Add(imgui.Vec2{X: 0.7 * height, Y: 0.3 * height}), height, parchment, gain)
	}
}

// drawParty leaves out the deeds of a large one, and then takes two columns, so that the page need not scroll.
func (m *Menu) drawParty(party []session.Member) {
	columns := either(len(party) > 8, 2, 1)
	for i, member := range party {
		m.drawMember(member, cell(i, columns), len(party) <= 4)
	}
}

func (m *Menu) drawMember(member session.Member, width float32, roomy bool) {
	const mostDeeds = 3
	list, at, text := imgui.WindowDrawList(), imgui.CursorScreenPos(), m.look.text
	name := member.Name + ",  "
	size := m.fit(22*text, name+member.Title, width)
	m.letter(list, at, size, parchment, name)
	m.letter(list, at.Add(imgui.Vec2{X: m.measure(size, name)}), size, ui.Accent, member.Title)
	if !roomy {
		imgui.Dummy(imgui.Vec2{X: width, Y: 18 * text})
		return
	}
	deeds := cmp.Or(strings.Join(member.Deeds[:min(len(member.Deeds), mostDeeds)], " · "), "came for the view")
	ui.Letter(list, imgui.CurrentFont(), 17*text, at.Add(imgui.Vec2{Y: 23 * text}), faded(parchment, 0.7),
		sentence(deeds))
	imgui.Dummy(imgui.Vec2{X: width, Y: 41 * text})
}

func (m *Menu) drawWaysOn(r *session.Result) {
	const calm = 0.8 // s in which a press may still be meant for the game
	s, count := m.Session, 0
	way := func(label string) bool {
		chosen, _ := m.plate(cell(count, 2), label, "", plain)
		count++
		return chosen && imgui.Time() > m.resultsSince+calm
	}
	again := func(tier int, seed uint64) { m.start(session.LoadAgain(s.Game, r, tier, seed)) }
	switch {
	case !s.Status.Hosting:
	case r.Practice:
		if way("Try again") {
			s.Err = s.Current.Restart()
		}
		if way("Another crag") {
			m.pushClimb(practiceTab)
		}
	default:
		if way("Climb again") {
			again(r.Tier, levels.RandomSeed())
		}
		if r.Gains.Tier > 0 && way(fmt.Sprint("On to tier ", r.Gains.Tier)) {
			m.tier = r.Gains.Tier
			again(m.tier, levels.RandomSeed())
		} else if r.Gains.Tier == 0 && way("Same seed again") {
			again(r.Tier, r.Seed)
		}
	}
	seed := strconv.FormatUint(r.Seed, 10)
	if !r.Practice && way(either(m.copied == seed, "Copied: ", "Copy seed ")+seed) {
		m.copied = seed
		imgui.SetClipboardText(seed)
	}
	if !r.Practice && way("Hats and scores") {
		m.pushClimb(hatsTab)
	}
	switch hosted := slices.ContainsFunc(s.Status.Players, func(p netplay.Player) bool { return p.Host }); {
	case m.waiting():
		ui.Dim(sentence(s.Status.Message))
	case hosted && !s.Status.Hosting:
		ui.Dim("Your host chooses what comes next.")
	case !hosted && !r.Practice:
		ui.Dim("The next climb starts in a little while.")
	}
}

// drawCaption names the moment that is shown beside the page.
func (m *Menu) drawCaption(r *session.Result) {
	moment := m.Session.BestMoment()
	if moment == nil {
		return
	}
	caption := moment.Caption
	if i := slices.IndexFunc(r.Party, func(p session.Member) bool { return p.Number == moment.Player }); i >= 0 {
		caption = r.Party[i].Name + " " + caption
	}
	m.drawCorner("Best moment · "+moment.Crag, caption)
}

// drawCorner writes a heading and a line at the foot of the picture, beside the page.
func (m *Menu) drawCorner(heading, line string) {
	list, screen, unit := imgui.BackgroundDrawList(), imgui.CurrentIO().DisplaySize(), m.look.unit
	left, right := m.Behind.Covered*screen.X+24*unit, screen.X-36*unit
	shade, none := faded(ink, 1), faded(ink, 0)
	list.AddRectFilledMultiColor(imgui.Vec2{X: m.Behind.Covered * screen.X, Y: screen.Y - 260*unit}, screen,
		none, none, shade, none)
	write := func(y, size float32, color imgui.Vec4, words string) {
		size = m.fit(size*unit, words, right-left)
		m.letter(list, imgui.Vec2{X: right - m.measure(size, words), Y: screen.Y - y*unit}, size, color, words)
	}
	write(96, 19, ui.Accent, heading)
	write(70, 28, parchment, line)
}
