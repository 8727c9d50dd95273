package determinism

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sys/cpu"

	"tumbledown/internal/testenv"
)

// target is a CPU on which Go fuses a multiplication and an addition, unless it is told not to.
type target struct {
	name, arch string
	env        []string
	emulator   string
	native     bool
}

var targets = []target{
	{"amd64-v3", "amd64", []string{"GOAMD64=v3"}, "qemu-x86_64", runtime.GOARCH == "amd64" && cpu.X86.HasAVX2 && cpu.X86.HasFMA},
	{"arm64", "arm64", nil, "qemu-aarch64", runtime.GOARCH == "arm64"},
}

func (c target) goCommand(args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Dir = testenv.Root()
	command.Env = append(append(os.Environ(), "CGO_ENABLED=0", "GOARCH="+c.arch), c.env...)
	output, err := command.CombinedOutput()
	return string(output), err
}

func (c target) runGoldens(t *testing.T, scenes string, flags ...string) (string, error) {
	t.Helper()
	if !c.native {
		flags = append(flags, "-exec", testenv.Program(t, c.emulator))
	}
	return c.goCommand(append(append([]string{"test"}, flags...), "-count=1", "-run", "^TestGoldenChecksums$/"+scenes, "./internal/determinism")...)
}

var fusedInstruction = regexp.MustCompile(`(?m)^.*\tV?FN?M(ADD|SUB).*$`)

func (c target) findFused(t *testing.T, packages string, flags ...string) []string {
	t.Helper()
	listing, err := c.goCommand(append(append([]string{"build", "-gcflags=-S"}, flags...), packages)...)
	if err != nil || !strings.Contains(listing, "tumbledown/sim/geom.Vec3.Dot STEXT") {
		t.Fatalf("no assembly listing (%v):\n%.2000s", err, listing)
	}
	return fusedInstruction.FindAllString(listing, -1)
}

// plantFusing returns the flag that builds with one product of the dot product left unwrapped.
func plantFusing(t *testing.T) string {
	t.Helper()
	original, planted := filepath.Join(testenv.Root(), "sim/geom/vec.go"), filepath.Join(t.TempDir(), "vec.go")
	source, err := os.ReadFile(original)
	if err != nil {
		t.Fatal(err)
	}
	overlay, _ := json.Marshal(map[string]map[string]string{"Replace": {original: planted}}) // Strings cannot fail.
	source = bytes.Replace(source, []byte("+ float32(a.Z*b.Z)"), []byte("+ a.Z*b.Z"), 1)
	for name, text := range map[string][]byte{planted: source, planted + ".json": overlay} {
		if err := os.WriteFile(name, text, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return "-overlay=" + planted + ".json"
}

func TestNoInstructionIsFused(t *testing.T) {
	for _, c := range targets {
		t.Run(c.name, func(t *testing.T) {
			if found := c.findFused(t, "./sim/..."); len(found) > 0 {
				t.Errorf("wrap these products in float32(…):\n%s", strings.Join(found, "\n"))
			}
			if len(c.findFused(t, "./sim/geom", plantFusing(t))) == 0 {
				t.Error("a planted fused instruction was not found")
			}
		})
	}
}

func TestOtherCPUsGiveTheGoldenChecksums(t *testing.T) {
	if testing.Short() {
		t.Skip("emulation takes minutes")
	}
	for _, c := range targets {
		t.Run(c.name, func(t *testing.T) {
			if output, err := c.runGoldens(t, "."); err != nil {
				t.Errorf("%v:\n%s", err, output)
			}
			if output, _ := c.runGoldens(t, "bench_chains", plantFusing(t)); !strings.Contains(output, "is not the golden") {
				t.Errorf("a planted fused instruction did not change a checksum:\n%s", output)
			}
		})
	}
}
