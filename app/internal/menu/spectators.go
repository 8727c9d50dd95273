//go:build cgo

package menu

import (
	"errors"
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/internal/ui"
	"tumbledown/netplay"
)

// offerToWatch is for a guest who has found the game full.
func (m *Menu) offerToWatch() {
	if s := m.Session; errors.Is(s.Status.Err, netplay.ErrFull) && m.entry("Watch the game") {
		s.Watch(s.Status.Invite)
		m.whenReady = m.Close
	}
}

func (m *Menu) offerSeat() {
	if s := m.Session; s.Status.Spectating && s.Status.SeatFree() && m.entry("Take a seat") {
		s.Current.TakeSeat()
		m.Close()
	}
}

func (m *Menu) drawSpectators() {
	s := m.Session
	if len(s.Status.Spectators) == 0 && !s.Status.SpectatorsHeard {
		return
	}
	m.section(fmt.Sprintf("Spectators: %d", len(s.Status.Spectators)))
	if on := s.Status.SpectatorsHeard; s.Status.Hosting && m.toggle("Spectators are heard", &on) {
		s.Err = s.Current.HearSpectators(on)
	}
	for _, spectator := range s.Status.Spectators {
		m.row(spectator.Name)
		ui.Dim("watching")
		if s.Status.Hosting {
			m.drawRemove(spectator.Number)
		}
	}
}

func (m *Menu) drawRemove(number int) {
	imgui.SameLineV(imgui.ContentRegionAvail().X-5*imgui.FontSize(), -1)
	if imgui.Button(fmt.Sprint("Remove##", number)) {
		m.Session.Err = m.Session.Current.Remove(number)
	}
}
