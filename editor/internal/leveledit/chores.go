package leveledit

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"tumbledown/assets"
	"tumbledown/editor/internal/document"
	"tumbledown/sim/nav"
)

// Problem is one line of what the check command says.
type Problem struct {
	Text    string // without the level's own file and line
	Line    int
	Culprit ID
}

// Report is what was found, in the background, about one version of the level.
type Report struct {
	Problems []Problem
	Navmesh  []nav.Stroke // if it was asked for
}

// chores is the work that goes on beside the author's.
type chores struct {
	checked  chan Report // nil while no check runs
	reported checkJob
	report   Report

	sinceLook float32 // seconds since it looked at the files
}

type checkJob struct {
	version        document.Version
	navmesh, begun bool
}

func (c *chores) checkAgain() { c.reported = checkJob{} }

// Report returns the last that is known, and whether that is of the level as it stands.
func (w *Workshop) Report() (Report, bool) {
	return w.chores.report, w.chores.checked == nil && w.chores.reported.begun &&
		w.chores.reported.version == w.Version()
}

// Tend does the chores that are due, some seconds after the last call: it autosaves, checks, bakes the navmesh if
// that is wanted, and reloads what has changed on disk.
// It reports true if the level's file has, and there is unsaved work.
func (w *Workshop) Tend(seconds float32, navmesh bool) (conflict bool) {
	const lookEvery = 0.5 // s
	w.backUp()
	w.tendCheck(navmesh)
	w.chores.sinceLook += seconds
	if w.chores.sinceLook < lookEvery || w.Dragging() {
		return false
	}
	w.chores.sinceLook = 0
	w.reloadModels()
	if !w.ChangedOutside() {
		return false
	}
	if w.Changed() {
		return true
	}
	if err := w.Reload(); err != nil {
		w.warn(fmt.Errorf("another program has changed the file, and the editor keeps what it had: %w", err))
	} else {
		w.tell("Another program has changed the file, and it was read again. Undo goes back.")
	}
	return false
}

func (w *Workshop) tendCheck(navmesh bool) {
	c := &w.chores
	select {
	case c.report = <-c.checked:
		c.checked = nil
	default:
	}
	if job := (checkJob{w.Version(), navmesh, true}); c.checked == nil && c.reported != job && !w.Dragging() {
		game := w.options.Game
		name := w.Path
		snapshot := w.Snapshot()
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
		_, stages, err := f.Library().TraceNavmesh(f.NavmeshConfig())
		if err != nil {
			report.Problems = append(report.Problems, Problem{Text: "navmesh: " + err.Error()})
			return report
		}
		report.Navmesh = stages[len(stages)-1].Strokes
	}
	return report
}

var (
	linePattern   = regexp.MustCompile(`^:(\d+): `)
	entityPattern = regexp.MustCompile(`\(entity (".*")\)$`)
)

// problemsOf finds each culprit by the entity that the message names,
// as that may be in a prefab's file, or else by its line.
func problemsOf(err error, name string, snapshot document.Snapshot) (problems []Problem) {
	var lines []int
	var names []string
	for text := range strings.SplitSeq(err.Error(), "\n") {
		problem, entity := Problem{Text: text}, ""
		if rest, own := strings.CutPrefix(text, name); own && linePattern.MatchString(rest) {
			match := linePattern.FindStringSubmatch(rest)
			problem.Line, _ = strconv.Atoi(match[1])
			problem.Text = rest[len(match[0]):]
		}
		if match := entityPattern.FindStringSubmatch(text); match != nil {
			entity, _ = strconv.Unquote(match[1])
		}
		problems = append(problems, problem)
		lines = append(lines, problem.Line)
		names = append(names, entity)
	}
	owners := snapshot.Owners(names)
	for i, onLine := range snapshot.AtLines(lines) {
		problems[i].Culprit = owners[i]
		if owners[i] == document.Level {
			problems[i].Culprit = onLine
		}
	}
	return problems
}
