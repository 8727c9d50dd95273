package app

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// scratch holds what the tests share: the built programs, and a cache folder, in which Mesa keeps its compiled shaders.
var scratch string

// asProgram is the environment variable that makes the test binary the program.
const asProgram = "TUMBLEDOWN_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		Main()
	}
	var err error
	if scratch, err = os.MkdirTemp("", "tumbledown-test"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	m.Run()
}

// build builds the program once, with cgo ("1") or without ("0").
func build(t *testing.T, cgo string) string {
	t.Helper()
	program := filepath.Join(scratch, "tumbledown"+cgo)
	command := exec.Command("go", "build", "-o", program, "tumbledown") // It does nothing if the file is up to date.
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
	for _, args := range []string{
		"play hall", "bot --join tumbledown://127.0.0.1:9/1#abcdefghijklmnopqrstuvwxyz --say words.wav",
	} {
		refused := exec.Command(program, strings.Fields(args)...)
		output, _ = refused.CombinedOutput()
		if refused.ProcessState.ExitCode() != 1 || !strings.Contains(string(output), "for the full build") {
			t.Errorf("%s gave exit %d: %s", args, refused.ProcessState.ExitCode(), output)
		}
	}
}
