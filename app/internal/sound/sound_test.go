//go:build cgo

package sound

import (
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"tumbledown/app/feature"
	"tumbledown/app/present"
	"tumbledown/assets"
	"tumbledown/sim"
	"tumbledown/sim/bot"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	. "tumbledown/tests/soundtest" //nolint:revive // the vocabulary of these tests
)

// brawl has four bots play three seconds of the dungeon, and returns every tick's checksum.
// It lends out the very frame that it steps.
func brawl(t *testing.T, level *assets.Level, each func(m Moment)) (checksums []uint64) {
	t.Helper()
	f, err := sim.Load(level.File, level, 4)
	if err != nil {
		t.Fatal(err)
	}
	v := present.NewView(feature.Presenters)
	for crowd := bot.NewCrowd(7, bot.Wander); f.Tick < 180; {
		var input world.Input
		crowd.Fill(f, &input)
		f.Step(&input)
		v.Update(present.Context{Previous: f, Frame: f, Events: f.Events(), Elapsed: world.Dt})
		each(Moment{Level: level, Frame: f, Asked: v.Output(), Elapsed: world.Dt})
		checksums = append(checksums, f.Checksum())
	}
	return checksums
}

func TestChecksumsAreTheSameWithVoiceOnOffAndFailing(t *testing.T) {
	const perTick = Rate / 60
	level, err := simtest.Tumbledown().Open("dungeon")
	if err != nil {
		t.Fatal(err)
	}
	off := brawl(t, level, func(Moment) {})

	s := newSound(t, Defaults())
	out := make([]float32, 2*perTick)
	widest := float32(0)
	s.Settings.OpenMicrophone = true
	speech, _ := Speech(t, Shout+", "+Shout)
	var sent atomic.Int32
	on := brawl(t, level, func(m Moment) {
		m.Say = func(packet []byte) {
			for friend := range 3 {
				s.Hear(1+friend, packet)
			}
			sent.Add(1)
		}
		s.Update(m)
		s.Capture(speech[int(m.Frame.Tick)*perTick:][:perTick])
		if m.Frame.Tick%20 == 0 {
			Await(t, "it has been sent", func() bool { return int(sent.Load()) > int(m.Frame.Tick)/2 })
		}
		s.Play(out)
		widest = max(widest, s.Voices()[3].Mouth)
	})

	Isolate(t)
	s, messages := onDevices(t, "", "")
	random := rand.NewChaCha8([32]byte{})
	failing := brawl(t, level, func(m Moment) {
		garbage := make([]byte, m.Frame.Tick)
		_, _ = random.Read(garbage)
		s.Hear(int(m.Frame.Tick)%20-2, garbage)
		m.Say = func([]byte) {}
		Await(t, "both devices have failed", func() bool {
			s.Update(m)
			return strings.Count(messages.String(), "\n") == 2
		})
	})
	if !slices.Equal(on, off) || !slices.Equal(failing, off) || widest < 0.5 {
		t.Errorf("the last are %x on, %x off and %x failing; a friend's mouth opened to %.1f",
			on[179], off[179], failing[179], widest)
	}
}
