package session

import (
	"slices"
	"sync"

	"tumbledown/app/internal/levels"
	"tumbledown/app/internal/saves"
	"tumbledown/assets"
	"tumbledown/netplay"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/world"
)

// run is one go at a level. Once the follower has told of it, it is the manager's alone.
type run struct {
	level   *assets.Level
	slot    *saves.Slot // or nil, if it is not to be saved
	fair    bool        // it is a climb that no script plays, and that has not been tinkered with
	reached *climb.Save // the last crag
	win     *Result     // which counts once, though a new host may go on from before it
	names   [world.MaxPlayers]string
}

// milestone is something that has happened in a run. With nothing else set, it is that the run has begun.
type milestone struct {
	run      *run
	tinkered bool // by an edit, or by going back in time
	wonHome  bool
	reached  *climb.Save
	ended    *climb.Report
	players  int  // at that end
	reopened bool // a new host has gone on from before the end
}

// follower watches the verified ticks, on whichever goroutine has them, for what the manager must act on.
type follower struct {
	lock       sync.Mutex
	guest      bool          // the levels are somebody else's
	expected   *assets.Level // the climb that is about to be entered
	slot       *saves.Slot   // that one's
	milestones []milestone

	run      *run
	level    *assets.Level
	tick     world.Tick
	entered  world.Tick // of the last crag that it told of
	climbing bool       // it has seen the climb under way
	tinkered bool
	ended    bool
	result   climb.Result
	moments  moments
}

// expect says that this game chooses the next level. If that is a climb to save, slot is where.
func (w *follower) expect(level *assets.Level, slot *saves.Slot) {
	w.lock.Lock()
	defer w.lock.Unlock()
	w.guest = false
	w.expected = level
	w.slot = slot
}

// reset is for a new session.
func (w *follower) reset(guest bool) {
	w.lock.Lock()
	defer w.lock.Unlock()
	w.guest = guest
	w.level = nil
}

func (w *follower) take() []milestone {
	w.lock.Lock()
	defer w.lock.Unlock()
	taken := w.milestones
	w.milestones = nil
	return taken
}

func (w *follower) bestMoment() *Moment {
	w.lock.Lock()
	defer w.lock.Unlock()
	return w.moments.best
}

func (w *follower) tell(n milestone) {
	n.run = w.run
	w.milestones = append(w.milestones, n)
}

func (w *follower) verified(tick netplay.Tick) {
	w.lock.Lock()
	defer w.lock.Unlock()
	f := tick.Frame
	if tick.Segment != nil {
		w.cut(tick)
	} else if slices.ContainsFunc(tick.Input.Commands, func(c world.Command) bool { return c.Kind == world.Set }) {
		w.tinker()
	}
	w.tick = f.Tick

	status, onCrag := climb.Status(f)
	if !onCrag {
		if f.ObjectiveComplete && !w.ended && w.level.Name == levels.Home {
			w.ended = true
			w.tell(milestone{wonHome: true})
		}
		return
	}
	w.moments.add(f, tick.Input, &status)
	if status.Result == climb.Open {
		w.climbing = true
	}
	if status.Result != w.result {
		w.takeResult(f, status)
	}
	if status.Edited { // perhaps before this machine joined
		w.tinker()
	}
	if f.Entered() != w.entered {
		w.entered = f.Entered()
		if save, open := climb.Progress(f); open {
			w.tell(milestone{reached: &save})
		}
	}
}

func (w *follower) takeResult(f *world.Frame, status climb.Report) {
	w.result = status.Result
	w.ended = status.Result != climb.Open
	if !w.ended {
		w.tell(milestone{reopened: true})
		return
	}
	if !w.climbing { // Whoever comes after the end sees the results, and has no share in them.
		w.run = &run{}
	}
	status.Tallies = slices.Clone(status.Tallies)
	w.tell(milestone{ended: &status, players: player.Count(f)})
}

func (w *follower) tinker() {
	if !w.tinkered && !w.ended {
		w.tinkered = true
		w.tell(milestone{tinkered: true})
	}
}

// cut takes a frame that does not follow from the last. The run goes on for a guest who is back, or has taken over.
func (w *follower) cut(tick netplay.Tick) {
	const resync, restart = 120, 300 // ticks: how old a guest's snapshot may be, and how late after a new start
	same := tick.Level == w.level
	w.moments.forgetRecent()
	if tick.NewHost { // Even for a host who has given way, the level is now somebody else's.
		w.guest = true
	}
	if same && (tick.NewHost || w.guest && tick.Frame.Tick+resync >= w.tick) {
		return
	}
	r := &run{level: tick.Level}
	switch rewound := same && !w.ended && (!w.guest || tick.Frame.Tick > restart); {
	case rewound:
		w.tinker()
	case tick.Level == w.expected:
		r.slot = w.slot
		r.fair = w.slot != nil
		w.expected = nil
	case w.guest:
		r.fair = tick.Level.Name == assets.ClimbName
	}
	w.run = r
	w.level = tick.Level
	w.entered = 0
	w.climbing = false
	w.tinkered = false
	w.ended = false
	w.result = climb.Open
	w.moments = moments{}
	w.tell(milestone{})
}
