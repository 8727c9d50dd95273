// Package released holds the promise that a program which follows a release's manual keeps working.
package released

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"tumbledown/tests/testenv"
)

// module is a folder in which commands run.
type module string

// checkOut copies a release's programs into a module of their own, which uses the game in this tree.
func checkOut(t *testing.T, release string) module {
	t.Helper()
	folder := t.TempDir()
	testenv.Must(t, os.CopyFS(folder, os.DirFS(filepath.Join("testdata", release))))
	for _, file := range []string{"go.mod", "go.sum"} { // in place of go mod tidy, which needs a network
		data, err := os.ReadFile(filepath.Join(testenv.Root(), file))
		testenv.Must(t, err)
		testenv.Must(t, os.WriteFile(filepath.Join(folder, file), data, 0o600))
	}
	m := module(folder)
	m.run(t, "go", "mod", "edit", "-module=mygame", "-require=tumbledown@v0.0.0", "-replace=tumbledown="+testenv.Root())
	return m
}

func (m module) run(t *testing.T, words ...string) string {
	t.Helper()
	command := exec.Command(words[0], words[1:]...)
	command.Dir = string(m)
	command.Env = append(os.Environ(), "CGO_ENABLED=0")
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", words, err, output)
	}
	return string(output)
}

// want runs a command, whose output must have some parts, in order.
func (m module) want(t *testing.T, command string, parts ...string) {
	t.Helper()
	output := m.run(t, strings.Fields(command)...)
	rest := output
	for _, part := range parts {
		var found bool
		_, rest, found = strings.Cut(rest, part)
		if !found {
			t.Errorf("%s: %s does not come in its turn in:\n%s", command, part, output)
			return
		}
	}
}

func TestTheProgramsOfRelease1KeepWorking(t *testing.T) {
	m := checkOut(t, "1.0.0")
	m.run(t, "go", "build", "-o", "bin/", "./...")
	m.want(t, "bin/mygame check balloon.json")
	m.want(t, "bin/mygame sim balloon.json --ticks 180 --watch crate --every 60 --rollback 7 --record balloon.replay",
		`"balloon":{"config":"helium","age":60}`, `"event":"popped"`)
	m.want(t, "bin/mygame replay balloon.replay --verify", `{"tick":180,"checksum":`)
	m.want(t, "bin/updraft sim updraft/level.json --players 1 --watch player0 --every 60 --rollback 7",
		`"processor":"updraft"`)
	m.want(t, "bin/jetpack sim jetpack/level.json --players 1 --script jetpack/fly.jsonl --ticks 300 --rollback 7 "+
		"--watch player0 --every 20",
		`"tank":{"fuel":1}`, `"status":"exit_deferred"`, `"tank":{"fuel":0.`, `"event":"game_over"`)
	m.want(t, "bin/engine", "it is at -3 m", "a path of 2 points, reached: true")
	m.want(t, "go test -v ./sim", "PASS: Example ", "PASS: ExampleLoad_extension")
}

func TestTheProgramsOfRelease2KeepWorking(t *testing.T) {
	m := checkOut(t, "2.0.0")
	m.want(t, "go run . sim gorge --players 1 --ticks 1 --watch ring1", `"ring":{}`)
	m.want(t, "go test -vet=off -v .", "PASS: TestAPlayerSwingsAcrossTheGorge", "PASS: TestAHookIsOfferedHeardAndSeen")
}
