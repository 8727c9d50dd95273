package audio_test

import (
	"math"
	"slices"
	"testing"

	"tumbledown/audio"
	"tumbledown/sim/geom"
	. "tumbledown/tests/soundtest" //nolint:revive // the vocabulary of these tests
)

func mix(m *audio.Mixer, frames int) (left, right []float32) {
	out := make([]float32, 2*frames)
	m.Mix(out)
	return Ears(out)
}

func play(samples []float32, place audio.Place, frames int) (left, right []float32) {
	m := audio.NewMixer()
	m.Set([]audio.Source{{ID: 1, Samples: samples, Speed: 1, Place: place}})
	return mix(m, frames)
}

func hiss(direction geom.Vec3) (left, right []float32) {
	return play(Noise(1, Rate/4, 0.3), audio.Place{Direction: direction, Level: 1}, Rate/4)
}

func TestASideIsToldByLevelTimeAndShadow(t *testing.T) {
	for _, side := range []float32{-1, -0.5, 0.5, 1} {
		far, near := hiss(geom.V(side, 0, -geom.Sqrt(1-side*side)))
		if side < 0 {
			far, near = near, far
		}
		aside := math.Abs(float64(side))
		lag, _ := Lag(near, far, -40, 40)
		louder := Band(near, 100, 500) - Band(far, 100, 500)
		brighter := Brightness(near) - Brightness(far)
		if math.Abs(float64(lag)-32*aside) > 2 || math.Abs(louder-8*aside) > 1 || brighter < 6*aside {
			t.Errorf("at %g the near ear is %d samples earlier, %.1f dB louder and %.1f dB brighter",
				side, lag, louder, brighter)
		}
	}
}

func TestBehindIsDullerThanAhead(t *testing.T) {
	ahead, other := hiss(geom.V(0, 0, -1))
	behind, _ := hiss(geom.V(0, 0, 1))
	if duller := Brightness(ahead) - Brightness(behind); duller < 5 || Level(ahead)-Level(other) > 0.01 {
		t.Errorf("behind is %.1f dB duller; ahead, the ears have %.2f and %.2f dB", duller, Level(ahead), Level(other))
	}
}

func TestSpeedIsPitchAndALoopGoesRound(t *testing.T) {
	m := audio.NewMixer()
	m.Set([]audio.Source{{ID: 1, Samples: Tone(500, 960, 0.5), Loop: true, Speed: 1.5, Place: audio.Place{Level: 1}}})
	mix(m, Rate/2)
	left, _ := mix(m, Rate/4)
	if _, alike := Lag(Tone(750, Rate/4, 1), left, 0, 64); alike < 0.998 {
		t.Errorf("it is only %.4f like a tone of 750 Hz", alike)
	}
}

func TestARecordingPlaysOnceHoweverOftenItIsSet(t *testing.T) {
	m := audio.NewMixer()
	for i := range 10 {
		m.Set([]audio.Source{{ID: 7, Samples: Tone(500, 960, 0.5), Speed: 1, Place: audio.Place{Level: 1}}})
		if left, _ := mix(m, 1200); Level(left) > -100 != (i == 0) {
			t.Errorf("block %d has %.0f dB", i, Level(left))
		}
	}
}

// roughness is the greatest second difference,
// which for a steady tone is its peak times the square of its radians a sample.
func roughness(samples []float32) (worst float32) {
	for i := 2; i < len(samples); i++ {
		worst = max(worst, geom.Abs(samples[i]-2*samples[i-1]+samples[i-2]))
	}
	return worst
}

