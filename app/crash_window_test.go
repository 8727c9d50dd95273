//go:build cgo && linux

package app

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tumbledown/tests/soundtest"
	"tumbledown/tests/testenv"
)

func TestACrashInPlayLeavesALogAndAReplayAndAGoodRunLeavesNothing(t *testing.T) {
	testenv.Display(t)
	soundtest.Isolate(t)
	cache := t.TempDir()
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	t.Setenv("XDG_CACHE_HOME", cache)
	t.Setenv("MESA_SHADER_CACHE_DIR", scratch)
	play := []string{
		"play", write(t, "bare.json", bare),
		"--size", "160x90", "--quality", "low", "--script", write(t, "jump.jsonl", jumpAt47),
	}
	left := func() []string {
		files, _ := filepath.Glob(filepath.Join(cache, "tumbledown", "crashes", "*"))
		return files
	}

	if o := withFault(t,
		append(play, "--screenshot", filepath.Join(t.TempDir(), "a.png"), "--at-tick", "46")...); o.status != 0 ||
		len(left()) > 0 {
		t.Fatalf("a run that ended well gave %+v, and left %q", o, left())
	}
	o := withFault(t, play...)
	if o.status != 1 || len(left()) != 2 || !strings.Contains(o.stderr, left()[0]) {
		t.Fatalf("the crash gave %+v, and left %q", o, left())
	}
	if log, _ := os.ReadFile(left()[0]); !strings.HasPrefix(string(log), version()) ||
		!strings.Contains(string(log), "an unlucky jump") || !strings.Contains(string(log), "crash_test.go") {
		t.Errorf("the log is:\n%s", log)
	}
	wantCrashAt47(t, left()[1])
}
