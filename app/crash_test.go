package app

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"tumbledown/sim/feature/player"
	"tumbledown/sim/world"
)

// withFault runs a command line in a game that panics when player 0 jumps.
func withFault(t *testing.T, args ...string) outcome {
	t.Helper()
	fragile := world.System{Name: "fragile", Run: func(f *world.Frame) {
		if controls := player.AllControls.Get(f, f.Avatar(0)); controls != nil && controls.Pressed(world.Jump) {
			panic("an unlucky jump")
		}
	}}
	var stdout, stderr bytes.Buffer
	status := run(t.Context(), args, &stdout, &stderr, Extension{Systems: []world.System{fragile}})
	return outcome{status, stdout.String(), stderr.String()}
}

const jumpAt47 = `{"tick":1,"player":0,"move":[0,1]}` + "\n" + `{"tick":47,"player":0,"buttons":["jump"]}`

// wantCrashAt47 wants a replay to crash again, with a stack that names the culprit.
func wantCrashAt47(t *testing.T, replay string) {
	t.Helper()
	o := withFault(t, "replay", "--verify", replay)
	if o.status != 1 || !strings.Contains(o.stderr, "tick 47: the game has ended by a fault: an unlucky jump") ||
		!strings.Contains(o.stderr, "crash_test.go") {
		t.Errorf("verifying the replay gave %+v", o)
	}
}

func TestARecordingEndsWithTheInputThatCrashed(t *testing.T) {
	replay, script := filepath.Join(t.TempDir(), "a.replay"), filepath.Join(t.TempDir(), "a.jsonl")
	if o := withFault(t, "sim", "hall", "--players", "1", "--script", write(t, "jump.jsonl", jumpAt47),
		"--record", replay); o.status != 1 || !strings.Contains(o.stderr, "an unlucky jump") {
		t.Fatalf("sim gave %+v", o)
	}
	wantCrashAt47(t, replay)
	if o := withFault(t, "replay", replay, "--resimulate", "--verify"); o.status != 1 ||
		strings.Contains(o.stderr, "never parts") {
		t.Errorf("running its inputs again gave %+v", o)
	}
	if o := withFault(t, "replay", replay, "--export", script); o.status != 0 ||
		!strings.Contains(o.stderr, "It plays up to tick 46: the game has ended by a fault: an unlucky jump") {
		t.Errorf("opening it as the inspector does gave %+v", o)
	}
}
