package inspect

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tumbledown/editor/internal/desync"
	"tumbledown/editor/internal/history"
	"tumbledown/editor/internal/playback"
	"tumbledown/editor/internal/property"
	"tumbledown/editor/internal/tuning"
	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/geom"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

func (r *rig) wantTime(at history.Moment, status string) {
	r.t.Helper()
	r.Idle()
	got, _ := r.TimeStatus()
	r.check(r.Playback.At() == at && strings.HasPrefix(got, status),
		"it shows %d and says %q, want %d and %q", r.Playback.At(), got, at, status)
}

// series returns the plots once they have all their samples. Each call takes at least one more.
func (r *rig) series() (all []Series) {
	for range 2 * r.plots.span {
		all = r.Series()
	}
	return all
}

func TestTheKeysGoThroughTime(t *testing.T) {
	r := start(t)
	r.step(100)
	now := r.Playback.At()
	r.wantTime(now, "The present, paused")
	r.Press("[ , , , , , ,")
	r.wantTime(now-66, "1.1 s ago")
	r.window.focus.Widget = true
	r.Press("Home")
	r.wantTime(now-66, "1.1 s ago")
	r.window.focus.Widget = false
	r.Press("Home ]")
	r.wantTime(60, "")
	r.closed = true
	r.Idle()
	r.check(r.ShowsTimeline(), "the past shows with no timeline")
	r.Press("End")
	r.wantTime(now, "The present")
	r.Press(",")
	r.check(!r.ShowsTimeline() && !r.Playback.Past(), "a closed inspector takes keys in the present")
	r.check(Clock(61*60+30) == "1:01.50", "the clock says %s", Clock(61*60+30))
}

func TestAnEditInThePastIsAWhatIfThatCanBeUsedOrPlayedOn(t *testing.T) {
	r := start(t)
	r.step(20)
	now := r.Playback.At()
	r.Press(", ,")
	r.Set("crate.body.mass", "7")
	r.wantTime(now-2, "What if")
	r.check(r.window.front == WhatIfPanel, "%q is in front", r.window.front)
	r.ApplyWhatIf()
	r.step(1)
	r.wantTime(now+1, "The present")
	r.check(r.mass("crate") == 7, "the mass is %g", r.mass("crate"))
	r.Press("[ Enter")
	r.check(r.swapped && !r.Playback.Past(), "it does not play on")
	r.Idle()
	r.check(r.mass("crate") == 20, "after playing on from before the edit, the mass is %g", r.mass("crate"))
}

func TestAJointStillReadsItsForceJustAfterAnEditInThePast(t *testing.T) {
	r := start(t)
	r.Select("pendulum")
	r.step(20)
	r.Press(",")
	r.Idle()
	before := r.JointStatus(0)
	r.Set("pendulum.joints.0.friction", "1")
	r.Idle()
	after := r.JointStatus(0)
	r.check(after == before && !strings.HasSuffix(after, " 0 N"), "it read %q, and reads %q", before, after)
}

// scrubbed gives the inspector a bar that is 600 wide, so that at first a moment is a pixel.
func (r *rig) scrubbed() *TrackPicture {
	picture := &TrackPicture{}
	r.Track.Corner = viewport.Point{X: 100, Y: 900}
	r.Track.Size = viewport.Point{X: 600, Y: 40}
	r.Input.OverPanel = true
	r.panels = func() { *picture = r.UpdateTrack(true, r.input.AnyButtonDown()) }
	return picture
}

func TestTheBarScrubsZoomsAboutTheMouseAndPans(t *testing.T) {
	r := start(t)
	r.step(200)
	picture := r.scrubbed()
	x := func(x float32) viewport.Point { return viewport.Point{X: x, Y: 910} }
	r.Click(x(250))
	r.check(r.Playback.At() == 150 && picture.Playhead == 250, "a click goes to %d", r.Playback.At())
	want := []RulerLabel{{100, "0:00"}, {220, "0:02"}}
	r.check(slices.Equal(picture.Labels, want), "the ruler has %v", picture.Labels)
	r.Scroll(20)
	r.check(r.Track.scale == 10 && r.Track.moment(250) == 150, "zoomed in, 250 is at %d", r.Track.moment(250))
	r.Drag(&r.Input.Right, x(250), x(350))
	r.check(r.Track.moment(350) == 150, "after a pan, 350 is at %d", r.Track.moment(350))
	r.Press("Home")
	r.Idle()
	r.check(picture.Playhead == 100, "the playhead has left the bar, and is at %g", picture.Playhead)
	r.Scroll(-20)
	r.check(r.Track.scale == 1, "zoomed out, the scale is %g", r.Track.scale)
}