func TestEveryChangeGlides(t *testing.T) {
	m := audio.NewMixer()
	source := audio.Source{ID: 1, Samples: Tone(200, 4800, 0.5), Loop: true, Start: 0.01, Speed: 1}
	var left, right []float32
	for _, place := range []audio.Place{
		{Level: 1, Direction: geom.V(-1, 0, 0)}, {Level: 1, Direction: geom.V(1, 0, 0)},
		{Level: 0.1, Direction: geom.V(0, 0, 1)},
		{Level: 1, Cutoff: 300}, {Level: 1, Reverb: 0.5}, {},
	} {
		source.Place = place
		if place.Level > 0 {
			m.Set([]audio.Source{source})
		} else {
			m.Set(nil)
		}
		l, r := mix(m, 5077)
		left, right = append(left, l...), append(right, r...)
	}
	// A step of a tenth of the tone's level would be 0.035.
	if worst := max(roughness(left), roughness(right)); worst > 0.004 || Level(left) < -25 {
		t.Errorf("it clicks by %.4f, at %.0f dB", worst, Level(left))
	}
}

func TestTheLimiterStopsClippingWithoutDistortingAndLetsGo(t *testing.T) {
	loud := slices.Concat(Tone(400, Rate/2, 12), Tone(400, 2*Rate, 0.2))
	left, _ := play(loud, audio.Place{Level: 1}, len(loud))
	_, alike := Lag(loud[:Rate/4], left[Rate/8:], 0, 120)
	if peak := max(slices.Max(left), -slices.Min(left)); peak > 0.96 || peak < 0.9 || alike < 0.999 {
		t.Errorf("its peak is %.3f, and it is %.4f like a sine", peak, alike)
	}
	if after := Level(left[2*Rate:]) - Level(loud[2*Rate:]); math.Abs(after+3) > 0.1 {
		t.Errorf("afterwards each ear has %.1f dB of a quiet sound", after)
	}
}

func TestTheReverbRingsLikeAStoneHall(t *testing.T) {
	left, right := play(Noise(2, 480, 0.8), audio.Place{Level: 1, Reverb: 1}, Rate)
	early, late := left[Rate/5:][:Rate/5], left[7*Rate/10:][:Rate/5]
	seconds := 60 * 0.5 / (Band(early, 200, 1000) - Band(late, 200, 1000))
	_, alike := Lag(early, right[Rate/5:], 0, 0)
	if seconds < 1.1 || seconds > 1.6 || Brightness(late) > Brightness(early)-3 || alike > 0.3 {
		t.Errorf("it rings %.2f s, dulls by %.1f dB, and its ears are %.2f alike",
			seconds, Brightness(early)-Brightness(late), alike)
	}
}

func TestABadPlaceDoesNoLastingHarm(t *testing.T) {
	nan := float32(math.NaN())
	m := audio.NewMixer()
	m.Set([]audio.Source{
		{
			ID: 1, Samples: Noise(1, 100, 1), Loop: true, Start: nan, Speed: nan, Place: audio.Place{
				Direction: geom.V(nan, 0, nan), Level: 1e30, Cutoff: nan, Reverb: nan,
			},
		},
		{ID: 2, Loop: true, Start: 5, Speed: 1e9, Place: audio.Place{Level: 1}},
		{
			ID: 3, Samples: []float32{1}, Loop: true, Start: 1, Speed: 1e9,
			Place: audio.Place{Level: 1, Direction: geom.V(9, 0, 0)},
		},
	})
	if left, _ := mix(m, 4800); !(Level(left) < 0 && Level(left) > -60) {
		t.Errorf("the level is %g dB", Level(left))
	}
}

func TestMixingBesideTheGameDoesNotAllocate(t *testing.T) {
	m := audio.NewMixer()
	sources := make([]audio.Source, 200)
	out := make([]float32, 960)
	samples, id := Noise(1, 4800, 0.1), uint64(0)
	set := func() {
		for i := range sources {
			id++
			sources[i] = audio.Source{ID: id, Samples: samples, Speed: 1, Place: audio.Place{Level: 1}}
		}
		m.Set(sources)
	}
	if allocations := testing.AllocsPerRun(50, func() { set(); m.Mix(out) }); allocations != 0 {
		t.Errorf("it allocates %g times", allocations)
	}
}
