package soundtest

import (
	"os/exec"
	"path/filepath"
	"testing"

	"tumbledown/assets/wav"
	"tumbledown/tests/testenv"
)

// Shout is about two and a half seconds of speech, with hisses in it.
const Shout = "Six thick sticks! Stop, this is the edge"

// Speech has espeak-ng say something, and returns the samples and their WAV file.
func Speech(tb testing.TB, text string) (samples []float32, file string) {
	tb.Helper()
	file = filepath.Join(tb.TempDir(), "speech.wav")
	if said, err := exec.Command(testenv.Program(tb, "espeak-ng"), "-w", file, text).CombinedOutput(); err != nil {
		tb.Fatalf("espeak-ng: %v: %s", err, said)
	}
	samples, err := wav.ReadFile(file)
	if err != nil {
		tb.Fatal(err)
	}
	return samples, file
}
