package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// That the code computes what its kernels do is tested where they are, in sim/physics.
func TestTheGeneratedFilesAreUpToDate(t *testing.T) {
	for _, folder := range []string{
		"../../sim/physics", "../../sim/physics/internal/solver", "../../sim/physics/internal/collide",
	} {
		files, err := generate(folder)
		if err != nil || len(files) != 2 {
			t.Fatalf("%s gave %d files: %v", folder, len(files), err)
		}
		for name, want := range files {
			if got, err := os.ReadFile(filepath.Join(folder, name)); !bytes.Equal(got, want) {
				t.Errorf("%s/%s is out of date (%v): run go generate ./sim/...", folder, name, err)
			}
		}
	}
}

func TestWhatAKernelMayNotDoIsRefusedWithItsPlace(t *testing.T) {
	s, err := load("testdata/refused")
	if err != nil {
		t.Fatal(err)
	}
	kernels, reasons := s.kernels(), s.Syntax[0].Comments[1:]
	if len(kernels) != len(reasons) {
		t.Fatalf("there are %d kernels and %d reasons", len(kernels), len(reasons))
	}
	for i, k := range kernels {
		t.Run(k.variable, func(t *testing.T) {
			place := fmt.Sprintf("refused.go:%d:", s.Fset.Position(reasons[i].Pos()).Line)
			reason := strings.TrimSpace(reasons[i].Text())
			defer func() {
				if said := fmt.Sprint(recover()); !strings.Contains(said, place) || !strings.HasSuffix(said, reason) {
					t.Errorf("it said %q, and not %s %s", said, place, reason)
				}
			}()
			s.compile(k)
		})
	}
}
