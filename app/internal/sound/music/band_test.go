package music

import (
	"math"
	"math/cmplx"
	"slices"
	"testing"

	"tumbledown/app/present"
	"tumbledown/assets"
	"tumbledown/audio"
)

func newBand() *Band { return NewBand(assets.FromText("", nil).Sound) }

func listen(b *Band, music present.Music, seconds float64) []float32 {
	b.Play(music)
	heard := make([]float32, int(seconds*audio.Rate))
	for block := range slices.Chunk(heard, 240) {
		b.Read(block)
	}
	return heard
}

func loudness(samples []float32) float64 {
	var sum float64
	for _, sample := range samples {
		sum += float64(sample * sample)
	}
	return math.Sqrt(sum / float64(len(samples)))
}

// strongest returns which pitch of the octave from the treble's D is the strongest, in semitones.
func strongest(samples []float32) (pitch int) {
	var most float64
	for semitones := range 12 {
		turn := cmplx.Rect(1, 2*math.Pi*587.33*math.Exp2(float64(semitones)/12)/audio.Rate)
		var sum complex128
		for _, sample := range samples {
			sum = sum*turn + complex(float64(sample), 0)
		}
		if cmplx.Abs(sum) > most {
			most = cmplx.Abs(sum)
			pitch = semitones
		}
	}
	return pitch
}

func TestTheTuneIsHeardOverItsChordsAndHigherInEachVerse(t *testing.T) {
	step := int(60 * audio.Rate / stepsInBar / arrangements[present.Calm].tempo)
	for _, verse := range []int{2, 4} {
		heard := listen(newBand(), present.Music{Mood: present.Calm, Verse: verse}, 5)
		for at, want := range map[int]int{0: 0, 2: 2, 3: 3, 6: 2, 16: 5, 17: 7} { // D, E, F, E, G, A
			if got := strongest(heard[at*step:][:step]); got != want+keys[verse] {
				t.Errorf("verse %d, step %d: the pitch is %d, want %d", verse, at, got, want+keys[verse])
			}
		}
	}
}

func TestTheMusicSwellsWithTheMood(t *testing.T) {
	var before float64
	for mood := present.Calm; mood <= present.Urgent; mood++ {
		now := loudness(listen(newBand(), present.Music{Mood: mood}, 6))
		if now < 1.1*before || now < 0.05 {
			t.Errorf("mood %d is at %.3f, and the one before at %.3f", mood, now, before)
		}
		before = now
	}
}

func TestLayersComeInOnlyWithABar(t *testing.T) {
	bar := 60 / float64(arrangements[present.Calm].tempo)
	calm := listen(newBand(), present.Music{Mood: present.Calm}, 3)
	b := newBand()
	stirred := slices.Concat(listen(b, present.Music{Mood: present.Calm}, 0.5),
		listen(b, present.Music{Mood: present.Busy}, 2.5))
	same := 0
	for same < len(calm) && calm[same] == stirred[same] {
		same++
	}
	if at := float64(same) / audio.Rate; math.Abs(at-bar) > 0.002 {
		t.Errorf("the music changed at %.3f s, and the second bar begins at %.3f", at, bar)
	}
}

func TestAStingPlaysOnceThoughTheGameIsPaused(t *testing.T) {
	for _, mood := range []present.Mood{present.Won, present.Lost} {
		b := newBand()
		sting := listen(b, present.Music{Mood: mood}, 9)
		listen(b, present.Music{}, 0.5)
		if after := listen(b, present.Music{Mood: mood}, 1); loudness(sting) < 0.05 || loudness(after) > 0 {
			t.Errorf("mood %d is at %.3f, and afterward at %.3f", mood, loudness(sting), loudness(after))
		}
	}
}

func BenchmarkASecondOfUrgentMusic(b *testing.B) {
	band, block := newBand(), make([]float32, 240)
	band.Play(present.Music{Mood: present.Urgent})
	b.ReportAllocs()
	for b.Loop() {
		for range audio.Rate / len(block) {
			band.Read(block)
		}
	}
}
