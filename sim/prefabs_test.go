package sim_test

import (
	"bytes"
	"io/fs"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func TestCharactersShareOneBaseAndSoDoRagdolls(t *testing.T) {
	for prefab, base := range map[string]string{
		"player": "character", "dummy": "character", "enemy": "character",
		"player_ragdoll": "ragdoll", "enemy_ragdoll": "ragdoll",
	} {
		if file, err := fs.ReadFile(simtest.Tumbledown().Embedded()[0],
			"prefabs/"+prefab+".glb"); !bytes.Contains(file, []byte(`"base":"`+base+`"`)) {
			t.Errorf("%s is no variant of %s (%v)", prefab, base, err)
		}
	}
}

func TestAPlankHasTheInertiaOfALargerBox(t *testing.T) {
	g := simtest.Void(t).Prop("rope_bridge", geom.Vec3{})
	f, plank := g.Frame(), g.Entity("rope_bridge/plank3")
	size := world.Colliders.Get(f, plank).Size
	inertia := world.Bodies.Get(f, plank).InertiaBox.Or(geom.Vec3{})
	g.Want(inertia.X > size.X && inertia.Y > size.Y && inertia.Z > size.Z, "it is %v, with the inertia of %v",
		size, inertia)
}
