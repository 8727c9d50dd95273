package diff_test

import (
	"testing"

	"tumbledown/sim/diff"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func TestADifferenceIsNamedByEntityAndField(t *testing.T) {
	for path, want := range map[string]diff.Difference{
		"crate.collider.friction":    {Entity: "crate", Field: "collider.friction"},
		"config.movement.walk_speed": {Entity: "config.movement", Field: "movement.walk_speed"},
		"crate.body.mass":            {Entity: "crate", Field: "body.mass"},
	} {
		f := simtest.Arena(t).Prop("crate", geom.Up(0)).Frame()
		other := f.Clone()
		if _, differs := diff.First(f, other); differs {
			t.Fatal("a clone differs")
		}
		if err := other.Apply(world.Command{Kind: world.Set, Path: path, Value: "2"}); err != nil {
			t.Fatal(err)
		}
		if got, _ := diff.First(f, other); got != want || f.Checksum() == other.Checksum() {
			t.Errorf("after %s: %v", path, got)
		}
	}
}
