package app

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"tumbledown/netplay"
	"tumbledown/sim/bot"
	"tumbledown/sim/script"
	"tumbledown/sim/world"
)

// botClient is one of the bot command's players.
type botClient struct {
	options netplay.Options
	playFor time.Duration
	chat    string    // to send once it has joined
	seated  chan bool // is told once whether the room gave it a number
	// voice, unless it is nil, runs from the join until its context ends.
	voice func(context.Context, *netplay.Session) error

	line *botLine // if it got as far as playing
	err  error
}

type botLine struct {
	Player            int        `json:"player"`
	JoinMs            int64      `json:"join_ms"`
	JoinBytes         int64      `json:"join_bytes"`
	VerifiedTick      world.Tick `json:"verified_tick"`
	Rollbacks         int        `json:"rollbacks"`
	MaxRollback       int        `json:"max_rollback"`
	ChecksumsCompared int        `json:"checksums_compared"`
	Desyncs           int        `json:"desyncs"`
	StalledMs         int64      `json:"stalled_ms"`
	LongestStallMs    int64      `json:"longest_stall_ms"`
	Reconnects        int        `json:"reconnects"`
	BytesUp           int64      `json:"bytes_up"`
	BytesDown         int64      `json:"bytes_down"`
	Path              string     `json:"path"`
	HostChanges       int        `json:"host_changes"`
}

// run plays until its time is up or the game ends.
func (b *botClient) run(ctx context.Context, session *netplay.Session) {
	const beat = 10 * time.Millisecond
	defer close(b.seated)
	ticker := time.NewTicker(beat)
	defer ticker.Stop()

	ctx, stop := context.WithCancel(ctx)
	var talking sync.WaitGroup
	var status netplay.Status
	var joined time.Time
	for seated := false; ctx.Err() == nil && status.Phase != netplay.Ended &&
		(joined.IsZero() || time.Since(joined) < b.playFor); <-ticker.C {
		status = session.Status()
		if (status.Player >= 0 || status.Spectating) && !seated {
			seated = true
			b.seated <- true
		}
		if joined.IsZero() && (status.Hosting || session.Stats().JoinTime > 0) {
			joined = time.Now()
			if err := session.Chat(b.chat); err != nil && b.options.Spectate {
				b.options.Log.Warn("the line of chat was not sent", "why", err)
			} else if err != nil {
				b.err = err
				break
			}
			if b.voice != nil {
				talking.Go(func() { b.err = b.voice(ctx, session); stop() })
			}
		}
	}
	stop()
	talking.Wait()

	switch {
	case status.Err != nil && !errors.Is(status.Err, netplay.ErrQuit):
		b.err = status.Err
	case joined.IsZero():
		b.err = errors.New("stopped before joining")
	}
	if s := session.Stats(); !joined.IsZero() {
		b.line = &botLine{
			status.Player, s.JoinTime.Milliseconds(), s.JoinBytes, s.VerifiedTick,
			s.Rollbacks, s.MaxRollback, s.ChecksumsCompared, s.Desyncs,
			s.Stalled.Milliseconds(), s.LongestStall.Milliseconds(), s.Reconnects, s.BytesUp, s.BytesDown, "direct",
			s.HostChanges,
		}
		if s.Relayed {
			b.line.Path = "relay"
		}
	}
}

// pilot is a [netplay.Options.Pilot].
type pilot = func(f *world.Frame, player int, input *world.Input) error

func playAs(skill bot.Skill) pilot {
	var crowd *bot.Crowd
	var last world.Tick
	return func(f *world.Frame, player int, input *world.Input) error {
		if crowd == nil || f.Tick < last { // Its plans are for a game that has been started again.
			crowd = bot.NewCrowd(rand.Uint64(), skill)
		}
		last = f.Tick
		input.Players[player] = crowd.Input(f, player)
		return nil
	}
}

func follow(part *script.Part) pilot {
	return func(f *world.Frame, player int, input *world.Input) error {
		err := part.Fill(f, player, input)
		if err == nil && slices.ContainsFunc(input.Commands, func(c world.Command) bool {
			return c.Kind == world.Leave
		}) {
			return netplay.ErrQuit
		}
		return err
	}
}
