package netplay_test

import (
	"os"
	"path/filepath"
	"testing"

	"tumbledown/netplay"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

func TestEveryoneEntersTheNextLevelAndALateJoinerFindsThemThere(t *testing.T) {
	t.Parallel()
	const floor = `{"position": [0, -0.5, 0], "components": {"collider": {"size": [40, 1, 40]}}}`
	folder := t.TempDir()
	testenv.Must(t, os.WriteFile(filepath.Join(folder, "next.json"), []byte(`{"entities": [`+floor+`,
		{"name": "crate", "prefab": "crate", "position": [5, 0, 5], "components": {"body": {"mass": 20}}}]}`), 0o666))
	level, err := netplay.Load(simtest.Tumbledown().FromText(filepath.Join(folder, "first.json"),
		[]byte(`{"entities": [`+floor+`, {"name": "lever", "components": {"switch": {}}}, {"components": {
			"collider": {"trigger": true, "size": [9, 4, 9]}, "goal": {"when": "lever", "next": "next.json"}}}]}`)))
	testenv.Must(t, err)
	testenv.Must(t, os.RemoveAll(folder))

	h, invite := host(t, level, netplay.Options{})
	early := join(t, invite, netplay.Options{})
	h.see(t, "the guest", has("player1"))
	testenv.Must(t, h.Edit("lever.switch.on", "true"))
	early.see(t, "the next level", func(f *world.Frame) bool { return has("crate")(f) && has("player1")(f) })
	h.see(t, "the next level, which a guest may foresee", has("crate"))
	testenv.Must(t, h.Edit("crate.body.mass", "6"))
	late := join(t, invite, netplay.Options{})
	late.see(t, "the edit in the next level", crateWeighs(6))
	early.keepStep(t, 1)

	testenv.Must(t, h.Restart())
	late.see(t, "the next level afresh", func(f *world.Frame) bool { return crateWeighs(20)(f) && has("player2")(f) })
	late.keepStep(t, 1)
}
