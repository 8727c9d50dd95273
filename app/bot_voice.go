//go:build cgo

package app

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"os"
	"sync"
	"time"

	"tumbledown/app/internal/device"
	"tumbledown/app/internal/sound"
	"tumbledown/app/present"
	"tumbledown/assets/wav"
	"tumbledown/internal/safefile"
	"tumbledown/netplay"
	"tumbledown/sim/feature/player"
)

// botVoice is a player's sound, with a file for its microphone and another for its speakers.
type botVoice struct {
	*sound.Sound
	speech []float32 // or nil
	file   string    // to hear into, or empty
}

var waves = safefile.Kind{Name: "a WAV file", Is: safefile.HasAt(8, "WAVE")}

// giveVoices has every client say the one file, and the first write the other. Call release when they have run.
func giveVoices(clients []*botClient, presenters present.List, say, hear string) (release func(), err error) {
	var speech []float32
	if say != "" {
		if speech, err = wav.ReadFile(say); err != nil {
			return nil, err
		}
	}
	if hear != "" {
		if err := waves.Check(hear, say); err != nil {
			return nil, err
		}
	}
	var voices []*botVoice
	release = func() {
		for _, v := range voices {
			v.Close()
		}
	}
	settings := sound.Defaults()
	settings.Effects = 0
	settings.Threshold = -70 // A file may be quiet, and has no room's noise to keep out.
	settings.OpenMicrophone = true
	for i := 0; i < len(clients) && (say != "" || hear != ""); i, hear = i+1, "" {
		v := &botVoice{speech: speech, file: hear}
		if v.Sound, err = sound.New(settings, presenters); err != nil {
			release()
			return nil, err
		}
		voices = append(voices, v)
		clients[i].voice = v.run
		if hear != "" {
			clients[i].options.Hear = v.Hear
		}
	}
	return release, nil
}

// run speaks and listens in a game that has been joined, until ctx ends or the file fails.
func (v *botVoice) run(ctx context.Context, session *netplay.Session) error {
	var working sync.WaitGroup
	defer working.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	speak := sync.OnceFunc(func() { working.Go(func() { v.speak(ctx) }) })
	working.Go(func() {
		const beat = time.Second / 50
		var picture netplay.Picture
		for last := time.Now(); ctx.Err() == nil; time.Sleep(beat) {
			elapsed := time.Since(last)
			last = last.Add(elapsed)
			session.Show(&picture)
			if embodied := v.follow(&picture, session, elapsed); embodied && v.speech != nil {
				speak()
			}
		}
	})
	if v.file == "" {
		<-ctx.Done()
	} else if err := v.record(ctx); err != nil {
		return fmt.Errorf("--hear: %w", err)
	}
	return nil
}

// follow does for the sound what a window does at each drawn frame. It reports whether the bot can speak yet.
// A spectator listens from the head of the first player.
func (v *botVoice) follow(p *netplay.Picture, session *netplay.Session, elapsed time.Duration) bool {
	if p.Frame == nil {
		return false
	}
	m := sound.Moment{Elapsed: float32(elapsed.Seconds())}
	status := session.Status()
	for _, spectator := range status.Spectators {
		m.Spectators = append(m.Spectators, sound.Spectator(spectator))
	}
	head := p.Frame.Avatar(p.Player)
	if status.Spectating && len(status.Players) > 0 {
		head = p.Frame.Avatar(status.Players[0].Number)
		m.Ears = new(player.Gaze(p.Frame, head).Position)
	}
	controls := player.AllControls.Get(p.Frame, head)
	if v.speech != nil {
		m.Say = session.Say
	}
	if v.file != "" && controls != nil {
		m.Level = p.Level
		m.Frame = p.Frame
		m.Epoch = p.Epoch
		m.Player = p.Player
		m.Yaw, _ = controls.Angles()
	}
	v.Update(m)
	return controls != nil || status.Spectating
}

func (v *botVoice) speak(ctx context.Context) {
	unsaid := v.speech
	device.Pace(ctx, device.Microphone, func(samples []float32) {
		unsaid = unsaid[copy(samples, unsaid):]
		v.Capture(samples)
	})
}

// record fills in the file's length last. Until then it claims the most, as one in a pipe does,
// so a bot that is killed leaves it playable.
func (v *botVoice) record(ctx context.Context) (err error) {
	const most = 1<<32 - 64 // bytes, which last six hours
	file, err := os.Create(v.file)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var length int64
	out := bufio.NewWriter(file)
	_, _ = out.Write(wav.Header(wav.Rate, 2, most)) // The writer keeps its error.
	device.Pace(ctx, device.Speakers, func(samples []float32) {
		v.Play(samples)
		written, err := out.Write(wav.AppendSamples(out.AvailableBuffer(), samples))
		length += int64(written)
		if err != nil {
			stop()
		}
	})
	err = out.Flush()
	if info, _ := file.Stat(); err == nil && info != nil && info.Mode().IsRegular() {
		_, err = file.WriteAt(wav.Header(wav.Rate, 2, uint32(min(length, most))), 0)
	}
	return cmp.Or(err, file.Close())
}
