package client

import (
	"time"

	"tumbledown/netplay/internal/play"
	"tumbledown/netplay/internal/wire"
	"tumbledown/sim/action"
	"tumbledown/sim/world"
)

// advance verifies what has been confirmed, corrects the prediction, and then plays the ticks that are due.
func (c *Client) advance() {
	const mostVerified = 2 * maxLead // A long backlog is spread over updates, so that packets and voices go on.
	g, shown := c.game, c.scene.Frame.Tick
	defer c.reportFailedPrediction()
	g.notePoses()
	for end := min(g.verified.Tick+mostVerified, g.feed.newest()); g.verified.Tick < end && !c.ended; {
		c.verify()
	}
	c.stats.Depth = g.reconcile()
	if c.stats.Depth > 0 {
		c.stats.Rollbacks++
		c.stats.MaxRollback = max(c.stats.MaxRollback, c.stats.Depth)
	}
	for !c.now.Before(c.due) && !c.ended {
		c.playTick()
	}
	c.scene.Changed()
	if c.scene.Frame.Tick != shown {
		c.stats = c.Stats()
		c.advancedAt = c.now
	}
}

// reportFailedPrediction gives the Stepping hook the inputs that led from the verified frame to a prediction that
// panicked, if one did. The room may never confirm them.
func (c *Client) reportFailedPrediction() {
	g := c.game
	for tick := g.verified.Tick + 1; tick <= g.predicting; tick++ {
		c.hooks.BeforeStep(&world.Input{Players: g.guesses[tick%ringLen]})
	}
}

// verify advances the verified frame by one confirmed tick.
func (c *Client) verify() {
	g := c.game
	tick := g.feed.at(g.verified.Tick + 1)
	c.hooks.BeforeStep(&tick.input)
	refused := g.confirm(&tick.input)
	c.reportVerified(play.Tick{Frame: g.verified, Input: &tick.input, Refused: refused})
	c.forgetEdits(tick.edited)
	if tick.checksum != nil {
		c.compare(tick.checksum.Sum)
	}
	if g.desynced == nil {
		g.feed.forget(g.verified.Tick)
	}
}

// playTick sends the input that is due, and predicts its tick, unless the client is too far ahead to.
func (c *Client) playTick() {
	const tooLate, tooEarly = 8 * wire.TickLength, 15 * wire.TickLength // for time dilation to correct
	g, k := c.game, &c.feed.clock
	if c.now.Sub(c.due) > tooLate {
		c.due = c.now
	}
	furthest := g.verified.Tick + maxLead
	if behind := k.behind(c.due); k.next == 0 || behind > tooLate {
		k.next = max(k.next, min(k.next+world.Tick(behind/wire.TickLength), furthest))
	}
	k.next = max(k.next, g.verified.Tick+1)
	if k.next > furthest || k.behind(c.due) < -tooEarly && k.next > g.verified.Tick+1 {
		c.due = c.due.Add(wire.TickLength)
		return
	}

	if c.player != wire.NoPlayer {
		c.sendInput()
	}
	g.predictTo(k.next - c.delay)

	g.tickBegan = c.due
	c.due = c.due.Add(dilatedTick(k.behind(c.due)))
	k.next++
}

func (c *Client) sendInput() {
	g, k := c.game, &c.feed.clock
	input := c.takeInput()
	c.send(&wire.Input{Later: k.next - g.sentTick, Delta: wire.Between(g.sentInput, input)})
	g.sentTick = k.next
	g.sentInput = input
	// A timer that is coarse will be as late again, so the target must allow for that. A longer hitch is soon over.
	overslept := min(c.now.Sub(c.due), wire.TickLength)
	g.own[k.next%ringLen] = ownInput{k.next, input}
	k.sent[k.next%ringLen] = sending{k.next, c.now.Add(-overslept)}
}

func (c *Client) takeInput() action.State {
	var input world.Input
	input.Players[c.player] = c.latch.Take()
	if c.hooks.Pilot == nil {
		return input.Players[c.player]
	}
	if err := c.hooks.Pilot(c.scene.Frame, c.player, &input); err != nil {
		c.Fail(err)
	}
	for _, command := range input.Commands {
		if command.Kind != world.Set {
			continue
		}
		if err := c.MayEdit(command.Path, command.Value); err != nil {
			c.hooks.Log.Warn("an edit was not sent", "path", command.Path, "why", err)
		} else {
			c.Edit(command.Path, command.Value)
		}
	}
	return c.options.Game.Rules.Actions().Limit(input.Players[c.player])
}

// coasting reports whether the host has only just quit. The game is predicted on, as in any short outage.
func (c *Client) coasting() bool {
	return !c.ended && c.game != nil && (c.hostQuit || c.newHost) && c.now.Sub(c.quitAt) < warnAfter
}

func (c *Client) coast() {
	g, tick := c.game, c.scene.Frame.Tick+1
	g.tickBegan = c.now
	c.due = c.now.Add(wire.TickLength)
	if tick > g.verified.Tick+maxLead {
		return
	}
	defer c.reportFailedPrediction()
	if g.player != wire.NoPlayer && g.player == c.player {
		g.own[tick%ringLen] = ownInput{tick, c.takeInput()}
	}
	g.predictTo(tick)
	c.scene.Changed()
	c.stats = c.Stats()
	c.advancedAt = c.now
}

// Blend returns how far a moment is from the scene's previous frame to its present one.
func (c *Client) Blend(now time.Time) float32 {
	if c.game == nil {
		return 1
	}
	return float32(max(0, min(now.Sub(c.game.tickBegan).Seconds()/wire.TickLength.Seconds(), 1)))
}
