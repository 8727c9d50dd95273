package leveledit

import (
	"fmt"
	"slices"
	"strings"

	"tumbledown/assets"
	"tumbledown/editor/internal/document"
	"tumbledown/internal/problem"
	"tumbledown/sim/nav"
)

// Problem is a [problem.Problem] as the panel lists it.
type Problem struct {
	Where string // its entity and its line, as far as those are known
	Text  string
	Entry ID
}

// Report is what was found, in the background, about one version of the level.
type Report struct {
	Problems []Problem
	Navmesh  []nav.Stroke // if it was asked for
}

// background is the work that goes on beside the author's.
type background struct {
	checked  chan Report // nil while no check runs
	reported checkJob
	report   Report

	sinceLook float32 // seconds since it looked at the files
}

type checkJob struct {
	version        document.Version
	navmesh, begun bool
}

func (c *background) checkAgain() { c.reported = checkJob{} }

// Report returns the last that is known, and whether that is of the level as it stands.
func (ed *Editor) Report() (Report, bool) {
	return ed.background.report, ed.background.checked == nil && ed.background.reported.begun &&
		ed.background.reported.version == ed.Version()
}

// Poll does the background work that is due, some seconds after the last call: it autosaves, checks, bakes the navmesh
// if that is wanted, and reloads what has changed on disk. It reports a conflict if the level's file has changed while
// there is unsaved work.
func (ed *Editor) Poll(seconds float32, navmesh bool) (conflict bool) {
	const lookEvery = 0.5 // s
	ed.backUp()
	ed.pollCheck(navmesh)
	ed.pollKits(seconds)
	ed.background.sinceLook += seconds
	if ed.background.sinceLook < lookEvery || ed.Dragging() {
		return false
	}
	ed.background.sinceLook = 0
	ed.reloadModels()
	if !ed.ChangedOutside() {
		return false
	}
	if ed.Changed() {
		return true
	}
	if err := ed.Reload(); err != nil {
		ed.Messages.Warn(fmt.Errorf("another program has changed the file, and the editor keeps what it had: %w", err))
	} else {
		ed.Messages.Tell("Another program has changed the file, and it was read again. Undo goes back.")
	}
	return false
}

func (ed *Editor) pollCheck(navmesh bool) {
	c := &ed.background
	select {
	case c.report = <-c.checked:
		c.checked = nil
	default:
	}
	if job := (checkJob{ed.Version(), navmesh, true}); c.checked == nil && c.reported != job && !ed.Dragging() {
		game := ed.options.Game
		name := ed.Path
		snapshot := ed.Snapshot()
		checked := make(chan Report, 1)
		c.checked = checked
		c.reported = job
		go func() { checked <- check(game, name, snapshot, navmesh) }()
	}
}

func check(game *assets.Game, name string, snapshot document.Snapshot, navmesh bool) (report Report) {
	l := game.FromText(name, snapshot.Text())
	if err := l.Check(); err != nil {
		report.Problems = problemsOf(err, name, snapshot)
	}
	if !navmesh {
		return report
	}
	if f, err := l.Load(0); err == nil { // The check has said why not.
		mesh, err := f.Navmesh()
		if err != nil {
			report.Problems = append(report.Problems, Problem{Text: err.Error()})
			return report
		}
		stages := mesh.Stages()
		report.Navmesh = stages[len(stages)-1].Strokes
	}
	return report
}

// problemsOf finds each entry by the entity that has the problem, as that may be in a prefab's file,
// or else by its line.
func problemsOf(err error, name string, snapshot document.Snapshot) (problems []Problem) {
	var lines []int
	var names []string
	for _, p := range problem.List(err) {
		place, line := p.Place.String(), 0
		if p.Place.File == name && p.Place.Line > 0 {
			line = p.Place.Line
			place = fmt.Sprint("line ", line)
		}
		known := slices.DeleteFunc([]string{p.Entity, place}, func(part string) bool { return part == "" })
		text := strings.TrimPrefix(p.Brief(), p.Entity+": ") // An entity is often named as its component is.
		problems = append(problems, Problem{Where: strings.Join(known, ", "), Text: text})
		lines = append(lines, line)
		names = append(names, p.Entity)
	}
	owners := snapshot.Owners(names)
	for i, onLine := range snapshot.AtLines(lines) {
		problems[i].Entry = owners[i]
		if owners[i] == document.Level {
			problems[i].Entry = onLine
		}
	}
	return problems
}
