package inspect

import (
	"slices"
	"testing"

	"tumbledown/editor/internal/history"
	"tumbledown/editor/internal/property"
	"tumbledown/editor/internal/tuning"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

func (r *rig) add(name string) { r.Add(property.Kind(r.Frame, name)) }

func (r *rig) component(name string) (Component, bool) {
	for _, c := range r.Components() {
		if c.Value.Name == name {
			return c, true
		}
	}
	return Component{}, false
}

func (r *rig) has(name string) bool {
	_, has := r.component(name)
	return has
}

func (r *rig) remove(name string) {
	r.t.Helper()
	c, _ := r.component(name)
	r.check(c.Removable, "%s cannot be removed", name)
	r.Remove(c)
}

const slab = `{"name": "slab", "position": [9, 5, 0], "components": {"collider": {"friction": 0.1}}}`

func TestAComponentComesWithWhatItNeedsAndGoesUnlessItIsNeeded(t *testing.T) {
	r := start(t, slab)
	r.Select("slab")
	r.add("mover")
	r.step(90)
	r.wantNear("the slab", r.position("slab"), geom.V(9, 5, -2), 0.1)
	r.check(!slices.Contains(r.Addable(), property.Kind(r.Frame, "body")), "it offers a second body")
	r.remove("body")
	r.wantToast(`mover: it needs a "body"`)
	r.remove("mover")
	r.remove("body")
	r.step(1)
	r.check(len(r.Components()) == 1, "it is left with %v", r.Components())
}

func TestEveryComponentIsAddedWholeOrRefusedWithNothingChanged(t *testing.T) {
	r := start(t, slab)
	r.step(10)
	r.Select("slab")
	r.Skip(-1)
	r.Idle()
	var refused []string
	for _, kind := range r.Addable() {
		r.Toasts = nil
		r.Add(kind)
		r.Idle()
		if len(r.Toasts) > 0 {
			refused = append(refused, kind.Name())
			r.check(r.Playback.WhatIf() == nil, "%s is refused, and leaves changes behind", kind.Name())
		} else {
			r.check(r.has(kind.Name()), "%s is neither added nor refused", kind.Name())
			r.Playback.History().Await(history.Never)
		}
		r.Playback.Discard()
		r.Idle()
	}
	r.check(slices.Equal(refused, []string{"kcc"}), "%q are refused, and only a KCC cannot be a box", refused)
}

func TestJointsAreAddedAndRemovedOneAtATime(t *testing.T) {
	r := start(t)
	r.Select("pendulum")
	r.add("joints")
	r.step(1)
	r.check(len(world.Joints.Of(r.Frame, r.Entity)) == 2, "it has no second joint: %v", r.Toasts)
	r.RemoveJoint(0)
	r.step(1)
	joints := world.Joints.Of(r.Frame, r.Entity)
	r.check(len(joints) == 1 && joints[0].Type.Value == world.Hinge, "it is left with %v", joints)
}

func TestTheTimelineShowsAComponentOnlyWhileItWasThere(t *testing.T) {
	r := start(t)
	r.Select("crate")
	r.add("light")
	r.step(40)
	r.remove("light")
	r.step(40)
	for _, want := range []bool{false, true} {
		r.check(r.has("light") == want, "at tick %d it has a light: %t", r.Frame.Tick, !want)
		r.Skip(-50)
		r.Idle()
	}
	r.check(!r.has("light"), "it had a light from the start")
}

func TestInAWhatIfAComponentThatIsRemovedAndAddedHasItsDefaults(t *testing.T) {
	r := start(t, slab)
	r.step(5)
	r.Select("slab")
	r.Skip(-2)
	r.Idle()
	r.remove("collider")
	r.Idle()
	r.add("collider")
	r.Idle()
	friction := tuning.Read(r.Frame, property.Path{Owner: "slab", Keys: []string{"collider", "friction"}})
	r.check(property.JSON(*friction) != "0.1", "it is the old collider")
}

func TestEveryPrefabOnOfferCanBeSpawned(t *testing.T) {
	r := start(t)
	r.check(r.Spawnables("BARREL")[0].Name == "barrel", "a search finds %v", r.Spawnables("BARREL"))
	r.check(len(r.Spawnables("")) > 40, "only %d are on offer", len(r.Spawnables("")))
	for _, s := range r.Spawnables("") {
		err := r.Frame.Clone().Apply(world.Command{Kind: world.Set, Path: "new.spawn", Value: "{" + s.keys + "}"})
		r.check(err == nil, "%s: %v", s.Name, err)
	}
}
