//go:build cgo

package menu

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/app/internal/controls"
	"tumbledown/app/internal/session"
	"tumbledown/app/internal/settings"
	"tumbledown/app/internal/sound"
	"tumbledown/gfx"
	"tumbledown/netplay"
	"tumbledown/sim/feature/hat"
)

// Parts is what the menus work on.
type Parts struct {
	Font         *imgui.Font
	Session      *session.Manager
	Settings     *settings.Settings
	Sound        *sound.Sound
	Renderer     *gfx.Renderer
	Reader       *controls.Reader
	Label        func(action string) string // names an action's key or button
	LevelsFolder string
}

// Home is the first page, which the others lead back to.
type Home uint8

// The first pages.
const (
	Pause    Home = iota
	Title         // The game behind it is only scenery.
	Playtest      // as Pause, with a way back to the editor
	Replay        // There is no game to host or to leave.
)

// Request is what the player asks of the window.
type Request struct {
	Kind  RequestKind
	Level string // to Edit
}

// RequestKind says what a [Request] is for.
type RequestKind uint8

// The kinds of request.
const (
	Nothing   RequestKind = iota
	EnterGame             // from the title
	LeaveGame             // for the title; a host with guests has agreed
	Edit
	BackToEditor
	ToggleNetwork
	ToggleInspector
	ResetHints
	Quit
)

// page is one screen of the menus.
type page struct {
	title string // of a page with a heading and a wide panel; one without is a column under the game's name
	draw  func(*Menu)
	width float32 // of that panel, if it is not the usual
}

// Behind is what a page wants shown behind it, in place of the game.
type Behind struct {
	Moment  bool // the climb's best
	Mirror  bool // the player, in Hat
	Hat     hat.Kind
	Covered float32 // the share of the window's width that the page takes
}

// Menu is the pages that are open.
type Menu struct {
	Parts
	soundPage
	climbPage
	Behind  Behind // as of the last [Menu.Draw]
	Home    Home
	Scenery bool   // a game is drawn behind it
	Notice  string // a fault to show on the first page, until the menu closes

	// The entries that open these panels close them too, as a gamepad has no other way to.
	InspectorOpen, NetworkOpen bool

	FrameRate        float32
	AutomaticQuality bool // the player has chosen none, so it is lowered while frames are slow

	pages      []page // over the first
	lastChosen string // the entry of the first page that was last chosen, which has the focus on the way back
	open       bool
	whenReady  func() // once the game that was asked for is ready
	request    Request
	keysTaken  bool // a field or a list had the keys in the last frame
	focusGone  bool // the item that had it was not drawn in the last frame
	look       look
	rebinding  *rebinding
	chat       chatBox

	question *question
	answered func()
	online   bool // the present online game has been entered

	invite, copied, levelFile, newLevel string
	searching                           bool
	ownLevels                           []string
	relay                               string // as it is typed
	relayErr                            error
	settingsTab                         int
}

// New returns a closed menu.
func New(parts Parts) *Menu { return &Menu{Parts: parts} }

// Open opens the pause menu.
func (m *Menu) Open() {
	m.open = true
	m.keysTaken = true // The key that opened it is not to close it.
	m.lastChosen = ""
}

// OpenTitle opens the title menu.
func (m *Menu) OpenTitle() {
	m.open = true
	m.Home = Title
	m.planned = nil
	m.pages = nil
	m.whenReady = nil
	m.lastChosen = ""
}

// Close returns to the game, once any question has been answered.
func (m *Menu) Close() {
	m.open = false
	m.leaveTitle()
	m.pages = nil
	m.whenReady = nil
	m.Notice = ""
	m.Behind = Behind{}
	m.lastChosen = ""
}

func (m *Menu) leaveTitle() {
	if m.Home == Title {
		m.request.Kind = EnterGame
	}
}

// IsOpen reports whether a menu is on show. One is whenever there is no game.
func (m *Menu) IsOpen() bool { return m.open || m.waiting() || m.question != nil }

// Asking reports whether a question waits for its answer.
func (m *Menu) Asking() bool { return m.question != nil }

// Dismiss closes the pause menu, if no other page is over it.
func (m *Menu) Dismiss() {
	if m.Home != Title && len(m.pages) == 0 && !m.waiting() && m.question == nil {
		m.Close()
	}
}

// Play goes to a level, and shows how that is getting on.
func (m *Menu) Play(level string) {
	m.start(session.StartLoad(m.Session.Game, level))
}

// start goes to a level that is being loaded. A bot that is wanted comes along to a climb.
func (m *Menu) start(load *session.Load) {
	m.planned = nil
	m.Enter(load, false)
	m.whenReady = func() {
		m.Close()
		if load.IsClimb() {
			m.Session.InviteBot(m.Session.Book.Progress.Bot)
		}
	}
}

func (m *Menu) waiting() bool {
	phase := m.Session.Status.Phase
	return m.Home != Replay && phase != netplay.Playing && phase != netplay.Reconnecting
}

func (m *Menu) push(title string, draw func(*Menu)) { m.pushPage(page{title: title, draw: draw}) }

func (m *Menu) pushPage(p page) {
	m.pages = append(m.pages, p)
	m.Session.Err = nil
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
		m.Session.Err = nil
	default:
		m.Dismiss()
	}
}

func (m *Menu) busy() bool {
	what, _ := m.Session.Busy()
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
	case m.Home == Title:
		return page{draw: (*Menu).drawTitle}
	}
	return page{draw: (*Menu).drawPause}
}

// Draw is called every frame, with the input in it.
func (m *Menu) Draw(input *controls.State) Request {
	m.request = Request{}
	m.askHowToTalkOnceOnline()
	if then := m.whenReady; then != nil && !m.busy() && (!m.waiting() || m.Session.Err != nil) {
		m.whenReady = nil
		if m.Session.Err == nil {
			then()
		}
	}
	chatted := m.Chatting() // The key that closes the chat is not to close a page too.
	m.drawChat(input)
	m.searching = false
	m.Behind = Behind{}
	if m.IsOpen() {
		pressedBack := input.Pressed.Has(controls.Menu) || input.First == controls.PadB
		pressedBack = pressedBack && !m.keysTaken && !chatted && m.rebinding == nil
		m.rebind(input.First)
		clickedBack := m.drawPage(m.shown())
		if (clickedBack || pressedBack) && m.IsOpen() {
			m.back()
		}
		m.keysTaken = imgui.IsAnyItemActive() || imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup)
	}
	if answered := m.answered; answered != nil {
		m.answered = nil
		answered()
	}
	if !m.searching {
		m.Session.Search(false)
	}
	return m.request
}
