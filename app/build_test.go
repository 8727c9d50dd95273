package app

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// build builds the program, with cgo ("1") or without ("0").
func build(t *testing.T, cgo string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "tumbledown")
	command := exec.Command("go", "build", "-o", program, "tumbledown")
	command.Env = append(os.Environ(), "CGO_ENABLED="+cgo)
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v:\n%s", err, output)
	}
	return program
}

func TestWithoutCgoSimRunsAndPlaySaysHowToGetAWindow(t *testing.T) {
	program := build(t, "0")
	output, err := exec.Command(program, "sim", "hall", "--ticks", "5").Output()
	if want := tumbledown(t, "sim", "hall", "--ticks", "5").stdout; err != nil || string(output) != want {
		t.Errorf("sim gave %s (%v), want %s", output, err, want)
	}
	play := exec.Command(program, "play", "hall")
	if output, _ = play.CombinedOutput(); play.ProcessState.ExitCode() != 1 || !strings.Contains(string(output), "for the full build") {
		t.Errorf("play gave exit %d: %s", play.ProcessState.ExitCode(), output)
	}
}
