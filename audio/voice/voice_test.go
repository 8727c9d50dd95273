//go:build cgo

package voice_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"tumbledown/audio"
	"tumbledown/audio/voice"
	"tumbledown/sim/geom"
	. "tumbledown/tests/soundtest" //nolint:revive // the vocabulary of these tests
)

const period, frame = Rate / 100, Rate / 50

var (
	activated = voice.Gate{Live: true, Threshold: -45}
	held      = voice.Gate{Live: true, Held: true}
)

func silence(seconds float64) []float32 { return make([]float32, int(seconds*Rate)) }

// speak returns the packet that was sent in each period, or nil. Played may be nil.
func speak(tb testing.TB, microphone, played []float32, gate func(seconds float64) voice.Gate) (packets [][]byte) {
	tb.Helper()
	s, err := voice.NewSender()
	if err != nil {
		tb.Fatal(err)
	}
	defer s.Close()
	for at := 0; at+period <= len(microphone); at += period {
		if played != nil {
			s.Played(played[2*at:][:2*period])
		}
		s.SetGate(gate(float64(at) / Rate))
		s.Captured(microphone[at:][:period])
		packets = append(packets, nil)
		s.Flush(func(packet []byte) { packets[len(packets)-1] = bytes.Clone(packet) })
	}
	return packets
}

func always(gate voice.Gate) func(float64) voice.Gate {
	return func(float64) voice.Gate { return gate }
}

