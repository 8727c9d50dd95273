package client

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"tumbledown/netplay/internal/play"
	"tumbledown/netplay/internal/wire"
	"tumbledown/sim/diff"
	"tumbledown/sim/inspect"
	"tumbledown/sim/snapshot"
	"tumbledown/sim/world"
)

// packedSnapshot is the latest that came. It waits for its level to load, and for the tick that follows it.
type packedSnapshot struct {
	wire.Snapshot
	packed []byte
}

func (c *Client) restore() {
	s, f, d := c.snapshot, c.feed, c.download
	if c.ended || s.packed == nil || f == nil || d.level == nil || s.Epoch != f.epoch || s.Tick >= f.newest() {
		return
	}
	c.snapshot = packedSnapshot{}
	c.work(d, func() func() {
		frame, err := d.level.UnpackSnapshot(s.packed)
		return func() {
			switch {
			case c.feed != f:
			case err != nil:
				c.refuseLevel(err)
			case frame.Tick != s.Tick || s.Tick < f.first:
				c.refuseLevel(errors.New("the snapshot is of the wrong tick"))
			default:
				c.adopt(frame)
			}
		}
	})
}

// adopt makes a snapshot's frame the verified one.
func (c *Client) adopt(frame *world.Frame) {
	if g := c.game; c.playing() {
		if g.suspect != nil {
			c.explainDesync(frame)
		}
		g.verified = frame
		g.suspect = nil
		g.stale = true
	} else {
		c.game = newGame(c.download.level, c.feed, frame, c.player, c.scene)
		c.hands.LetGo()
		c.send(&wire.Started{Epoch: c.feed.epoch})
		c.due = c.now
		if c.advancedAt.IsZero() {
			c.advancedAt, c.stats.JoinTime = c.now, c.now.Sub(c.began)
		}
	}
	if level := c.game.level; c.hooks.Verified != nil {
		segment := level.Segment()
		segment.Snapshot = snapshot.Append(nil, frame)
		segment.SameLevel = c.recorded == level
		c.recorded = level
		c.tell(play.Tick{Frame: frame, Segment: segment, Level: level.Assets, Start: level.Start()})
	}
	if c.game.feed.clock.next == 0 { // Whoever looks at the scene next must find the avatar in it.
		c.beat()
	}
}

func (c *Client) tell(tick play.Tick) {
	if c.hooks.Verified == nil || c.ended {
		return
	}
	if err := c.hooks.Verified(tick); err != nil {
		c.Fail(err)
	}
}

// compare checks the verified frame against the room's checksum.
// If they differ the game goes on, until a snapshot mends it.
func (c *Client) compare(checksum uint64) {
	g := c.game
	if g.suspect != nil {
		return
	}
	c.stats.ChecksumsCompared++
	if g.verified.Checksum() == checksum {
		g.agreed = g.verified.Tick
		return
	}
	c.stats.Desyncs++
	g.suspect = g.verified.Clone()
	c.send(&wire.Resync{Epoch: g.feed.epoch, Tick: g.suspect.Tick})
}

// explainDesync compares the frame that differed with the room's.
// That is of the same tick, or if it had gone, a later one.
func (c *Client) explainDesync(theirs *world.Frame) {
	g, ours := c.game, c.game.suspect
	for ours.Tick < theirs.Tick {
		ours.Step(&g.feed.at(ours.Tick + 1).input)
	}
	difference, _ := diff.First(ours, theirs)
	report := fmt.Sprintf("Tumbledown desync report\n\nlevel: %q\nbuild: %s\nlast agreed tick: %d\ntick: %d\nentity: %q\nfield: %s\n",
		g.level.Assets.Name, describe(g.level.Build), g.agreed, difference.Tick, difference.Entity, difference.Field)
	report += "\nhere:\n" + describeEntity(ours, difference.Entity) + "\non the host:\n" +
		describeEntity(theirs, difference.Entity)

	c.report = "This game fell out of step with the host's, and was put right: " + difference.Error() + "."
	c.hooks.Log.Warn("desync", "tick", difference.Tick, "entity", difference.Entity, "field", difference.Field)
	const mostReports = 20 // A fault that never ends must not fill the disk.
	if c.options.Reports == "" || c.stats.Desyncs > mostReports {
		return
	}
	name := filepath.Join(c.options.Reports,
		fmt.Sprintf("desync-%s-player%d-tick%d.txt", c.now.UTC().Format("20060102-150405"), c.player, difference.Tick))
	err := os.MkdirAll(c.options.Reports, 0o700)
	if err == nil {
		err = os.WriteFile(name, []byte(report), 0o666)
	}
	if err != nil {
		c.report += " Its report cannot be saved: " + err.Error()
	} else {
		c.report = c.report + " Its report is " + name
		c.reportFile = name
	}
}

func describeEntity(f *world.Frame, name string) string {
	e := f.Find(name)
	if e == 0 {
		return "  no such entity\n"
	}
	components, _ := inspect.Components(f, e).MarshalJSON() // It cannot fail.
	return fmt.Sprintf("  pose: %v\n  velocity: %v\n  components: %s\n",
		f.Pose(e), f.Physics.Velocity(f.Body(e)), components)
}
