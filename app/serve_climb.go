package app

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"tumbledown/app/internal/levels"
	"tumbledown/assets"
	"tumbledown/netplay"
	"tumbledown/sim/feature/climb"
)

// resultsTime is how long a server's players have for the results of a climb.
var resultsTime = 40 * time.Second

// climbs gives each room of a server a fresh climb, a while after one has ended.
type climbs struct {
	game   *assets.Game
	choice levels.Climb
	log    *slog.Logger
	ended  []atomic.Pointer[time.Time] // by room; nil while its climb goes on
}

// verified takes each tick of a room.
func (c *climbs) verified(room int, tick netplay.Tick) {
	if status, _ := climb.Status(tick.Frame); status.Result == climb.Open {
		c.ended[room].Store(nil)
	} else if c.ended[room].Load() == nil {
		c.ended[room].Store(new(time.Now()))
		c.log.Info("climb ended", "room", room+1, "seed", status.Seed, "crag", status.Crag, "result",
			status.Result.String())
	}
}

// renew goes on until the context ends. It goes by the clock, since an empty room has no ticks.
func (c *climbs) renew(ctx context.Context, server *netplay.Server) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(min(resultsTime, time.Second)):
		}
		for room := range c.ended {
			if ended := c.ended[room].Load(); ended == nil || time.Since(*ended) < resultsTime {
				continue
			}
			c.ended[room].Store(new(time.Now())) // So it waits as long before another try.
			if err := c.start(server, room); err != nil {
				c.log.Error("the next climb cannot start", "room", room+1, "cause", err)
			}
		}
	}
}

func (c *climbs) start(server *netplay.Server, room int) error {
	source, err := c.choice.Open(c.game, func(err error) { c.log.Warn("a crag is left out", "cause", err) })
	if err != nil {
		return err
	}
	level, err := netplay.Load(source)
	if err != nil {
		return err
	}
	return server.ChangeLevel(room, level)
}
