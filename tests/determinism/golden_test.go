package determinism

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"testing"

	"tumbledown/sim"
	"tumbledown/sim/world"
)

var update = flag.Bool("update", false, "write the golden checksums afresh")

const goldenFile = "testdata/checksums.json"

type golden struct {
	Version   int               `json:"version"`
	Checksums map[string]string `json:"checksums"`
}

func TestGoldenChecksums(t *testing.T) {
	var want golden
	text, err := os.ReadFile(goldenFile)
	if err == nil {
		err = json.Unmarshal(text, &want)
	}
	if !*update && (err != nil || want.Version != sim.Version()) {
		t.Fatalf("%s is not of simulation version %d (%v); run with -update", goldenFile, sim.Version(), err)
	}
	got := golden{sim.Version(), map[string]string{}}
	for _, s := range scenes() {
		got.Checksums[s.name] = want.Checksums[s.name] // It stays if the scene is skipped.
		t.Run(s.name, func(t *testing.T) {
			last := s.play(t, func(*world.Frame) func(*world.Input) { return func(*world.Input) {} })
			got.Checksums[s.name] = fmt.Sprintf("%016x", last.Checksum())
			if got.Checksums[s.name] != want.Checksums[s.name] && !*update {
				t.Errorf("checksum %s is not the golden %s. If that is meant, see docs/internals/determinism.md.",
					got.Checksums[s.name], want.Checksums[s.name])
			}
		})
	}
	if *update {
		text, _ = json.MarshalIndent(got, "", "  ") // Strings and numbers cannot fail.
		if err := os.WriteFile(goldenFile, append(text, '\n'), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}
