package inspect

import (
	"strings"
	"testing"

	"tumbledown/editor/internal/property"
	"tumbledown/sim/feature/drag"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
)

func TestAClickSelectsAndMovesNothing(t *testing.T) {
	r := start(t)
	r.Click(r.at(0, 0.4, -4))
	r.step(1)
	r.check(r.Selected == "crate" && r.window.front == EntityPanel, "%q is selected", r.Selected)
	r.wantNear("the crate", r.position("crate"), geom.V(0, 0, -4), 0.01)
	r.Press("Delete")
	r.step(1)
	r.check(r.Entity == 0 && r.Frame.Find("crate") == 0, "the crate is still there")
	r.Click(r.at(0, 50, -60))
	r.check(r.Selected == "", "a click on the sky selects %q", r.Selected)
}

func TestWhileTimeStandsStillADragPutsABodyThere(t *testing.T) {
	r := start(t)
	r.Drag(&r.Input.Left, r.at(0, 0.4, -3.6), r.at(0, 2.8, -3.6)) // as far from the eyes as before
	r.step(1)
	r.wantNear("the crate", r.position("crate"), geom.V(0, 2.4, -4), 0.05)
}

func TestADragHoldsABodyForAsLongAsTheButtonIsDown(t *testing.T) {
	r := start(t)
	r.running = true
	r.Move(r.at(0, 0.4, -3.6))
	r.Down(&r.Input.Left)
	r.Move(r.at(0, 2.8, -3.6))
	r.step(drag.Lease + 60)
	r.wantNear("the held crate", r.position("crate"), geom.V(0, 2.4, -4), 0.1)
	r.check(strings.Contains(r.Hint(), "wheel"), "the hint is %q", r.Hint())
	r.Scroll(3)
	r.step(30)
	r.check(r.position("crate").Z < -5, "the wheel took it only to %v", r.position("crate"))
	r.closed = true
	r.step(60)
	r.check(r.position("crate").Y < 1, "closing the inspector left it at %v", r.position("crate"))
}

func TestSpawningGoesOnWithShiftAndEndsWithEscape(t *testing.T) {
	r := start(t)
	r.StartSpawning(r.Spawnables("box")[0])
	r.Input.Shift = true
	for _, x := range []float32{-2, 2} {
		r.Click(r.at(x, 0, -5))
		r.step(1)
	}
	r.wantNear("the first", r.position("box"), geom.V(-2, 0.35, -5), 0.02)
	r.wantNear("the second", r.position("new_box2"), geom.V(2, 0.35, -5), 0.02)
	r.check(r.Selected == "new_box2" && r.Cancels(), "%q is selected, or Esc is the menu's", r.Selected)
	r.Press("Esc")
	r.Click(r.at(1, 0, -3))
	r.check(r.Selected == "floor" && !r.Cancels(), "a click after Esc selects %q", r.Selected)
}

func TestTheCameraLeavesTheHeadAndFollowsWhatMoves(t *testing.T) {
	r := start(t)
	r.check(r.FreeCamera(&r.picture, true) == nil, "the camera starts free")
	r.Press("C")
	r.Idle()
	r.wantNear("the camera", r.lens.Position, eyes.Position.Add(geom.V(0.5, 0.7, 2.2)), 0.01)
	r.check(r.FreeCamera(&r.picture, false) == nil, "it stays free in the present with the panels closed")
	r.Select("crate")
	r.Press("Shift+F")
	r.Idle()
	before := r.lens.Position
	r.set("crate.position", "[5, 0, -4]")
	r.step(1)
	r.wantNear("the camera", r.lens.Position, before.Add(geom.V(5, 0, 0)), 0.02)
	r.Press("Shift+F C")
	r.check(!r.Following() && !r.CameraIsFree(), "it is still free")
	r.Scroll(1)
	r.check(r.CameraIsFree(), "the wheel does not free it")
}

func TestTakingTheControlsReturnsToThePlayersEyesUnlessTheCameraFollows(t *testing.T) {
	r := start(t)
	r.Select("crate")
	r.Press("F Tab")
	r.check(r.swapped && !r.CameraIsFree(), "Tab does not give the controls and the eyes")
	r.Press("Shift+F Tab")
	r.check(r.swapped && r.CameraIsFree(), "Tab stops the following")
	r.Press("Shift+F , Tab")
	r.check(r.CameraIsFree(), "Tab moves the camera in the past, where there is nothing to control")
}

func TestAFallenCharacterIsFollowedByItsHips(t *testing.T) {
	r := start(t)
	ragdoll.SetRagdoll.Raise(r.Frame, ragdoll.Request{Character: r.Frame.Find("dummy"), Active: true})
	dummy := r.Frame.Find("dummy")
	r.check(ragdoll.Owners.Has(r.Frame, dummy), "the dummy stands")
	r.wantNear("its centre", property.Center(r.Frame, dummy), ragdoll.Center(r.Frame, dummy), 0.001)
}

func TestATestPathIsTwoClicks(t *testing.T) {
	r := start(t)
	r.StartTestPath()
	r.Click(r.at(1, 0, -10))
	r.check(r.HasTestPath() && r.TestPath() == "", "after one click it says %q", r.TestPath())
	r.Click(r.at(6, 0, -10))
	r.check(r.TestPath() == "5.0 m, with 0 corners on the way.", "it says %q", r.TestPath())
	r.ClearTestPath()
	r.check(!r.HasTestPath(), "it is still there")
	ends := []geom.Vec3{{}, {X: 2}}
	r.check(strings.Contains(describePath(ends, false), "nearest is 2.0 m"), "it says %q", describePath(ends, false))
}
