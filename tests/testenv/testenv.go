// Package testenv finds what some tests need from the machine. Where that is
// missing a test is skipped, but in CI it fails, so that nothing goes untested unseen.
// It also has [Must], and imports only the standard library.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Need ends a test that lacks something.
func Need(tb testing.TB, has bool, what string) {
	tb.Helper()
	switch {
	case has:
	case os.Getenv("CI") != "":
		tb.Fatalf("CI needs %s", what)
	default:
		tb.Skipf("this test needs %s", what)
	}
}

// start is the folder that the tests began in, which is their package's.
var start, _ = os.Getwd()

// Root returns the repository's folder.
func Root() string {
	for folder := start; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "tests", "testenv")); err == nil {
			return folder
		}
	}
	panic("testenv: " + start + " is not in the repository")
}

// Shared returns the path of an outside test file. Those are kept in a folder beside the repository. A clone
// without that folder skips the test, also in CI.
func Shared(tb testing.TB, name string) string {
	tb.Helper()
	folder := filepath.Join(Root(), "..", "shared")
	if _, err := os.Stat(folder); err != nil {
		tb.Skipf("this test needs the outside test files in %s", folder)
	}
	path := filepath.Join(folder, name)
	_, err := os.Stat(path)
	Need(tb, err == nil, path)
	return path
}

// Program returns the path of a program.
func Program(tb testing.TB, name string) string {
	tb.Helper()
	path, err := exec.LookPath(name)
	Need(tb, err == nil, name)
	return path
}

// CrossGo runs the go command for another CPU, and returns its output. In what must be deterministic,
// it always has the compiler report each product that it fuses with a sum, so that all tests share one build of that.
func CrossGo(env []string, verb string, args ...string) (string, error) {
	const listed = "/...=-d=fmahash=vy -dwarf=false"
	flags := []string{verb, "-gcflags=tumbledown/sim" + listed, "-gcflags=tumbledown/assets/gltf/internal" + listed}
	command := exec.Command("go", append(flags, args...)...)
	command.Dir = Root()
	command.Env = append(append(os.Environ(), "CGO_ENABLED=0"), env...)
	output, err := command.CombinedOutput()
	return string(output), err
}

// Display makes sure of an X display.
func Display(tb testing.TB) {
	tb.Helper()
	Need(tb, os.Getenv("DISPLAY") != "", "a display; scripts/test gives it one")
}
