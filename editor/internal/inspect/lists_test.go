package inspect

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tumbledown/editor/internal/property"
	"tumbledown/editor/internal/tuning"
	"tumbledown/netplay"
	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
	"tumbledown/tests/testenv"
)

func (r *rig) wantTree(want string) {
	r.t.Helper()
	rows, _ := r.TreeRows()
	var labels []string
	for _, row := range rows {
		labels = append(labels, row.Label)
	}
	r.check(strings.Join(labels, " ") == want, "the tree has %q, want %q", labels, want)
}

func TestTheTreeHasPlayersFirstAndSceneryOnlyOnRequest(t *testing.T) {
	r := start(t)
	r.wantTree("player0 dummy crate pendulum spawn")
	r.Tree.Scenery = true
	r.wantTree("player0 dummy floor crate pendulum spawn")
	r.Tree.Scenery = false
	r.Select("floor")
	r.set("crate.delete", "true")
	r.wantTree("player0 dummy floor pendulum spawn")
	r.Tree.Query = "JOINT"
	r.wantTree("pendulum")
}

func TestSelectingANodeUnfoldsTheTreeDownToIt(t *testing.T) {
	r := start(t, `{"name": "ball", "prefab": "wrecking_ball", "position": [20, 8, 0]}`)
	family := slices.Collect(r.Frame.Family(r.Frame.Find("ball")))
	node := r.Frame.Name(family[len(family)-1])
	r.Follow(ecs.Entity(0).Target(), node)
	rows, at := r.TreeRows()
	r.check(at > 0 && rows[at].Name == node && rows[at].Depth > 0, "it scrolls to row %d of %v", at, rows)
	_, at = r.TreeRows()
	r.check(at == -1, "it scrolls there again")
	r.Tree.Unfold("ball", false)
	r.wantTree("player0 dummy crate pendulum spawn ball")
}

func TestAnEntityMarksWhatWasEditedButNotItsVelocity(t *testing.T) {
	r := start(t)
	r.Select("crate")
	r.set("crate.body", `{"linear_drag": 2, "velocity": [0, 5, 0]}`)
	var order, changed []string
	for _, c := range r.Components() {
		order = append(order, c.Value.Name)
		for _, edit := range property.Differences(c.Path, c.Value, c.Base) {
			changed = append(changed, edit.String())
		}
	}
	r.check(slices.Equal(changed, []string{"crate.body.linear_drag"}), "it marks %q", changed)
	r.check(slices.Equal(order[len(order)-2:], []string{"body", "collider"}), "the components are %q", order)
	r.check(strings.Contains(r.BodyStatus(), "m/s · awake"), "its status is %q", r.BodyStatus())
	r.Select("dummy")
	r.check(strings.HasSuffix(r.BodyStatus(), " · dozing"), "the dummy's status is %q", r.BodyStatus())
	r.check(r.Describe(r.Entity) == "dummy: dozing", "it is described as %q", r.Describe(r.Entity))
}

func TestAControllerListsItsProcessors(t *testing.T) {
	r := start(t)
	r.set("walker.spawn", `{"position": [9, 0, 9], "components": {"collider": {"shape": "capsule"},
		"body": {"upright": true}, "kcc": {"processors": ["environment"]}}}`)
	r.step(1)
	r.Select("walker")
	rows := r.Processors()
	r.check(len(rows) == 1 && rows[0].Ran && rows[0].Cells[0] == "environment", "it lists %v", rows)
}

func TestAConfigIsFoundByAKeyResetAndSaved(t *testing.T) {
	r := start(t)
	r.set("config.movement.walk_speed", "6")
	r.set("config.attack.push_angle", "50")
	r.Configs.Query = "movement walk_sp"
	r.check(slices.Contains(r.ConfigRows(), ConfigRow{"movement", 1}), "it lists %v", r.ConfigRows())
	r.ResetConfig("movement")
	r.step(1)
	r.check(len(r.Unsaved()) == 1, "there is %v to save", r.Unsaved())
	testenv.Must(t, r.SaveTuning())
	saved, err := os.ReadFile(filepath.Join(r.options.Levels, "yard-tuned.json"))
	testenv.Must(t, err)
	r.check(strings.Contains(string(saved), `{"attack": {"push_angle": 50}}`), "it saved %s", saved)
	r.check(len(r.Unsaved()) == 0, "there is still %v to save", r.Unsaved())
}

