package session

import (
	"slices"

	"tumbledown/app/internal/saves"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/geom"
)

// Result is a climb that has ended, or a crag that was played by itself.
type Result struct {
	climb.Report
	Score  saves.Score
	Party  []Member // also those who have left
	Ranked bool     // it has been counted
	Gains  saves.Gains
	Pool   saves.Pool // if this game started it
}

// Result returns that of the present climb, once it has ended, and otherwise nil.
func (m *Manager) Result() *Result { return m.result }

// BestMoment returns that of the present climb so far, or nil.
func (m *Manager) BestMoment() *Moment { return m.follower.bestMoment() }

// InClimb reports whether the last picture is of a whole climb.
func (m *Manager) InClimb() bool {
	f := m.picture.Frame
	return IsClimb(f) && (f.Entered() != 0 || climb.Starts.Len(f) > 0)
}

// Climb returns how the climb of the last picture stands, or false if that is of none.
func (m *Manager) Climb() (climb.Report, bool) {
	if !m.InClimb() {
		return climb.Report{}, false
	}
	return climb.Status(m.picture.Frame)
}

// LevelWon reports whether the last picture is of a level whose objective is complete.
func (m *Manager) LevelWon() bool { return m.picture.Frame != nil && m.picture.Frame.ObjectiveComplete }

// OtherClimbs returns the saved climbs, but for the one that is being played.
func (m *Manager) OtherClimbs() []*saves.Slot {
	return slices.DeleteFunc(slices.Clone(m.Book.Climbs), func(slot *saves.Slot) bool {
		return m.run != nil && m.run.slot != nil && slot.Is(m.run.slot)
	})
}

// updateClimb acts on what the verified ticks have told since the last call.
func (m *Manager) updateClimb() {
	for _, milestone := range m.follower.take() {
		if milestone.run != m.run {
			m.begin(milestone.run)
		}
		m.noteNames()
		switch r := m.run; {
		case milestone.tinkered && r.fair:
			r.fair = false
			r.slot = nil
			m.notices = append(m.notices,
				"This climb has been tinkered with. From here on it is not saved, and earns nothing.")
		case milestone.reached != nil:
			if r.reached == nil && milestone.reached.Unranked {
				m.notices = append(m.notices,
					"This climb earns nothing, as it began with --crags or at a tier that was not open.")
			}
			r.reached = milestone.reached
			m.keep()
		case milestone.reopened:
			m.result = nil
		case milestone.ended != nil:
			m.finish(*milestone.ended, milestone.players)
		case milestone.wonHome && m.Book != nil && !m.Status.Spectating:
			if m.Status.Hosting && !m.Book.Progress.Introduced {
				m.notices = append(m.notices, "You are ready for the climb. It is in the menu.")
			}
			m.introduce()
		}
	}
	m.noteNames()
	if r := m.run; r != nil && r.slot == nil && r.reached != nil && m.result == nil {
		m.keep()
	}
}

func (m *Manager) begin(r *run) {
	m.run = r
	m.result = nil
	if r.slot == nil {
		return
	}
	copy(r.names[:], r.slot.Names)
	m.introduce()
}

func (m *Manager) introduce() {
	if !m.Book.Progress.Introduced {
		m.Book.Change(func(p *saves.Progress) { p.Introduced = true })
	}
}

func (m *Manager) noteNames() {
	for _, p := range m.Status.Players {
		if m.run != nil {
			m.run.names[p.Number] = p.Name
		}
	}
}

// keep saves a climb that has reached a crag. A guest who has taken over starts a file of their own at once.
func (m *Manager) keep() {
	r, save := m.run, *m.run.reached
	if r.slot == nil && r.fair && m.Status.Hosting && m.Book != nil {
		r.slot = &saves.Slot{}
		r.slot.Packed = len(r.level.OwnFiles()) > 0
	}
	if r.slot == nil || save.Crag <= max(r.slot.Crag, 1) {
		return
	}
	names := r.names[:]
	for len(names) > 0 && names[len(names)-1] == "" {
		names = names[:len(names)-1]
	}
	m.Book.Keep(r.slot, r.level, save, slices.Clone(names))
}

// finish counts a climb before it deletes the save, so that a crash between the two loses no win.
func (m *Manager) finish(report climb.Report, players int) {
	r := m.run
	result := &Result{Report: report, Party: awardTitles(report.Tallies, r.names[:])}
	result.Ranked = r.fair && !report.Unranked && !report.Practice && m.Book != nil && !m.Status.Spectating
	result.Score = saves.Score{
		Tier: report.Tier, Crags: report.Crag - 1, Gold: report.Gold, Seconds: int(geom.Round(report.Time)),
		Ropes: report.Ropes, Players: players, Seed: saves.Seed(report.Seed),
	}
	if report.Result == climb.Won {
		result.Score.Crags = report.Crag
	}
	if r.win != nil {
		result.Gains = r.win.Gains
	} else if result.Ranked {
		m.introduce()
		result.Gains = m.Book.Record(result.Score)
	}
	if result.Score.Won() {
		r.win = result
	}
	if r.slot != nil {
		result.Pool = r.slot.Pool
		m.Book.Drop(r.slot)
	}
	m.result = result
}
