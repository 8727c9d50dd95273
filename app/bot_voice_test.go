//go:build cgo

package app

import (
	"bytes"
	"context"
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"tumbledown/assets/wav"
	"tumbledown/netplay"
	"tumbledown/tests/simtest"
	. "tumbledown/tests/soundtest" //nolint:revive // the vocabulary of these tests
)

// The speaker joins last, in the middle. The listeners stand to its left and right,
// 4 and 16 m away, behind a wall, and out of earshot.
const auditorium = `{"configs": {"navmesh": {"cell_size": 0.3}}, "entities": [
	{"name": "floor", "position": [0, -0.5, 4], "components": {"collider": {"size": [14, 1, 30]}}},
	{"name": "wall", "position": [0, 2, -2], "components": {"collider": {"size": [6, 4, 0.5]}}},
	{"name": "island", "position": [60, -0.5, 0], "components": {"collider": {"size": [4, 1, 4]}}},
	{"prefab": "spawn", "position": [-3, 0, 0]}, {"prefab": "spawn", "position": [3, 0, 0]},
	{"prefab": "spawn", "position": [0, 0, 4]}, {"prefab": "spawn", "position": [0, 0, 16]},
	{"prefab": "spawn", "position": [0, 0, -4]}, {"prefab": "spawn", "position": [60, 0, 0]}, {"prefab": "spawn"}]}`

func serveAuditorium(t *testing.T) (invite string) {
	t.Helper()
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	level, err := netplay.Load(simtest.Tumbledown().FromText("auditorium.json", []byte(auditorium)))
	if err != nil {
		t.Fatal(err)
	}
	server, err := netplay.Serve(level, netplay.ServerOptions{Listen: "127.0.0.1:0", Rooms: 1})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	return server.Rooms()[0].Invite.String()
}

// hearing is what a bot with --hear gave.
type hearing struct {
	botLine
	left, right []float32
}

// energy is in dB, and does not depend on how long the bot listened.
func energy(samples []float32) float64 {
	return Level(samples) + 10*math.Log10(float64(len(samples))/Rate)
}

// listen starts a bot, and waits until it has joined. Its result is there once ctx has ended.
func listen(ctx context.Context, t *testing.T, invite, script string, args ...string) (result func() hearing) {
	t.Helper()
	var stdout, stderr bytes.Buffer
	var running sync.WaitGroup
	file := filepath.Join(t.TempDir(), "heard.wav")
	args = append([]string{"bot", "--join", invite, "--hear", file, "--script", write(t, "script.jsonl", script)},
		args...)
	running.Go(func() { run(ctx, args, &stdout, &stderr) })
	t.Cleanup(running.Wait)
	Await(t, "a listener has joined", func() bool { _, err := os.Stat(file); return err == nil })
	return func() hearing {
		running.Wait()
		data, _ := os.ReadFile(file)
		data, whole := bytes.CutPrefix(data, wav.Header(48000, 2, uint32(len(data)-44)))
		if !whole {
			t.Fatalf("%v left no WAV file of 48 kHz and 16-bit stereo: %s", args, &stderr)
		}
		stereo := make([]float32, len(data)/2)
		for i := range stereo {
			stereo[i] = float32(int16(binary.LittleEndian.Uint16(data[2*i:]))) / 32768
		}
		left, right := Ears(stereo)
		return hearing{parse[botLine](t, stdout.String()), left, right}
	}
}

func TestSpeechCrossesARoomWithItsSideDistanceAndMuffling(t *testing.T) {
	said, file := Speech(t, Shout)
	invite := serveAuditorium(t)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	results := []func() hearing{
		listen(ctx, t, invite, ""), listen(ctx, t, invite, "", "--loss", "0.05", "--lag", "60ms", "--jitter", "10ms"),
		listen(ctx, t, invite, ""), listen(ctx, t, invite, ""),
		listen(ctx, t, invite, `{"tick": 1, "player": 0, "look": [180, 0]}`), listen(ctx, t, invite, ""),
	}
	speaker := parse[botLine](t,
		succeed(t, "bot", "--join", invite, "--say", file,
			"--seconds", "4.5", "--script", write(t, "still.jsonl", ""))[0])
	stop()
	var heard [6]hearing
	for i, result := range results {
		heard[i] = result()
		if heard[i].Player != i || heard[i].ChecksumsCompared == 0 || heard[i].Desyncs+speaker.Desyncs != 0 {
			t.Errorf("listener %d gave %+v, and the speaker %+v", i, heard[i].botLine, speaker)
		}
	}
	west := heard[0]
	east := heard[1]
	near := heard[2]
	far := heard[3]
	walled := heard[4]
	away := heard[5]

	// The limits are wide, since a busy machine makes voices stutter.
	// Package sound has the close ones, on a clock of its own.
	for _, c := range []struct {
		what           string
		got, low, high float64
	}{
		{"dB at 4 m, against what was said", energy(near.left) - energy(said), -6, 2},
		{"dB of colouring at 4 m", Colouring(said, near.left), 0, 8},
		{"dB on the right, from the right", energy(west.right) - energy(west.left), 6, 11},
		{"dB on the left, from the left", energy(east.left) - energy(east.right), 6, 11},
		{"dB on the left, from ahead", energy(near.left) - energy(near.right), -1, 1},
		{"dB at 5% loss", energy(east.left) - energy(west.right), -3, 3},
		{"dB at 16 m, against 4 m", energy(far.left) - energy(near.left), -9, -4},
		{"dB under 1.5 kHz behind a wall", Band(walled.left, 200, 1500) - Band(near.left, 200, 1500), -6, 0},
		{"dB over 3.5 kHz behind a wall", Band(walled.left, 3500, 6000) - Band(near.left, 3500, 6000), -60, -20},
		{"at most, out of earshot", float64(slices.Max(away.left)), 0, 0},
	} {
		t.Logf("%.1f %s", c.got, c.what)
		if !(c.got >= c.low && c.got <= c.high) {
			t.Errorf("want from %g to %g", c.low, c.high)
		}
	}
}

func TestSoundFilesThatCannotBeUsedAreRefusedByName(t *testing.T) {
	recording := string(wav.AppendSamples(wav.Header(wav.Rate, 1, 2), []float32{0.5}))
	invite := serveAuditorium(t)
	song := write(t, "song.wav", "ID3")
	old := write(t, "old.wav", recording)
	for want, args := range map[string][]string{
		"song.wav: this is not a WAV file": {invite, "--say", song, "--hear", old},
		"gone.wav: no such file":           {invite, "--say", "gone.wav"},
		"song.wav/x.wav: not a directory":  {invite, "--hear", filepath.Join(song, "x.wav")},
		"song.wav: ":                       {invite, "--hear", song},
		"old.wav: ":                        {invite, "--say", old, "--hear", old},
		"secret is wrong":                  {invite + "x", "--hear", old},
	} {
		o := tumbledown(t, append([]string{"bot", "--seconds", "5", "--join"}, args...)...)
		if o.status != 1 || !strings.Contains(o.stderr, want) {
			t.Errorf("%v gave %+v, want exit 1 and %q", args, o, want)
		}
	}
	if kept, _ := os.ReadFile(old); string(kept) != recording {
		t.Errorf("a bot that never joined left %q", kept)
	}
}
