package workspace

import (
	"fmt"
	"slices"
	"testing"

	"tumbledown/sim/humanoid"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

func TestAClickHidesAWeaponAndAMenuChoosesAClip(t *testing.T) {
	r := open(t, fmt.Sprintf(`{"name": "m", "prefab": "enemy", "components": {"character": {"model": %q}}}`,
		simtest.Mannequin(t, "Idle", "Dozing")))
	r.choose("m")
	toggle := func(name string) {
		named := func(n humanoid.Node) bool { return n.Name == name }
		testenv.Must(t, r.ToggleMesh(slices.IndexFunc(r.Rig().Nodes, named)))
		r.Idle()
	}
	toggle("Sword") // The axe was hidden as a spare, and stays so.
	r.want("m", "components.character.hide", `["Sword", "Axe"]`)
	toggle("Sword")
	toggle("Axe")
	r.check(!slices.Contains(r.Rig().Hidden, true), "something is still hidden")

	testenv.Must(t, r.SetMatch("clips", "idle", "Dozing"))
	r.check(r.Rig().ClipMatches()["idle"] == "Dozing", "the clips are %v", r.Rig().ClipMatches())
	testenv.Must(t, r.SetMatch("clips", "idle", ""))
	r.check(r.Rig().ClipMatches()["idle"] == "Idle", "the clips are %v", r.Rig().ClipMatches())
}
