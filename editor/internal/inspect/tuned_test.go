package inspect

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tumbledown/editor/internal/history"
	"tumbledown/sim/level"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

func (r *rig) mass(name string) float32 {
	return r.Frame.Physics.Mass(r.Frame.Body(r.Frame.Find(name)))
}

func (r *rig) wantSaved(part string) {
	r.t.Helper()
	testenv.Must(r.t, r.SaveTuning())
	saved, err := os.ReadFile(r.Tuned.File)
	testenv.Must(r.t, err)
	r.check(strings.Contains(string(saved), part), "there is no %s in %s", part, saved)
}

func TestALevelStartsAgainWithWhatWasSavedIntoIt(t *testing.T) {
	name := filepath.Join(t.TempDir(), "yard.json")
	testenv.Must(t, os.WriteFile(name, yardWith(), 0o666))
	r := play(t, simtest.Tumbledown().FromText(name, yardWith()))
	r.set("crate.body.mass", "7")
	r.wantSaved(`"mass": 7`)
	r.set("pendulum.body.mass", "3")
	testenv.Must(t, r.Playback.Game().Restart())
	r.step(2)
	r.check(r.mass("crate") == 7 && r.mass("pendulum") != 3 && len(r.Unsaved()) == 0,
		"the crate weighs %g, and there is %v to save", r.mass("crate"), r.Unsaved())
}

func TestSavingFromAnEarlierTickDoesNotUndoWhatWasSaved(t *testing.T) {
	r := start(t)
	r.set("crate.body.mass", "7")
	r.wantSaved(`"mass": 7`)
	r.Press("Home")
	r.Idle()
	r.wantSaved(`"mass": 7`)
	r.Press("End")
	r.set("crate.body.mass", "20")
	r.wantSaved(`"mass": 20`)
}

// startInCellar plays a yard whose goal has led on to a cellar, in which there is another crate.
func startInCellar(t *testing.T) *rig {
	t.Helper()
	first := level.File{Name: "yard.json", Text: yardWith(`{"name": "timer", "components": {"logic": {"delay": 0.1}}}`,
		`{"name": "exit", "components": {
			"collider": {"trigger": true, "size": [99, 99, 99]}, "goal": {"when": "timer", "next": "cellar.json"}}}`)}
	r := play(t, simtest.Tumbledown().FromFiles(first, map[string][]byte{"cellar.json": yardWith()}))
	r.step(12)
	r.check(r.Frame.Entered() > 0, "it has not left the yard")
	return r
}

func TestEachLevelOfAGameIsSavedUnderItsOwnName(t *testing.T) {
	r := startInCellar(t)
	r.set("crate.body.mass", "7")
	r.wantSaved(`"mass": 7`)
	r.check(filepath.Base(r.Tuned.File) == "cellar-tuned.json", "it was saved as %s", r.Tuned.File)
}

func TestAWhatIfKeepsToItsOwnLevel(t *testing.T) {
	r := startInCellar(t)
	left := history.Moment(r.Frame.Entered())
	r.Press("Home")
	r.Idle()
	r.Set("exit.delete", "true")
	fork := r.Playback.WhatIf()
	fork.Await(history.Never)
	r.check(fork.Outcome().Parted && fork.Outcome().At == left, "the outcome is %+v", fork.Outcome())
	r.Playback.Seek(left + 1)
	r.Idle()
	_, ghost := r.Playback.Ghosts()
	r.check(ghost == nil, "the whole cellar is a ghost in the yard")

	r.Playback.Discard()
	r.Press("Home")
	r.Idle()
	r.Set("crate.body.mass", "7")
	r.ApplyWhatIf()
	r.wantToast("crate.body.mass is not in the level")
	r.check(r.Playback.WhatIf() != nil, "the what-if is lost")
}
