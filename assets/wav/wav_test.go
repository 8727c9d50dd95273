package wav_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"tumbledown/assets/wav"
	"tumbledown/tests/testenv"
)

// sox returns a tenth of a second of a tone at half the full level. Written to a pipe, its lengths are wrong.
func sox(t *testing.T, format, hertz string) []byte {
	t.Helper()
	args := slices.Concat([]string{"-D", "-r", "192000", "-n"}, strings.Fields(format), []string{
		"-", "synth", "0.1", "sine", hertz, "vol", "0.5",
	})
	file, err := exec.Command(testenv.Program(t, "sox"), args...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// strayFrom returns how far samples are at most from such a tone, away from their ends.
func strayFrom(samples []float32, hertz, level float64) (worst float64) {
	for i := 500; i < 4300; i++ {
		worst = max(worst, math.Abs(float64(samples[i])-level*math.Sin(2*math.Pi*hertz*float64(i)/wav.Rate)))
	}
	return worst
}

func TestEveryUsualFormatGivesTheSameSound(t *testing.T) {
	for _, format := range []string{
		"-r 8000 -b 8 -c 1", "-r 11025 -b 16 -c 1", "-r 22050 -b 16 -c 2",
		"-r 44100 -b 24 -c 2", "-r 48000 -b 32 -e signed -c 1",
		"-r 48000 -b 16 -c 6", "-r 96000 -b 32 -e float -c 2", "-r 192000 -b 64 -e float -c 8",
	} {
		samples, err := wav.Decode(sox(t, format+" -t wav", "1000"))
		if err != nil || len(samples) < 4795 || len(samples) > 4805 {
			t.Fatalf("%s: %d samples, %v", format, len(samples), err)
		}
		if stray := strayFrom(samples, 1000, 0.5); stray > 0.01 {
			t.Errorf("%s: it is off by %.4f", format, stray)
		}
	}
}

func TestWhatIsTooHighToPlayDoesNotFoldDown(t *testing.T) {
	samples, err := wav.Decode(sox(t, "-r 96000 -b 16 -t wav", "40000"))
	if err != nil || strayFrom(samples, 0, 0) > 0.002 {
		t.Errorf("%.4f is left (%v)", strayFrom(samples, 0, 0), err)
	}
}

func TestExtraChunksAndUnknownLengthsAreFine(t *testing.T) {
	want := []float32{0.5, -0.25, 0}
	plain := wav.AppendSamples(wav.Header(wav.Rate, 1, 6), want)
	for name, file := range map[string][]byte{
		"plain":           plain,
		"an odd chunk":    slices.Concat(plain[:12], []byte("JUNK\x03\x00\x00\x00abc\x00"), plain[12:]),
		"tags at the end": slices.Concat(plain, []byte("LIST\x04\x00\x00\x00INFO")),
		"ffmpeg's pipe": slices.Concat([]byte("RIFF\xff\xff\xff\xff"),
			plain[8:40], []byte("\xff\xff\xff\xff"), plain[44:]),
		"half a last frame": append(wav.AppendSamples(wav.Header(wav.Rate, 1, 8), want), 1),
	} {
		if got, err := wav.Decode(file); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestOtherFilesAreRefusedWithTheCause(t *testing.T) {
	for cause, file := range map[string][]byte{
		"µ-law":       sox(t, "-r 8000 -e u-law -t wav", "440"),
		"IMA ADPCM":   sox(t, "-r 8000 -e ima-adpcm -t wav", "440"),
		"not a WAV":   sox(t, "-r 8000 -t aiff", "440"),
		"cut off":     wav.Header(8000, 1, 0)[:30],
		"no sound":    wav.Header(8000, 1, 0),
		"100 Hz":      append(wav.Header(100, 1, 2), 0, 0),
		"0 channels":  append(wav.Header(8000, 0, 2), 0, 0),
		"5 minutes":   append(wav.Header(4000, 1, 2*4000*301), make([]byte, 2*4000*301)...),
		"64 MiB":      make([]byte, wav.MaxBytes+1),
		"WAV file; e": nil,
	} {
		if _, err := wav.Decode(file); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
}

func TestADamagedFileIsRefusedOrStaysInRange(t *testing.T) {
	whole := wav.AppendSamples(wav.Header(wav.Rate, 2, 64), slices.Repeat([]float32{-1, 0.999}, 16))
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		file := bytes.Clone(whole[:30+random.IntN(len(whole)-29)])
		for range 2 {
			file[12+random.IntN(min(len(file), 44)-12)] = byte(random.IntN(256) >> random.IntN(8))
		}
		samples, _ := wav.Decode(file)
		if slices.ContainsFunc(samples, func(s float32) bool { return !(s >= -2 && s <= 2) }) {
			t.Fatalf("%q gives %v", file, samples)
		}
	}
}
