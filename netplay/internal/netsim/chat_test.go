package netsim

import (
	"slices"
	"strconv"
	"testing"
	"time"

	"tumbledown/netplay/internal/play"
	"tumbledown/netplay/internal/wire"
)

func TestEveryoneReadsEachLineOnceAndInOneOrderThroughLossOutagesAndRestarts(t *testing.T) {
	t.Parallel()
	for seed := range uint64(3) {
		n := newNetwork(t, seed)
		server := n.machine(path{}).serve(load(t, ""))
		bad := path{lag: 75 * ms, jitter: 60 * ms, loss: 0.2, duplicate: 0.1}
		guests := []*machine{n.machine(bad).join(server), n.machine(bad).join(server)}
		n.untilPlaying(guests...)
		var sent [2]int
		for second := range 16 {
			for _, guest := range guests {
				count := &sent[guest.client.Player()]
				if guest.client.Chat(strconv.Itoa(*count), guest.time()) == nil {
					*count++
				}
			}
			n.run(n.between(0, 200*ms))
			switch second {
			case 2, 9:
				guests[second%2].downUntil = n.now + 5*time.Second
			case 0, 7, 14, 15: // with lines on their way, in both directions
				guests[second%2].client.Disconnect()
			case 5:
				server.room.Restart()
			}
			n.run(time.Second)
		}
		n.run(4 * time.Second)
		var got [2]int
		for _, line := range server.read {
			want(t, line.Text == strconv.Itoa(got[line.Player]), "seed %d: %+v is out of turn", seed, line)
			got[line.Player]++
		}
		want(t, got == sent && min(sent[0], sent[1]) > 10, "seed %d: %v of %v lines came", seed, got, sent)
		for _, guest := range guests {
			want(t, slices.Equal(guest.read, server.read) && guest.client.Stats().Reconnects > 0,
				"seed %d: after %d reconnections, a guest read %v", seed, guest.client.Stats().Reconnects, guest.read)
		}
	}
}

func TestAFloodOfChatIsLimitedIsItsSendersOwnAndReachesNoTick(t *testing.T) {
	t.Parallel()
	n, host, other := pair(t, path{}, "")
	p := badGuest(host)
	host.onTick = func(tick play.Tick) {
		want(t, tick.Input.Players == wire.Inputs{} && len(tick.Input.Commands) == 0, "a tick had %+v", tick.Input)
	}
	const seconds = 3
	for i := range uint32(seconds * 100) {
		p.link.Send(wire.Encode(&wire.Chat{Number: i + 1, Text: "\nHost: \u202ehi\x1b"}))
		n.run(10 * ms)
	}
	want(t, len(other.read) > 0 && len(other.read) <= 2*wire.ChatBurst+seconds*wire.ChatRate,
		"%d lines were passed on", len(other.read))
	for _, line := range other.read {
		want(t, line.Player == 2 && line.Name == "Player 3" && line.Text == "Host: hi", "it read %+v", line)
	}
}

func TestANewcomerReadsNothingOfWhatWasSaidBeforeAndChatGoesOnUnderANewHost(t *testing.T) {
	t.Parallel()
	n, host, successor := pair(t, path{}, "")
	want(t, host.room.Chat("before", host.time()) == nil, "the host may not chat")
	newcomer := n.machine(path{}).join(host)
	n.untilPlaying(newcomer)
	want(t, host.room.Chat("welcome", host.time()) == nil, "the host may not chat")
	n.run(time.Second)
	host.room.Close(wire.Closed)
	successor.succeeds()
	n.run(time.Second)
	n.untilPlaying(newcomer)
	want(t, newcomer.client.Chat("after", newcomer.time()) == nil, "the newcomer may not chat")
	n.run(time.Second)
	want(t, len(newcomer.read) == 2 && newcomer.read[0].Text == "welcome" && newcomer.read[1].Text == "after" &&
		len(successor.read) == 3, "they read %v and %v", newcomer.read, successor.read)
}
