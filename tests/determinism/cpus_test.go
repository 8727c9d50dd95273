package determinism

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sys/cpu"

	"tumbledown/tests/testenv"
)

// target is a CPU on which Go fuses a multiplication and an addition, unless it is told not to.
type target struct {
	name, arch string
	env        []string
	emulator   string
	native     bool
}

var targets = []target{
	{"amd64-v3", "amd64", []string{"GOAMD64=v3"}, "qemu-x86_64", runtime.GOARCH == "amd64" &&
		cpu.X86.HasAVX2 && cpu.X86.HasFMA},
	{"arm64", "arm64", nil, "qemu-aarch64", runtime.GOARCH == "arm64"},
}

func (c target) goCommand(verb string, args ...string) (string, error) {
	return testenv.CrossGo(append([]string{"GOARCH=" + c.arch}, c.env...), verb, args...)
}

func (c target) runGoldens(t *testing.T, scenes string, flags ...string) (string, error) {
	t.Helper()
	words := []string{filepath.Join(t.TempDir(), "goldens"), "-test.run", "^TestGoldenChecksums$/" + scenes}
	if output, err := c.goCommand("test",
		append(flags, "-c", "-vet=off", "-o", words[0], "./tests/determinism")...); err != nil {
		t.Fatalf("%v:\n%s", err, output[max(0, len(output)-2000):])
	}
	if !c.native {
		words = append([]string{testenv.Program(t, c.emulator)}, words...)
	}
	output, err := exec.Command(words[0], words[1:]...).CombinedOutput()
	return string(output), err
}

// findFused returns the places where the compiler says that it has fused a product with a sum.
func (c target) findFused(t *testing.T, flags ...string) (found []string) {
	t.Helper()
	listing, err := c.goCommand("build", append(flags, "./sim/...", "./assets/gltf/internal/...")...)
	if err != nil {
		t.Fatalf("%v:\n%.2000s", err, listing)
	}
	for line := range strings.Lines(listing) {
		if strings.Contains(line, "fmahash triggered") {
			found = append(found, line)
		}
	}
	return found
}

// fusing changes nothing on a CPU that rounds every product.
// It is in the topmost package, so that little is built again.
const fusing = `package sim

import "tumbledown/sim/world"

//go:noinline
func multiplyAdd(a, b, c float32) float32 { return a*b + c }

func init() {
	step := systems[0].Run
	systems[0].Run = func(f *world.Frame) {
		step(f)
		f.ObjectiveComplete = multiplyAdd(1.0/3, 3, -1) != 0
	}
}`

// fusingDecoder is never called.
const fusingDecoder = `package meshopt

func MultiplyAdd(a, b, c float32) float32 { return a*b + c }`

// plant returns the flag that builds with one more file in a folder.
func plant(t *testing.T, folder, source string) string {
	t.Helper()
	planted := filepath.Join(t.TempDir(), "planted.go")
	// Strings cannot fail.
	overlay, _ := json.Marshal(map[string]map[string]string{
		"Replace": {filepath.Join(testenv.Root(), folder, "planted.go"): planted},
	})
	for name, text := range map[string][]byte{planted: []byte(source), planted + ".json": overlay} {
		if err := os.WriteFile(name, text, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return "-overlay=" + planted + ".json"
}

func TestNoInstructionIsFused(t *testing.T) {
	for _, c := range targets {
		t.Run(c.name, func(t *testing.T) {
			if found := c.findFused(t); len(found) > 0 {
				t.Errorf("wrap these products in float32(…):\n%s", strings.Join(found, ""))
			}
			planted := map[string]string{"sim": fusing, "assets/gltf/internal/meshopt": fusingDecoder}
			for folder, source := range planted {
				if len(c.findFused(t, plant(t, folder, source))) == 0 {
					t.Errorf("a fused instruction that was planted in %s was not found", folder)
				}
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
			if output, _ := c.runGoldens(t, "bench_chains", plant(t, "sim", fusing)); !strings.Contains(output,
				"is not the golden") {
				t.Errorf("a planted fused instruction did not change a checksum:\n%s", output)
			}
		})
	}
}
