//go:build cgo

package sound

import (
	"math"
	"slices"
	"testing"
	"testing/synctest"

	"tumbledown/app/feature"
	"tumbledown/app/present"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	. "tumbledown/tests/soundtest" //nolint:revive // the vocabulary of these tests
)

// talk is player 1 speaking to player 0, who stands at the origin and faces −Z.
type talk struct {
	game              *simtest.Game
	speaker, listener Settings
	yaw               float32
	offline, keyDown  bool
	asked             present.Output // of the listener
	names, ids        [world.MaxPlayers]string

	said, left, right []float32
	packets           int
	voice             Voice      // as the listener has it at the end
	widest            [2]float32 // the speaker's mouth, as each of the two has it
}

func newTalk(g *simtest.Game, speaker geom.Vec3) *talk {
	quiet := Defaults()
	quiet.Effects = 0
	quiet.OpenMicrophone = true
	return &talk{game: g.Player(0, simtest.At(0, 0)).Player(1, speaker), speaker: quiet, listener: quiet}
}

func yard(t *testing.T) *simtest.Game {
	t.Helper()
	return simtest.Void(t).Box("floor", geom.Up(-0.5), geom.V(24, 1, 24))
}

func newSound(t *testing.T, settings Settings) *Sound {
	t.Helper()
	s, err := New(settings, feature.Presenters)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

// run plays the talk in periods of 10 ms, as devices do, over a network with no delay.
func (k *talk) run(t *testing.T) *talk {
	t.Helper()
	const period = Rate / 100
	speech, _ := Speech(t, "Six sticks, stop")
	k.said = slices.Concat(make([]float32, Rate/2), speech)
	k.packets = 0
	k.widest = [2]float32{}
	f := k.game.Frame()
	level := k.game.Assets()
	out := make([]float32, 2*len(k.said))
	before := f.Checksum()
	synctest.Test(t, func(t *testing.T) {
		speaker, listener := newSound(t, k.speaker), newSound(t, k.listener)
		say := func(packet []byte) { k.packets++; listener.Hear(1, packet) }
		if k.offline {
			say = nil
		}
		for at := 0; at+period <= len(k.said); at += period {
			speaker.TestMicrophone()
			speaker.Update(Moment{Level: level, Frame: f, Elapsed: 0.01, Player: 1, Say: say, Talk: k.keyDown})
			listener.Update(Moment{
				Level: level, Frame: f, Elapsed: 0.01, Yaw: k.yaw, Names: k.names, IDs: k.ids, Asked: k.asked,
			})
			listener.Play(out[2*at:][:2*period])
			speaker.Capture(k.said[at:][:period])
			synctest.Wait()
			k.widest[0] = max(k.widest[0], listener.Voices()[1].Mouth)
			k.widest[1] = max(k.widest[1], speaker.Voices()[1].Mouth)
		}
		k.voice = listener.Voices()[1]
	})
	if f.Checksum() != before {
		t.Error("talking changed the frame")
	}
	k.left, k.right = Ears(out)
	return k
}

func (k *talk) level() float64 { return Level(slices.Concat(k.left, k.right)) }

func TestAVoiceComesFromItsSpeakersSideSoonAndMovesTheMouth(t *testing.T) {
	k := newTalk(yard(t), simtest.At(3, 0)).run(t)
	earlier, _ := Lag(k.right, k.left, -40, 40)
	delay, alike := Lag(Envelope(k.said), Envelope(k.right), 0, 300)
	t.Logf("the near ear is %.1f dB louder and %d samples earlier; mouth to ear is %d ms",
		Level(k.right)-Level(k.left), earlier, delay)
	if Level(k.right) < Level(k.left)+6 || earlier < 28 || delay > 70 ||
		alike < 0.9 || min(k.widest[0], k.widest[1]) < 0.6 {
		t.Errorf("it is %.2f like what was said, and the mouth opens to %v", alike, k.widest)
	}
	k.yaw = 180
	if Level(k.run(t).left) < Level(k.right)+6 {
		t.Errorf("turned about, the ears have %.1f and %.1f dB", Level(k.left), Level(k.right))
	}
	k.yaw = -90
	ahead := Brightness(k.run(t).left)
	k.yaw = 90
	if Brightness(k.run(t).left) > ahead-6 {
		t.Errorf("behind it is only %.1f dB duller", ahead-Brightness(k.left))
	}
}

func TestAFallenPlayerSpeaksFromTheRagdollsHead(t *testing.T) {
	k := newTalk(yard(t).Config("attack", `"push_speed": 6`), simtest.At(0, -1.2))
	k.game.Kick(0)
	k.game.Wait(1.5)
	k.game.WantDown("player1")
	k.game.WantVec("the voice", k.run(t).voice.Trace.To, k.game.Center("player1/head"), 1e-4)
	k.game.Want(k.level() > -35 && k.widest[0] > 0.6, "it is heard at %.0f dB", k.level())
}

func TestAShoutFromOverTheEdgeFadesAndIsNotStifled(t *testing.T) {
	k := newTalk(yard(t), simtest.At(0, -10))
	k.game.WalkTo(1, simtest.At(0, -11.5), 3)
	k.game.Move(1, 0, 1)
	var levels []float64
	for _, depth := range []float32{-1, -7, -17} {
		k.game.Until("the speaker has fallen", 3, func() bool { return k.game.Center("player1").Y < depth })
		levels = append(levels, k.run(t).level())
		k.game.Want(k.voice.Place.Cutoff > 1900, "at %g m it is cut off at %.0f Hz", depth, k.voice.Place.Cutoff)
	}
	k.game.Want(k.voice.Trace.Blocked && levels[0] > levels[1]+0.5 && levels[1] > levels[2]+0.5 &&
		levels[2] > levels[0]-9, "the levels are %.1f dB", levels)
}

func TestAVoiceFadesAndDullsWithDistance(t *testing.T) {
	at := func(distance float32) *talk {
		return newTalk(simtest.Arena(t).CoarseNavmesh(), simtest.At(0, -distance)).run(t)
	}
	near := at(1.5)
	edge := at(4)
	half := at(16)
	far := at(30)
	gone := at(41)
	t.Logf("against 4 m: %.1f dB at 16 m and %.1f at 30, which are %.1f and %.1f dB duller",
		half.level()-edge.level(), far.level()-edge.level(), Brightness(edge.left)-Brightness(half.left),
		Brightness(edge.left)-Brightness(far.left))
	if math.Abs(near.level()-edge.level()) > 0.1 || math.Abs(half.level()-edge.level()+6) > 0.5 ||
		far.level() > half.level()-2 || gone.level() > -100 ||
		Brightness(half.left) > Brightness(edge.left)-0.5 || Brightness(far.left) > Brightness(edge.left)-4 {
		t.Errorf("at 1.5 m it has %.1f dB, and at 41 m %.0f", near.level(), gone.level())
	}
}

func TestWallsMuffleAVoiceByTheCornersAroundThem(t *testing.T) {
	wall := func(g *simtest.Game, name string, x, z, width float32) *simtest.Game {
		return g.Box(name, geom.V(x, 2, z), geom.V(width, 4, 0.8))
	}
	speaker := simtest.At(0, -9)
	open := newTalk(yard(t).Prop("crate", geom.V(0, 1.2, -4)), speaker).run(t)
	one := newTalk(wall(yard(t), "wall", 0, -4, 8), speaker).run(t)
	two := newTalk(wall(wall(yard(t), "a", -4, -3, 16), "b", 4, -6, 16), speaker).run(t)
	sealed := newTalk(wall(yard(t), "wall", 0, -4, 30), speaker).run(t)
	if open.voice.Trace.Blocked || one.voice.Trace.Corners != 1 || two.voice.Trace.Corners != 2 ||
		two.voice.Trace.Sealed || !sealed.voice.Trace.Sealed {
		t.Errorf("the traces are\n%+v\n%+v\n%+v\n%+v",
			open.voice.Trace, one.voice.Trace, two.voice.Trace, sealed.voice.Trace)
	}
	loss := func(k *talk, low, high float64) float64 { return Band(open.left, low, high) - Band(k.left, low, high) }
	t.Logf("one wall takes %.1f dB under 1.5 kHz, %.1f at 2 kHz and %.1f over 3.5 kHz",
		loss(one, 200, 1500), loss(one, 1900, 2100), loss(one, 3500, 6000))
	if loss(one, 200, 1500) > 3.5 || math.Abs(loss(one, 1900, 2100)-6) > 1.5 || loss(one, 3500, 6000) < 20 {
		t.Error("want it cut off above 2 kHz")
	}
	if loss(two, 1500, 2000) < loss(one, 1500, 2000)+6 || loss(sealed, 800, 1200) < loss(two, 800, 1200)+6 ||
		sealed.level() > two.level() || sealed.level() < open.level()-18 {
		t.Errorf("the levels are %.1f, %.1f, %.1f and %.1f dB", open.level(), one.level(), two.level(), sealed.level())
	}

	one.game.Set("config.voice_occlusion.wall_cutoff", "20000")
	one.run(t)
	if loss(one, 3500, 6000) > 4 {
		t.Errorf("tuned open, the wall still takes %.1f dB", loss(one, 3500, 6000))
	}
}

func TestNothingIsSentWhenMutedOfflineOrWithTheKeyUp(t *testing.T) {
	for name, c := range map[string]struct {
		change func(k *talk)
		sends  bool
	}{
		"muted": {func(k *talk) { k.speaker.Muted = true }, false},
		"not chosen": {func(k *talk) {
			k.speaker.OpenMicrophone = false
			k.keyDown = true
		}, false},
		"muted, key down": {func(k *talk) {
			k.speaker.Muted = true
			k.speaker.PushToTalk = true
			k.keyDown = true
		}, false},
		"key up": {func(k *talk) { k.speaker.PushToTalk = true }, false},
		"key down": {func(k *talk) {
			k.speaker.PushToTalk = true
			k.keyDown = true
		}, true},
		"testing, offline":    {func(k *talk) { k.offline = true }, false},
		"under the threshold": {func(k *talk) { k.speaker.Threshold = -5 }, false},
	} {
		k := newTalk(yard(t), simtest.At(2, 0))
		c.change(k)
		if k.run(t).packets > 0 != c.sends || max(k.widest[0], k.widest[1]) > 0 != c.sends {
			t.Errorf("%s: %d packets are sent, and the mouth opens to %v", name, k.packets, k.widest)
		}
	}
}

func TestEachFriendHasAVolumeAndAMuteUnderAnyName(t *testing.T) {
	k := newTalk(yard(t), simtest.At(2, 0))
	k.listener.Friends = map[string]Friend{"Bo": {Volume: 0.5}, "Dee": {Volume: 2}}
	k.listener.SetFriend("rude", Friend{Volume: 1, Muted: true})
	heard := func(id, name string) float64 {
		k.ids[1] = id
		k.names[1] = name
		return k.run(t).level()
	}
	half := heard("b2", "Bo")
	renamed := heard("b2", "Cy")
	namesake := heard("other", "Bo")
	muted := heard("rude", "Dee")
	if namesake < -30 || math.Abs(namesake-half-6) > 0.1 || math.Abs(renamed-half) > 0.1 || muted > -150 {
		t.Errorf("the levels are %.1f, %.1f, %.1f and %.1f dB", half, renamed, namesake, muted)
	}
}

func TestMusicHasItsOwnVolumeAndMakesWayForSpeech(t *testing.T) {
	k := newTalk(yard(t), simtest.At(2, 0))
	k.asked.Music.Mood = present.Busy
	k.listener.Voices = 1e-4 // so that only the music is measured
	heard := func() float64 { return Level(k.run(t).left[Rate:]) }
	ducked := heard()
	k.offline = true
	whole := heard()
	k.listener.Music = 0.5
	half := heard()
	t.Logf("music is at %.1f dB, and under speech at %.1f", whole, ducked)
	if whole < -40 || whole-ducked < 7 || math.Abs(whole-half-6) > 0.1 {
		t.Errorf("music is at %.1f dB, under speech at %.1f, and at half volume at %.1f", whole, ducked, half)
	}
}
