//go:build cgo

package menu

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/app/internal/controls"
	"tumbledown/app/internal/lobby"
	"tumbledown/app/internal/settings"
	"tumbledown/app/internal/sound"
	"tumbledown/gfx"
	"tumbledown/netplay"
)

// Parts is what the menus work on.
type Parts struct {
	Font         *imgui.Font
	Lobby        *lobby.Lobby
	Settings     *settings.Settings
	Sound        *sound.Sound
	Renderer     *gfx.Renderer
	Reader       *controls.Reader
	Label        func(action string) string // names an action's key or button
	LevelsFolder string
	Watching     bool // a replay, so there is no game to host or to leave
}

// Request is what the player asks of the window.
type Request uint8

// The requests.
const (
	Nothing Request = iota
	ShowNetwork
	ShowInspector
	Quit
)

// page is one screen of the menus.
type page struct {
	title string // of a page with a heading and a wide panel; one without is a column under the game's name
	draw  func(*Menu)
}

// Menu is the pages that are open.
type Menu struct {
	Parts
	editing
	soundPage
	Scenery bool   // a game is drawn behind it
	Notice  string // a fault to show on the first page, until the menu closes

	FrameRate        float32
	AutomaticQuality bool // the player has chosen none, so it is lowered while frames are slow

	pages     []page // over the first, which is the title or the pause menu
	ledAway   string // the entry of the first page that was last chosen, which has the focus on the way back
	open      bool
	title     bool
	then      func() // once the game that was asked for is ready
	request   Request
	engaged   bool // a field or a list had the keys in the last frame
	look      look
	rebinding *rebinding

	question  *question
	answered  func()
	inCompany bool // the present online game has been entered

	invite, copied, levelFile string
	searching                 bool
	ownLevels                 []string
	settingsTab               int
}

// New returns a closed menu.
func New(parts Parts) *Menu { return &Menu{Parts: parts} }

// Open opens the pause menu.
func (m *Menu) Open() {
	m.open = true
	m.engaged = true
	m.ledAway = ""
} // The key that opened it is not to close it.

// OpenTitle opens the title menu.
func (m *Menu) OpenTitle() {
	m.open = true
	m.title = true
	m.pages = nil
	m.then = nil
	m.ledAway = ""
}

// Close returns to the game, once any question has been answered.
func (m *Menu) Close() {
	m.open = false
	m.title = false
	m.pages = nil
	m.then = nil
	m.Notice = ""
	m.ledAway = ""
}

// IsOpen reports whether a menu is on show. One is whenever there is no game.
func (m *Menu) IsOpen() bool { return m.open || m.waiting() || m.question != nil }

// OnTitle reports whether the game behind the menu is only scenery.
func (m *Menu) OnTitle() bool { return m.title }

// Asking reports whether a question waits for its answer.
func (m *Menu) Asking() bool { return m.question != nil }

// Dismiss closes the pause menu, if no other page is over it.
func (m *Menu) Dismiss() {
	if !m.title && len(m.pages) == 0 && !m.waiting() && m.question == nil {
		m.Close()
	}
}

// Play goes to a level, and shows how that is getting on.
func (m *Menu) Play(level string) {
	m.Lobby.Play(level)
	m.open = true
	m.then = m.Close
}

func (m *Menu) waiting() bool {
	phase := m.Lobby.Status.Phase
	return !m.Watching && phase != netplay.Playing && phase != netplay.Reconnecting
}

func (m *Menu) push(title string, draw func(*Menu)) {
	m.pages = append(m.pages, page{title, draw})
	m.Lobby.Err = nil
}

func (m *Menu) back() {
	switch {
	case m.question != nil:
		m.answered = m.question.declined
		m.question = nil
	case m.busy():
		m.cancel()
	case len(m.pages) > 0:
		m.pages = m.pages[:len(m.pages)-1]
		m.Lobby.Err = nil
	default:
		m.Dismiss()
	}
}

func (m *Menu) busy() bool {
	what, _ := m.Lobby.Busy()
	return what != ""
}

func (m *Menu) shown() page {
	switch {
	case m.question != nil:
		return m.question.page
	case m.busy():
		return page{draw: (*Menu).drawBusy}
	case len(m.pages) > 0:
		return m.pages[len(m.pages)-1]
	case m.waiting():
		return page{draw: (*Menu).drawWaiting}
	case m.title:
		return page{draw: (*Menu).drawTitle}
	}
	return page{draw: (*Menu).drawPause}
}

// Draw is called every frame, with the input in it.
func (m *Menu) Draw(input *controls.State) Request {
	m.watchForCompany()
	if then := m.then; then != nil && !m.busy() && (!m.waiting() || m.Lobby.Err != nil) {
		m.then = nil
		if m.Lobby.Err == nil {
			then()
		}
	}
	m.request = Nothing
	m.searching = false
	if m.IsOpen() {
		engaged := m.engaged || m.rebinding != nil
		m.rebind(input.First)
		clickedBack := m.drawPage(m.shown())
		if (clickedBack || !engaged && (input.Pressed.Has(controls.Menu) || input.First == controls.PadB)) &&
			m.IsOpen() {
			m.back()
		}
		m.engaged = imgui.IsAnyItemActive() || imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup)
	}
	if answered := m.answered; answered != nil {
		m.answered = nil
		answered()
	}
	if !m.searching {
		m.Lobby.Search(false)
	}
	return m.request
}
