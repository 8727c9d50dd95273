package property_test

import (
	"slices"
	"testing"

	"tumbledown/editor/internal/property"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/inspect"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func TestAReferenceOffersOnlyNamesOfItsOwnSort(t *testing.T) {
	g := simtest.Arena(t).Player(0, geom.Vec3{}).Prop("crate", geom.Up(5)).Prop("lever", simtest.At(3, 0))
	f := g.Frame()
	config := property.Member(property.Member(new(inspect.Components(f, f.Avatar(0))), "movement"), "config")
	for _, c := range []struct {
		target, has, lacks string
		follows            bool
	}{
		{ecs.Entity(0).Target(), "crate", "movement", true},
		{property.Wanted(&ecs.Field{Wire: true}), "lever", "crate", true},
		{config.Target, "movement", "attack", true},
		{world.Prefab(0).Target(), "player", "movement", false},
	} {
		names := property.Choices(f, c.target)
		g.Want(slices.Contains(names, c.has) && !slices.Contains(names, c.lacks), "%s offers %q", c.target, names)
		g.Want(property.CanFollow(c.target) == c.follows, "%s can be followed: %t", c.target, !c.follows)
	}
}

func TestAListsRowsGoByNumberAndStateLocksWhatIsInIt(t *testing.T) {
	row := ecs.Value{Field: &ecs.Field{Name: "row", Editable: true}}
	list := ecs.Value{Field: &ecs.Field{Kind: ecs.ListField}, Items: []ecs.Value{row, row}}
	var keys []string
	for key, item := range property.Members(list) {
		keys = append(keys, key)
		if item.Editable {
			t.Errorf("row %s can be edited", key)
		}
	}
	if !slices.Equal(keys, []string{"0", "1"}) || !row.Editable {
		t.Errorf("the keys are %q, or the schema was changed", keys)
	}
}

func TestAValueThatIsGivenStartsAsOneThatMostFieldsTake(t *testing.T) {
	for _, c := range [][2][]float32{{{0}, {1}}, {{0, 0}, {0, 1}}, {{0, 5}, {0, 5}}} {
		v := ecs.Value{Field: &ecs.Field{}, Numbers: c[0], Null: true}
		property.SetGiven(&v, true)
		if v.Null || !slices.Equal(v.Numbers, c[1]) {
			t.Errorf("%v became %v, want %v", c[0], v.Numbers, c[1])
		}
	}
}

func TestAMotorIsGivenWithItsDefaultsAndLeftOutAgain(t *testing.T) {
	g := simtest.Arena(t).Prop("crate", geom.Up(5), `"joints": [{"type": "hinge"}]`)
	motor := property.Member(new(inspect.Components(g.Frame(), g.Entity("crate"))), "joints", "0", "motor")
	g.Want(motor.Optional && motor.Null, "a hinge starts with %s", property.JSON(*motor))
	property.SetGiven(motor, true)
	g.Want(property.JSON(*motor) == "{}", "it is given as %s", property.JSON(*motor))
	property.SetGiven(motor, false)
	g.Want(property.JSON(*motor) == "null", "it is left out as %s", property.JSON(*motor))
}
