package workspace

import (
	"slices"
	"testing"

	"tumbledown/editor/internal/leveledit"
	"tumbledown/editor/internal/property"
	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
	"tumbledown/tests/testenv"
)

func TestAFieldChangesInEverySelectedEntryThatHasIt(t *testing.T) {
	r := open(t, crateA, crateB)
	r.choose("floor", "a", "b")
	mass := property.Path{Owner: "b", Keys: []string{"body", "mass"}}
	testenv.Must(t, r.SetField(property.Edit{Path: mass, JSON: "7"}))
	r.want("a", "components.body.mass", "7")
	r.want("b", "components.body.mass", "7")
	r.want("floor", "components.body", "")
	components, err := r.Components()
	testenv.Must(t, err)
	body := slices.IndexFunc(components, func(c leveledit.Component) bool { return c.Kind == world.Bodies })
	shown := property.JSON(*property.Member(&components[body].Value, "mass"))
	r.check(body > 0 && shown == "7", "it shows a mass of %s in component %d", shown, body)
	r.check(!slices.Contains(r.Addable(), ecs.Kind(world.Bodies)), "it offers a second body")
	testenv.Must(t, r.ResetField(mass))
	r.want("a", "components.body.mass", "")
}

func TestAReferenceLeadsToANodeOrAConfig(t *testing.T) {
	r := open(t, `{"name": "w", "prefab": "wrecking_ball", "position": [0, 6, 0]}`)
	r.run("crate")
	r.Move(r.at(4, 0, 4))
	names := r.Choices(ecs.Entity(0).Target())
	r.check(!slices.ContainsFunc(names, leveledit.IsScratch), "the crate under the mouse is among %q", names)
	node := names[len(names)-1]
	r.Follow(ecs.Entity(0).Target(), node)
	r.wantSelected("w")
	r.check("w/"+r.NodeName(r.Entity()) == node, "it shows %q, want %q", r.NodeName(r.Entity()), node)
	r.check(r.Configs()[0] == Settings, "the configs are %q", r.Configs())
	r.Follow("movement", "movement")
	r.check(r.Configs()[0] == "movement", "the configs are %q", r.Configs())
	speed := property.ConfigPath("movement").To("walk_speed")
	testenv.Must(t, r.SetConfig(property.Edit{Path: speed, JSON: "2"}))
	r.want("", "configs.movement.walk_speed", "2")
	testenv.Must(t, r.ResetConfig(speed))
	r.want("", "configs.movement.walk_speed", "")
}

func TestAPlaceMarksOnlyATurnOrAScaleAndALockedOneIsReadOnly(t *testing.T) {
	r := open(t, `{"name": "a", "position": [1, 2, 3], "scale": [2, 2, 2]}`)
	r.choose("a")
	place, defaults := PlaceFields(r.Primary())
	changed := property.Differences(property.Path{Owner: "a"}, place, defaults)
	r.check(len(changed) == 1 && changed[0].String() == "a.scale", "it marks %v", changed)
	r.Press("K")
	place, _ = PlaceFields(r.Level.Entry(r.Level.Owner("a")))
	r.check(!place.Editable, "a locked entry can be moved")
}

func TestAStashCanBeGivenAPrefabThatTheLevelHasYetToUse(t *testing.T) {
	r := open(t, `{"prefab": "stash"}`)
	names := r.Choices(world.Prefab(0).Target())
	r.check(slices.Contains(names, "barrel"), "the choices are %q", names)
}
