package crashlog

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"tumbledown/app/internal/record"
	"tumbledown/netplay"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

// playUntilDead plays two levels. In tick 12 of the second, a goroutine that nothing guards panics.
func playUntilDead(t *testing.T, folder string) {
	t.Helper()
	crashLog, err := Open(folder, "a heading")
	testenv.Must(t, err)
	deadly := world.System{Name: "deadly", Run: func(f *world.Frame) {
		if f.Tick == 12 && f.Find("second") != 0 {
			go panic("a stray goroutine")
			select {}
		}
	}}
	for _, name := range []string{"first", "second"} {
		level, err := netplay.Load(simtest.Tumbledown(deadly).
			FromText(name, []byte(`{"entities": [{"name": "`+name+`"}]}`)))
		testenv.Must(t, err)
		session := netplay.Play(level,
			netplay.Options{Stepping: crashLog.Stepping, Verified: func(tick netplay.Tick) error {
				crashLog.Verified(tick)
				return nil
			}})
		for range 20 {
			testenv.Must(t, session.Step())
		}
	}
}

func TestAProgramThatDiesLeavesItsLogAndEveryInputAndIsToldOfOnce(t *testing.T) {
	const variable = "TUMBLEDOWN_TEST_CRASHES"
	if folder := os.Getenv(variable); folder != "" {
		playUntilDead(t, folder)
	}
	folder := t.TempDir()
	doomed := exec.Command(os.Args[0], "-test.run="+t.Name())
	doomed.Env = append(os.Environ(), variable+"="+folder)
	if output, err := doomed.CombinedOutput(); err == nil || len(logsIn(folder)) != 1 {
		t.Fatalf("it ended with %v, and left %q: %s", err, logsIn(folder), output)
	}
	log := logsIn(folder)[0]
	if text, _ := os.ReadFile(log); !strings.HasPrefix(string(text), "a heading\n") ||
		!strings.Contains(string(text), "panic: a stray goroutine") {
		t.Errorf("the log is:\n%s", text)
	}

	playback, err := record.OpenPlayback(simtest.Tumbledown(world.System{Name: "deadly"}),
		beside(log, replayEnding), io.Discard)
	testenv.Must(t, err)
	defer playback.Close()
	for err == nil {
		err = playback.Step()
	}
	if f := playback.Frame(); !errors.Is(err, io.EOF) || f.Tick != 12 || f.Find("second") == 0 {
		t.Errorf("with the fault mended, the replay ends at tick %d with: %v", f.Tick, err)
	}

	running, err := Open(folder, "another run")
	testenv.Must(t, err)
	defer running.Discard()
	if first, second := Unreported(folder), Unreported(folder); !strings.Contains(first, log) || second != "" {
		t.Errorf("it reports %q, and then %q", first, second)
	}
}

func TestOnlyTheLatestRunsAreKept(t *testing.T) {
	folder := t.TempDir()
	for day := range 2 * mostKept {
		for _, ending := range []string{logEnding, replayEnding} {
			testenv.Must(t, os.WriteFile(filepath.Join(folder, "2000"+string(rune('a'+day))+ending), nil, 0o666))
		}
	}
	crashLog, err := Open(folder, "")
	testenv.Must(t, err)
	crashLog.Discard()
	if left, _ := filepath.Glob(filepath.Join(folder, "*")); len(left) != 2*mostKept ||
		filepath.Base(left[0]) != "2000k.log" {
		t.Errorf("these are left: %q", left)
	}
}

func TestAFolderThatCannotBeMadeStopsNoGame(t *testing.T) {
	crashLog, err := Open(filepath.Join(os.Args[0], "crashes"), "")
	crashLog.Verified(netplay.Tick{})
	crashLog.Stepping(&world.Input{})
	crashLog.Discard()
	if err == nil || !errors.Is(crashLog.Keep(io.EOF), io.EOF) {
		t.Errorf("opening gave %v", err)
	}
}
