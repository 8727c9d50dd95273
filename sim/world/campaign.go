package world

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/cursor"
)

// A level may lead to others. They all load with the first, and going from one to the next is a part of a tick. So it
// rolls back, replays and reaches a late joiner as anything else does.

// Level refers to a level of the campaign, by the hash of its path from the first one's folder, or its built-in name.
type Level uint64

// Target makes a field of this type a reference that files write as a level's name or path.
func (Level) Target() string { return "level" }

// Stage is one level of a campaign.
type Stage struct {
	File   string // what messages call it
	Text   []byte
	Folder string   // from the first level's
	Names  []string // that a [Level] may have for it
	Start  *Frame   // as loaded, with no players; it is shared, so only read it
}

// Title returns what players are told that the level is called.
func (s Stage) Title() string { return s.Start.library.title }

type departure struct {
	to     *Stage
	arrive []func(*Frame)
}

// LevelChanged is the event for entering another level. Its Text is that level's title.
var LevelChanged = NewSyncedEvent("level_changed")

// Link makes a campaign of some levels, which never changes again. It is for package level.
func Link(stages []Stage) {
	for number, stage := range stages {
		stage.Start.library.stages = stages
		stage.Start.library.stage = number
	}
}

// SetTitle is for package level.
func (l *Library) SetTitle(title string) { l.title = title }

// Title returns what players are told that a level is called, which may be nothing.
func (l *Library) Title() string { return l.title }

// Stages returns the campaign that a level is in. For one that leads nowhere it is empty. Do not change the slice.
func (l *Library) Stages() []Stage { return l.stages }

// Stage returns the level's place in its campaign. The first is 0.
func (l *Library) Stage() int { return l.stage }

// First returns the library of the level that the game began in.
func (l *Library) First() *Library {
	if l.stage == 0 {
		return l
	}
	return l.stages[0].Start.library
}

// StageOf returns the place in the campaign of the level that a reference leads to, or −1.
func (l *Library) StageOf(level Level) int {
	isIt := func(name string) bool { return Level(textOf(name)) == level }
	return slices.IndexFunc(l.stages, func(s Stage) bool { return slices.ContainsFunc(s.Names, isIt) })
}

func (l *Library) findLevel(name string) (Level, error) {
	if len(l.stages) > 0 {
		file := strings.ReplaceAll(name, `\`, "/")
		for _, name := range [...]string{strings.ToLower(name), path.Join(l.stages[l.stage].Folder, file), name} {
			if l.StageOf(Level(textOf(name))) >= 0 {
				return Level(l.Intern(name)), nil
			}
		}
	}
	return 0, fmt.Errorf("the level %s was not loaded with this one: name it in the level's file", jsontree.Quote(name))
}

// Entered returns the tick in which the frame came into its level, or 0 if it began there.
// No entity of a frame is the same as one of a frame that differs in this.
func (f *Frame) Entered() Tick { return f.entered }

// LeaveFor has every player enter a stage of the campaign when this tick ends. Only the first call in a tick counts.
// Nothing of the frame goes along, but for what the functions put into the new one, once the players are in it.
func (f *Frame) LeaveFor(stage int, arrive ...func(*Frame)) {
	if f.leaving == nil && stage >= 0 && stage < len(f.library.stages) {
		f.leaving = &departure{&f.library.stages[stage], arrive}
	}
}

// changeLevel drops the tick's events, which are of entities that are no more.
func (f *Frame) changeLevel() {
	stage, arrive, tick := f.leaving.to, f.leaving.arrive, f.Tick
	f.leaving = nil
	var present [MaxPlayers]bool
	for number := range present {
		present[number] = f.Avatar(number) != 0
	}
	f.CopyFrom(stage.Start)
	f.Tick = tick
	f.entered = tick
	f.events = f.events[:0]
	f.Emit(Event{Kind: LevelChanged, Text: stage.Title()})
	for number := range present {
		if present[number] {
			Joining.Raise(f, number)
		}
	}
	for _, setUp := range arrive {
		setUp(f)
	}
}

// The flags of a match's state.
const (
	objectiveComplete = 1 << iota
	travelled         // the stage and the tick of entering follow
)

// AppendMatch appends the state that is in no store: the tick, whether the objective is complete, and the level.
func (f *Frame) AppendMatch(b []byte) []byte {
	out := cursor.Writer{Bytes: b}
	out.Uint64(uint64(f.Tick))
	var flags byte
	if f.ObjectiveComplete {
		flags = objectiveComplete
	}
	if f.entered == 0 && f.library.stage == 0 {
		out.Byte(flags)
		return out.Bytes
	}
	out.Byte(flags | travelled)
	out.Count(f.library.stage)
	out.Uint64(uint64(f.entered))
	return out.Bytes
}

// RestoreMatch undoes [Frame.AppendMatch], for an empty frame of any level of the same campaign.
func (f *Frame) RestoreMatch(in *cursor.Reader) error {
	const lastTick = 1 << 40
	f.Tick = Tick(in.Uint64())
	flags := in.Byte()
	f.ObjectiveComplete = flags&objectiveComplete != 0
	f.library = f.library.First()
	if in.Require(flags <= objectiveComplete|travelled) && flags&travelled != 0 {
		stage := in.Count(1 << 30)
		if stage >= len(f.library.stages) {
			return errors.New("it is of a level that this one does not lead to")
		}
		f.library = f.library.stages[stage].Start.library
		f.entered = Tick(in.Uint64())
	}
	if f.entered < 0 || f.Tick < f.entered || f.Tick > lastTick {
		return errors.New("its tick cannot be")
	}
	return nil
}