func newReceiver(tb testing.TB) *voice.Receiver {
	tb.Helper()
	r, err := voice.NewReceiver()
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

// hear plays packets that arrive at the end of the period in which they were sent.
func hear(tb testing.TB, packets [][]byte) []float32 {
	tb.Helper()
	r, heard := newReceiver(tb), make([]float32, len(packets)*period)
	for i, packet := range packets {
		r.Read(heard[i*period:][:period])
		r.Put(packet)
	}
	return heard
}

func count(packets [][]byte) (sent, size int) {
	for _, packet := range packets {
		sent, size = sent+min(len(packet), 1), size+len(packet)
	}
	return sent, size
}

func TestSpeechArrivesWholeSoonAndSmall(t *testing.T) {
	speech, _ := Speech(t, Shout)
	said := slices.Concat(silence(0.5), speech, silence(1))
	packets := speak(t, said, nil, always(activated))
	heard := hear(t, packets)
	delay, alike := Lag(Envelope(said), Envelope(heard), 0, 300)
	sent, size := count(packets)
	t.Logf("%d ms late, %.2f alike, %.1f dB; %d bytes a second", delay, alike, Level(heard)-Level(said), 50*size/sent)
	if delay > 65 || alike < 0.9 || Level(heard) < Level(said)-4 || 50*size/sent > 2700 {
		t.Error("want 65 ms, 0.9, −4 dB and 2700 bytes at worst")
	}
	if duller := Band(said, 6500, 7500) - Band(heard, 6500, 7500); duller > 8 {
		t.Errorf("a speaker's first hisses lose %.0f dB", duller)
	}
	if quiet, _ := count(slices.Concat(packets[:50], packets[len(packets)-50:])); quiet > 0 {
		t.Errorf("%d packets are sent in silence", quiet)
	}
}

// dropouts counts the frames of speech that lose 10 dB or more, and the longest run of them.
func dropouts(whole, lossy []float32) (all, longest, spoken int) {
	run := 0
	for at := 0; at+frame <= len(whole); at += frame {
		level := Level(whole[at:][:frame])
		if level >= -35 {
			spoken++
		}
		if level < -35 || Level(lossy[at:][:frame]) > level-10 {
			run = 0
			continue
		}
		all++
		run++
		longest = max(longest, run)
	}
	return all, longest, spoken
}

func TestFivePercentLossLeavesNoDropout(t *testing.T) {
	speech, _ := Speech(t, Shout+". Grab the key and throw it over the bridge before the monster wakes up")
	packets := speak(t, slices.Concat(speech, silence(0.5)), nil, always(held))
	whole := hear(t, packets)
	var all, longest, spoken, lost int
	for seed := range uint64(10) {
		random, lossy := rand.New(rand.NewPCG(seed, 5)), slices.Clone(packets)
		for i := range lossy {
			if lossy[i] != nil && random.Float64() < 0.05 {
				lossy[i] = nil
				lost++
			}
		}
		a, l, s := dropouts(whole, hear(t, lossy))
		all += a
		longest = max(longest, l)
		spoken += s
	}
	t.Logf("%d packets lost; %d of %d spoken frames are 10 dB down, at most %d in a row", lost, all, spoken, longest)
	if all*200 > spoken || longest > 2 {
		t.Error("want one in 200, and 2 in a row, at worst")
	}
}

func TestMutedSendsNothingAndPushToTalkOnlyWhileHeld(t *testing.T) {
	speech, _ := Speech(t, Shout)
	packets := speak(t, speech, nil, func(seconds float64) voice.Gate {
		switch {
		case seconds < 0.5:
			return held
		case seconds < 1:
			return voice.Gate{Held: true, Threshold: -45}
		}
		return voice.Gate{Live: true, Held: seconds >= 1.5 && seconds < 1.8}
	})
	for _, span := range []struct{ from, to, want int }{
		{0, 50, 25}, {50, 150, 0}, {150, 180, 15}, {190, len(packets), 0},
	} {
		if sent, _ := count(packets[span.from:span.to]); sent != span.want {
			t.Errorf("from %d0 to %d0 ms, %d packets are sent, want %d", span.from, span.to, sent, span.want)
		}
	}
}

func TestAFanIsSuppressedAndDoesNotOpenTheGate(t *testing.T) {
	fan := Noise(3, 4*Rate, 0.02)
	quieter := Level(fan) - Level(hear(t, speak(t, fan, nil, always(held)))[3*Rate:])
	if sent, _ := count(speak(t, fan, nil, always(activated))[200:]); sent > 0 || quieter < 15 || Level(fan) < -40 {
		t.Errorf("%d packets are sent of a fan at %.0f dB, which is made %.0f dB quieter", sent, Level(fan), quieter)
	}
}

func TestTheLoudspeakersEchoIsCancelledAndOwnSpeechIsNot(t *testing.T) {
	friend, _ := Speech(t, "Grab the key and throw it over the bridge before the monster wakes up")
	own, _ := Speech(t, Shout)
	friend = slices.Concat(friend, friend, friend)
	played, microphone := make([]float32, 2*len(friend)), make([]float32, len(friend))
	for i, sample := range friend {
		played[2*i] = 0.8 * sample
		played[2*i+1] = 0.3 * sample
		for _, wall := range []int{2900, 3350, 4700} { // from 60 ms, as devices have buffers
			if i+wall < len(microphone) {
				microphone[i+wall] += sample * 900 / float32(wall)
			}
		}
	}
	alone, both := len(friend)-len(own)-2*Rate, len(friend)-len(own)
	for i, sample := range own {
		microphone[both+i] += sample
	}
	heard := hear(t, speak(t, microphone, played, always(held)))
	cancelled := Level(microphone[alone:both]) - Level(heard[alone:both])
	_, alike := Lag(Envelope(own), Envelope(heard[both:]), 0, 100)
	t.Logf("the echo is cut by %.0f dB; own speech over it is %.2f alike", cancelled, alike)
	if cancelled < 25 || alike < 0.85 {
		t.Error("want 25 dB and 0.85")
	}
}

func TestBadPacketsAreDropped(t *testing.T) {
	speech, _ := Speech(t, Shout)
	packets := speak(t, speech, nil, always(held))
	mixed := slices.Clone(packets)
	for i := 2; i < len(mixed); i += 2 { // A good packet comes in every odd period.
		good := packets[i-1]
		mixed[i] = [][]byte{{}, good[:2], slices.Concat(good, make([]byte, 200)),
			{0x55, 0x55, 0xff, 0xff}, {0x55, 0x55, good[2] | 3, 9}}[i/2%5]
	}
	if !slices.Equal(hear(t, mixed), hear(t, packets)) {
		t.Error("bad packets changed what is heard")
	}

	// What looks right and is not makes noise at worst, and good speech is heard after it.
	random := rand.New(rand.NewPCG(1, 1))
	garbage := make([][]byte, 400)
	for i := range garbage {
		garbage[i] = []byte{byte(random.Uint32()) & 0x81, byte(random.Uint32()), packets[1][2]}
		for range random.IntN(100) {
			garbage[i] = append(garbage[i], byte(random.Uint32()))
		}
	}
	heard := hear(t, slices.Concat(garbage, make([][]byte, 300), packets))
	if _, alike := Lag(Envelope(speech), Envelope(heard[700*period:]), 0, 100); !(alike > 0.9) ||
		!geom.Finite(float32(Level(heard))) {
		t.Errorf("after garbage, speech is %.2f alike", alike)
	}
}

// crowd returns what mixes the next period of 15 voices at 5% loss and 64 sounds, all on the move.
func crowd(tb testing.TB) (mixPeriod func()) {
	tb.Helper()
	speech, _ := Speech(tb, Shout)
	packets := slices.DeleteFunc(speak(tb, speech, nil, always(held)), func(p []byte) bool { return p == nil })
	m := audio.NewMixer()
	sources := make([]audio.Source, 15+64)
	out := make([]float32, 2*period)
	var receivers []*voice.Receiver
	for i := range sources {
		sources[i] = (audio.Source{ID: uint64(i + 1), Samples: speech, Loop: true, Start: float32(i) / 80, Speed: 1.05})
		if i < 15 {
			receivers = append(receivers, newReceiver(tb))
			sources[i].Stream = receivers[i]
		}
	}
	periods := 0
	return func() {
		for i, r := range receivers {
			if number := periods / 2; periods%2 == 0 && (number+i)%20 != 0 {
				packet := packets[(number+7*i)%len(packets)]
				packet[0] = byte(number>>8) & 0x7f
				packet[1] = byte(number)
				r.Put(packet)
			}
		}
		for i := range sources {
			sin, cos := geom.SinCos(float32(i+periods%628) / 100)
			sources[i].Place = audio.Place{
				Direction: geom.V(sin, 0, cos), Level: 0.2, Cutoff: 5000 + 3000*sin, Reverb: 0.3,
			}
		}
		m.Set(sources)
		m.Mix(out)
		periods++
	}
}

func TestACrowdIsMixedWithoutAllocating(t *testing.T) {
	mixPeriod := crowd(t)
	if allocations := testing.AllocsPerRun(10, func() {
		for range 40 { // in which every voice loses a packet
			mixPeriod()
		}
	}); allocations != 0 {
		t.Errorf("it allocates %g times", allocations)
	}
}

// A period is 10 ms, so 100 µs an operation is 1% of a core.
func BenchmarkCrowd(b *testing.B) {
	for mixPeriod := crowd(b); b.Loop(); {
		mixPeriod()
	}
}

func BenchmarkSender(b *testing.B) {
	speech, _ := Speech(b, Shout)
	s, err := voice.NewSender()
	if err != nil {
		b.Fatal(err)
	}
	defer s.Close()
	s.SetGate(held)
	played := Noise(1, 2*period, 0.1)
	for at := 0; b.Loop(); at = (at + period) % (len(speech) - period) {
		s.Played(played)
		s.Captured(speech[at:][:period])
		s.Flush(func([]byte) {})
	}
}
