package client

import (
	"fmt"
	"os"
	"path/filepath"

	"tumbledown/netplay/internal/wire"
	"tumbledown/sim/diff"
	"tumbledown/sim/inspect"
	"tumbledown/sim/world"
)

const reportFormat = `Tumbledown desync report

level: %q
build: %s
last agreed tick: %d
tick: %d
entity: %q
field: %s

here:
%s
on the host:
%s`

// compare checks the verified frame against the room's checksum.
// If they differ the game goes on, until a snapshot mends it.
func (c *Client) compare(checksum uint64) {
	g := c.game
	if g.desynced != nil {
		return
	}
	c.stats.ChecksumsCompared++
	if g.verified.Checksum() == checksum {
		g.agreed = g.verified.Tick
		return
	}
	c.stats.Desyncs++
	g.desynced = g.verified.Clone()
	c.send(&wire.Resync{Epoch: g.feed.epoch, Tick: g.desynced.Tick})
}

// explainDesync compares the frame that differed with the room's.
// That is of the same tick, or if it had gone, a later one.
func (c *Client) explainDesync(theirs *world.Frame) {
	g, ours := c.game, c.game.desynced
	for ours.Tick < theirs.Tick {
		ours.Step(&g.feed.at(ours.Tick + 1).input)
	}
	difference, _ := diff.First(ours, theirs)
	report := fmt.Sprintf(reportFormat, g.level.Assets.Name, describe(g.level.Build), g.agreed,
		difference.Tick, difference.Entity, difference.Field,
		describeEntity(ours, difference.Entity), describeEntity(theirs, difference.Entity))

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
		c.report += " Its report is " + name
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
