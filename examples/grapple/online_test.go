package main

import (
	"bufio"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"tumbledown/tests/testenv"
)

// TestMain lets the test's own executable stand in for the program.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_GRAPPLE") != "" {
		main()
		return
	}
	m.Run()
}

func program(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	command := exec.CommandContext(t.Context(), os.Args[0], args...)
	command.Env = append(os.Environ(), "RUN_GRAPPLE=1")
	command.Stderr = t.Output()
	return command
}

func serve(t *testing.T, level string) (invite string) {
	t.Helper()
	server := program(t, "serve", level, "--listen", "127.0.0.1:0")
	output, err := server.StdoutPipe()
	testenv.Must(t, err)
	testenv.Must(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // The end of the test has killed it.
	var line struct{ Invite string }
	testenv.Must(t, json.NewDecoder(bufio.NewReader(output)).Decode(&line))
	return line.Invite
}

func TestTwoPlayersSwingOnline(t *testing.T) {
	script, replay := filepath.Join(t.TempDir(), "swing.jsonl"), filepath.Join(t.TempDir(), "swing.replay")
	testenv.Must(t, os.WriteFile(script, []byte(`
		{"tick": 30, "player": 0, "aim": "ring1", "buttons": ["hook"]}
		{"tick": 30, "player": 1, "aim": "ring1", "buttons": ["hook"]}`), 0o600))

	report, err := program(t, "bot", "--join", serve(t, "gorge"), "--count", "2", "--seconds", "3", "--lag", "80ms",
		"--script", script, "--record", replay).Output()
	testenv.Must(t, err)
	if strings.Count(string(report), `"desyncs":0`) != 2 || strings.Contains(string(report), `"checksums_compared":0`) {
		t.Errorf("the bots did not keep in step:\n%s", report)
	}

	testenv.Must(t, program(t, "replay", replay, "--export", script+".played").Run())
	events, err := program(t, "sim", "gorge", "--script", script+".played", "--ticks", "240").Output()
	testenv.Must(t, err)
	for _, avatar := range []string{"player0", "player1"} {
		if !strings.Contains(string(events), `"event":"hooked","entity":"`+avatar) {
			t.Errorf("%s did not hook a ring:\n%s", avatar, events)
		}
	}
}
