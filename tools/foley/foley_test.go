package main

import (
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"tumbledown/assets/wav"
)

const folder = "../../assets/sounds/"

func decode(t *testing.T, file []byte) []float32 {
	t.Helper()
	samples, err := wav.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	return samples
}

func TestTheCommittedFilesAreCurrentAndDoNotClick(t *testing.T) {
	made, looping := files(), loops()
	entries, err := os.ReadDir(folder)
	if err != nil || len(entries) != len(made) {
		t.Fatalf("%d files are committed, and %d made (%v)", len(entries), len(made), err)
	}
	// A CPU that fuses its arithmetic may round a sample the other way.
	alike := func(a, b float32) bool { return math.Abs(float64(a-b)) < 3.0/32768 }
	for name, want := range made {
		file, err := os.ReadFile(folder + name)
		if err != nil {
			t.Fatal(err)
		}
		got := decode(t, file)
		if !slices.EqualFunc(got, decode(t, want), alike) {
			t.Errorf("%s is out of date; run go generate ./tools/...", name)
		}
		if loop := looping[strings.TrimSuffix(name, ".wav")]; loop != nil {
			loop = loop.peak(1)
			if seam := math.Abs(loop[0] - loop[len(loop)-1]); seam > 0.1 {
				t.Errorf("%s jumps by %.2f where it loops", name, seam)
			}
		} else if first, last := got[0], got[len(got)-1]; max(first, -first, last, -last) > 0.02 {
			t.Errorf("%s starts at %.3f and ends at %.3f", name, first, last)
		}
	}
}