func TestTheBarHasOneMarkForEventsThatCrowd(t *testing.T) {
	r := start(t)
	r.step(50 - int(r.Playback.At()))
	r.set("crate.body.mass", "7")
	r.set("crate.body.linear_drag", "1")
	picture := r.scrubbed()
	r.Track.Corner.X = 99
	r.Move(viewport.Point{X: 150, Y: 910})
	marks := slices.DeleteFunc(picture.Rects, func(r viewport.Rect) bool { return r.Fill != viewport.Gold })
	r.check(len(marks) == 1 && marks[0].Min.X == 148.5, "the marks are %v", marks)
	r.check(strings.Count(picture.Tooltip, " edited crate.body.") == 2, "the tooltip is %q", picture.Tooltip)
	r.Events.Query = "grabbed"
	r.Idle()
	r.check(!strings.Contains(picture.Tooltip, "edited"), "with a filter, the tooltip is %q", picture.Tooltip)
}

func TestAPlotReachesBackAndShowsAWhatIfBesideWhatHappened(t *testing.T) {
	r := start(t)
	r.set("crate.position", "[0, 50, -4]")
	r.step(40)
	r.Select("crate")
	r.ZoomPlots(100)
	position := property.Path{Owner: "crate"}.To("position")
	plots := FieldPlots(position, *tuning.Read(r.Frame, position))
	r.check(len(plots) == 4 && plots[1].Label == "Plot y", "a position offers %v", plots)
	r.Pin(plots[1])
	r.Pin(plots[1])
	r.PinSpeed()
	all := r.series()
	height := all[0]
	r.check(len(all) == 2 && len(height.Values) == 61 && height.End == 0, "the plots are %v", all)
	r.check(math.IsNaN(float64(height.Values[0])), "before the game began it has %g", height.Values[0])
	r.check(height.Values[60] == r.position("crate").Y, "the height is %v", height.Values)
	r.check(height.Low < 0 && height.High > 50, "its axis is from %g to %g", height.Low, height.High)

	r.Skip(-20)
	r.Idle()
	r.Set("crate.position", "[0, 9, -4]")
	r.Playback.History().Await(history.Never)
	r.Unpin(1)
	height = r.series()[0]
	r.check(height.Values[25] == height.Baseline[25] && height.Values[40] < 9 && height.Baseline[40] > 45,
		"the what-if is %v, and what happened %v", height.Values, height.Baseline)
}

func TestF9SavesAReplayThatOpens(t *testing.T) {
	r := start(t)
	r.set("crate.position", "[7, 0, -4]")
	r.Press("F9")
	r.SaveScript()
	r.Wait()
	r.Idle()
	files, _ := filepath.Glob(filepath.Join(r.options.Replays, "yard-*.*"))
	r.check(strings.Contains(fmt.Sprint(files), ".jsonl"), "it saved %q", files)
	name := files[slices.IndexFunc(files, func(name string) bool { return filepath.Ext(name) == ".replay" })]
	replay, err := history.Open(simtest.Tumbledown(), name, true)
	testenv.Must(t, err)
	replay.Recorded.Await(history.Never)
	c := playback.Watch(replay)
	t.Cleanup(c.Close)
	again := watch(t, c)
	again.Press("End")
	again.wantTime(r.Playback.At(), "This build's run")
	again.wantNear("the crate", again.position("crate"), geom.V(7, 0, -4), 0.01)
	again.wantToast("never parts")
}

func TestADesyncReportIsKeptWithAReplayAndLeadsToItsField(t *testing.T) {
	r := start(t)
	r.step(9)
	name := filepath.Join(t.TempDir(), "desync.txt")
	testenv.Must(t, os.WriteFile(name, []byte("tick: 5\nentity: \"crate\"\nfield: velocity\n"), 0o666))
	r.Status.ReportFile = name
	r.watchForDesync()
	r.Wait()
	_, err := os.Stat(desync.ReplayOf(name))
	testenv.Must(t, err)
	r.OpenReport()
	r.Idle()
	r.check(r.Frame.Tick == 5 && r.window.revealed == "crate.body.velocity" && r.CameraIsFree(),
		"it shows %q at tick %d", r.window.revealed, r.Frame.Tick)
}
