package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// elsewhere copies the example into a module of its own, and returns a function that runs commands there.
func elsewhere(t *testing.T) func(name string, args ...string) string {
	t.Helper()
	folder := t.TempDir()
	game, err := filepath.Abs("../..")
	if err == nil {
		err = os.CopyFS(folder, os.DirFS("."))
	}
	for _, file := range []string{"go.mod", "go.sum"} { // in place of go mod tidy, which needs a network
		var data []byte
		if err == nil {
			data, err = os.ReadFile(filepath.Join(game, file))
		}
		if err == nil {
			err = os.WriteFile(filepath.Join(folder, file), data, 0o600)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	run := func(name string, args ...string) string {
		command := exec.Command(name, args...)
		command.Dir = folder
		command.Env = append(os.Environ(), "CGO_ENABLED=0")
		output, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("%s %s: %v\n%s", name, args, err, output)
		}
		return string(output)
	}
	run("go", "mod", "edit", "-module=example.com/jetpack", "-require=tumbledown@v0.0.0", "-replace=tumbledown="+game)
	return run
}

func TestAnotherModuleAddsAProcessorWhoseStateRollsBack(t *testing.T) {
	run := elsewhere(t)
	run("go", "build", "-o", "jetpack.exe")
	run("./jetpack.exe", "check", "level.json")
	output := run("./jetpack.exe", "sim", "level.json", "--players=1", "--script=fly.jsonl",
		"--ticks=300", "--rollback=7", "--watch=player0", "--every=20")
	rest := output
	for _, want := range []string{
		`"processor":"small_jetpack"`,
		`"tank":{"fuel":1}`, `"status":"exit_deferred"`, `"tank":{"fuel":0.`, `"event":"game_over"`,
	} {
		var found bool
		_, rest, found = strings.Cut(rest, want)
		if !found {
			t.Fatalf("%s does not come in its turn in:\n%s", want, output)
		}
	}
	if strings.Contains(rest, "tank") || strings.Contains(rest, "jetpack") {
		t.Errorf("the jetpack outlasts its fuel:\n%s", rest)
	}
}
