package record

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"tumbledown/netplay"
	"tumbledown/sim"
	"tumbledown/sim/replay"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

// recordedGame is a game that is being recorded.
type recordedGame struct {
	*Recorder
	t     *testing.T
	frame *world.Frame
}

func recordTicks(t *testing.T, recording Options, ticks int) recordedGame {
	t.Helper()
	level := simtest.Tumbledown().FromText("empty.json", []byte(`{}`))
	f, err := sim.Load(level.File, level, 0)
	testenv.Must(t, err)
	recorder, err := recording.Start()
	testenv.Must(t, err)
	segment := &replay.Segment{Level: level.File, Files: level.Files()}
	testenv.Must(t, recorder.Add(netplay.Tick{Frame: f, Level: level, Segment: segment}))
	g := recordedGame{recorder, t, f}
	g.run(ticks)
	return g
}

func (g recordedGame) run(ticks int) {
	g.t.Helper()
	for range ticks {
		var input world.Input
		g.frame.Step(&input)
		testenv.Must(g.t, g.Add(netplay.Tick{Frame: g.frame, Input: &input}))
	}
}

// wantLengths checks the last tick of every file in a replay's folder: first its own, and then the others in order.
func wantLengths(t *testing.T, name string, want ...world.Tick) {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(filepath.Dir(name), "*"))
	var got []world.Tick
	for _, file := range slices.Concat([]string{name}, slices.DeleteFunc(files, func(f string) bool {
		return f == name
	})) {
		playback, err := OpenPlayback(simtest.Tumbledown(), file, io.Discard)
		testenv.Must(t, err)
		for playback.Step() == nil {
			continue
		}
		got = append(got, playback.Frame().Tick)
		playback.Close()
	}
	slices.Sort(got[1:])
	if !slices.Equal(got, want) {
		t.Errorf("the replays end at %v, want %v", got, want)
	}
}

func TestAServerThatStartsAgainKeepsEveryRecording(t *testing.T) {
	recording := Options{File: filepath.Join(t.TempDir(), "a.replay"), KeepOld: true}
	testenv.Must(t, recordTicks(t, recording, 10).Close())
	killed := recordTicks(t, recording, 30)
	testenv.Must(t, killed.file.Close())
	testenv.Must(t, recordTicks(t, recording, 5).Close())
	wantLengths(t, recording.File, 5, 10, 30)
}

func TestWhatACrashLeftOfARecordingIsKept(t *testing.T) {
	recording := Options{File: filepath.Join(t.TempDir(), "a.replay")}
	testenv.Must(t, recordTicks(t, recording, 10).Close())
	killed := recordTicks(t, recording, 30)
	testenv.Must(t, killed.file.Close())
	wantLengths(t, recording.File, 10, 30)
	testenv.Must(t, recordTicks(t, recording, 5).Close())
	wantLengths(t, recording.File, 5, 30)
}

func TestARecordingWithNoTickReplacesNothing(t *testing.T) {
	for _, keepOld := range []bool{false, true} {
		recording := Options{File: filepath.Join(t.TempDir(), "a.replay"), KeepOld: keepOld}
		testenv.Must(t, recordTicks(t, recording, 10).Close())
		recorder, err := recording.Start()
		testenv.Must(t, err)
		testenv.Must(t, recorder.Close())
		wantLengths(t, recording.File, 10)
	}
}

func TestAGameOutlivesItsRecording(t *testing.T) {
	told := 0
	recording := Options{File: filepath.Join(t.TempDir(), "a.replay"), Failed: func(error) { told++ }}
	testenv.Must(t, recordTicks(t, recording, 10).Close())
	g := recordTicks(t, recording, 30)
	readOnly, err := os.Open(g.file.Name())
	testenv.Must(t, err)
	testenv.Must(t, g.file.Close())
	g.file = readOnly
	g.run(100)
	if err := g.Close(); err == nil || told != 1 {
		t.Errorf("it told of the failure %d times, and ended with %v", told, err)
	}
	wantLengths(t, recording.File, 10, 30)
}