func TestAComponentThatWasEditedInPlayIsSaved(t *testing.T) {
	r := start(t)
	testenv.Must(t, r.Playback.Edit("crate.body.linear_drag", "3")) // as another player's would come
	r.step(2)
	testenv.Must(t, r.SaveTuning())
	saved, err := os.ReadFile(filepath.Join(r.options.Levels, "yard-tuned.json"))
	testenv.Must(t, err)
	r.check(strings.Contains(string(saved), `{"body": {"linear_drag": 3}}`), "it saved %s", saved)
}

func TestADragOfTheNavmeshCountsOnlyWhereItEnds(t *testing.T) {
	r := start(t)
	r.Input.OverPanel = true
	radius := property.ConfigPath(world.Navmeshes.Name()).To("radius")
	read := func() string { return property.JSON(*tuning.Read(r.Frame, radius)) }
	before := read()
	r.Down(&r.Input.Left)
	r.Edit(property.Edit{Path: radius, JSON: "0.6"})
	r.Edit(property.Edit{Path: radius, JSON: "0.7"})
	r.step(1)
	r.check(read() == before, "during the drag it is %s", read())
	r.Up(&r.Input.Left)
	r.step(1)
	r.check(read() == "0.7", "after the drag it is %s", read())
}

func TestTheEventLogFiltersAndLeadsToATick(t *testing.T) {
	r := start(t)
	r.set("crate.position", "[0, 2, -4]")
	r.step(50)
	r.set("pendulum.body.mass", "3")
	kinds := func() (all string) {
		events, _ := r.EventRows()
		for _, event := range events {
			all += event.Kind.String() + " "
		}
		return all
	}
	r.check(strings.Count(kinds(), "edited") == 2 && !strings.Contains(kinds(), "impact"), "it lists %s", kinds())
	r.Select("crate")
	r.Events = EventLog{Minor: true, OnlySelected: true}
	r.check(strings.HasPrefix(kinds(), "edited object_impact"), "for the crate it lists %s", kinds())
	r.Events = EventLog{Query: "impact crate"}
	events, _ := r.EventRows()
	impact := events[0]
	r.check(strings.HasSuffix(EventDetails(impact), " m/s"), "its details are %q", EventDetails(impact))
	r.Select("")
	r.GoToEvent(impact)
	r.Idle()
	r.check(r.Frame.Tick == impact.Tick && r.Selected == impact.Who, "it shows %q at %d", r.Selected, r.Frame.Tick)
	r.Events = EventLog{Query: "edited"}
	_, latest := r.EventRows()
	r.check(latest == 0, "the latest edit by then is row %d", latest)
}

func TestTheJointsAreListedWithTheirReadings(t *testing.T) {
	r := start(t)
	r.step(10)
	r.Joints = JointList{Query: "distance pend", WorstFirst: true}
	joints := r.JointRows()
	cells := r.JointCells(joints[0])
	r.check(len(joints) == 1 && slices.Equal(cells[:4], []string{"distance", "pendulum", "the world", "2.000 m"}),
		"it lists %q", cells)
	r.InspectJoint(joints[0])
	r.check(r.window.revealed == "pendulum.joints.0.type", "it shows %q", r.window.revealed)
	r.check(strings.HasPrefix(r.JointStatus(0), "2.000 m · "), "its status is %q", r.JointStatus(0))
	r.Pin(r.JointPlots(joints[0])[0])
	r.check(r.series()[0].Title == "2 m  pendulum joint 0 length", "its plot is of %q", r.series()[0].Title)
	r.Joints.Query = "hinge"
	r.check(len(r.JointRows()) == 0, "a search for a hinge finds %v", r.JointRows())
}

func TestTheNetworkGraphsRatesAndKeepsTheDeepestRollback(t *testing.T) {
	now := time.Now()
	n := newNetwork(nil, netplay.Stats{}, now)
	n.sample(netplay.Stats{Rollbacks: 1, Depth: 17}, now.Add(sampleEvery/2))
	n.sample(netplay.Stats{Rollbacks: 2, Depth: 3, Ping: 40 * time.Millisecond, BytesDown: 5000}, now.Add(time.Second))
	for i, want := range []float32{40, 0, 17, 5, 0} {
		g := n.Graphs[i]
		if got := g.Values[samples-5:]; !slices.Equal(got, []float32{0, want, want, want, want}) || g.Top() <= want {
			t.Errorf("%s ends in %v under %g, want a second of %g", g.Name, got, g.Top(), want)
		}
	}
}
