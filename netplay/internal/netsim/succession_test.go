package netsim

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"tumbledown/netplay/internal/client"
	"tumbledown/netplay/internal/play"
	"tumbledown/netplay/internal/wire"
	"tumbledown/sim/action"
	"tumbledown/sim/world"
)

// friends returns a host and guests who have played for a second. Each has a path of its own like p, and a NAT of
// the kinds in turn. The first guest is the successor.
func friends(t *testing.T, withRelay bool, p path, kinds ...nat) (*network, []*machine) {
	t.Helper()
	n := newNetwork(t, 1)
	if withRelay {
		n.useRelay(farOff)
	}
	var all []*machine
	for _, kind := range kinds {
		m := n.machine(p)
		m.nat = kind
		if all = append(all, m); len(all) == 1 {
			m.host(load(t, ""))
		} else {
			n.untilPlaying(m.join(all[0]))
		}
	}
	n.run(time.Second)
	return n, all
}

// hostOf returns the host's ID, or zero for a server.
func hostOf(roster wire.Roster) wire.ID {
	if i := slices.IndexFunc(roster.Seats, func(s wire.Seat) bool { return s.Host }); i >= 0 {
		return roster.Seats[i].ID
	}
	return wire.ID{}
}

// isWith reports whether a guest plays in a host's room, at about its tick.
func (m *machine) isWith(host *machine) bool {
	if !m.in(client.Playing) || !host.hosts() || hostOf(m.client.Status().Roster) != hostOf(host.room.Roster()) {
		return false
	}
	behind := host.lastTick - m.lastTick
	return m.now-m.verifiedAt < 100*ms && behind >= 0 && behind < 60
}

func (n *network) untilWith(host *machine, guests ...*machine) time.Duration {
	n.tb.Helper()
	return n.until("all are with one host", time.Minute, func() bool {
		return !slices.ContainsFunc(guests, func(m *machine) bool { return !m.isWith(host) })
	})
}

func TestTheSuccessorTakesOverUnaskedAndTheRestFollow(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		withRelay           bool
		successor, follower nat
	}{
		{false, noNAT, symmetric}, {true, noNAT, noNAT},
		{true, portRestricted, portRestricted}, {true, symmetric, symmetric},
	} {
		for _, quits := range []bool{true, false} {
			t.Run(fmt.Sprintf("%+v, quits: %v", c, quits), func(t *testing.T) {
				n, m := friends(t, c.withRelay, home, noNAT, c.successor, c.follower)
				host, successor, follower := m[0], m[1], m[2]
				avatar := follower.avatar(host.scene.Frame)
				limit, fate := 3*time.Second, "The connection to Host is lost."
				if quits {
					host.quit()
					limit, fate = 500*ms, "Host has quit."
				} else {
					host.crashed = true
				}
				took := n.until("the successor hosts", limit, successor.hosts)
				want(t, n.verified[successor.scene.Frame.Checksum()], "it goes on from a frame that no room has had")
				followed := took + n.untilWith(successor, follower)
				n.run(time.Second)
				stats := follower.client.Stats()
				t.Logf("it hosts after %v, and is followed after %v, with a stall of %v",
					took, followed, stats.LongestStall)
				want(t, followed < 3*time.Second && stats.LongestStall < limit && stats.HostChanges == 1,
					"the follower came after %v: %+v", followed, stats)
				want(t, follower.avatar(follower.scene.Frame) == avatar, "the follower has another avatar")
				want(t, (successor.scene.Frame.Avatar(0) == 0) == quits, "the old host's avatar is wrong")
				news := follower.client.Status().HostChange
				want(t, successor.news == fate+" You are the host now." && news == fate+" Player 2 is the host now.",
					"they are told %q and %q", successor.news, news)
				if c.withRelay {
					newcomer := n.machine(home)
					newcomer.nat = symmetric
					n.untilWith(successor, newcomer.join(host))
				}
			})
		}
	}
}

func TestASuccessorWhoIsCutOffOnlyAsks(t *testing.T) {
	t.Parallel()
	for _, withRelay := range []bool{true, false} {
		t.Run(fmt.Sprint("relay: ", withRelay), func(t *testing.T) {
			n, m := friends(t, withRelay, home, noNAT, noNAT, noNAT)
			m[1].downUntil = n.now + 6*time.Second
			n.run(5 * time.Second)
			want(t, m[1].room == nil && m[1].client.CanTakeOver() &&
				strings.Contains(m[1].client.Status().Message, "or your own network is down"), "it is not asked")
			n.untilWith(m[0], m[1:]...)
			want(t, m[1].client.Stats().HostChanges == 0, "the host has changed")
		})
	}
}

func TestALoneGuestTakesOverFromACrashOnlyOnTheRelaysWord(t *testing.T) {
	t.Parallel()
	for _, withRelay := range []bool{true, false} {
		t.Run(fmt.Sprint("relay: ", withRelay), func(t *testing.T) {
			n, m := friends(t, withRelay, home, noNAT, noNAT)
			m[0].crashed = true
			n.run(5 * time.Second)
			want(t, m[1].hosts() == withRelay && (withRelay || m[1].client.CanTakeOver()), "it hosts: %v", m[1].hosts())
		})
	}
}

func TestTheSuccessorOfAHostWhoHadLostTheRelayIsAskedAndThenRegisters(t *testing.T) {
	t.Parallel()
	n, m := friends(t, true, home, noNAT, noNAT)
	m[0].hosting.blockFor(time.Hour)
	n.run(8 * time.Second)
	m[0].crashed = true
	n.run(5 * time.Second)
	want(t, m[1].room == nil && m[1].client.CanTakeOver(), "it is not asked:%s", n.describe())
	m[1].succeeds()
	n.untilWith(m[1], n.machine(home).join(m[1]))
}

func TestAHostWhoWasOnlyCutOffComesBackAsAGuest(t *testing.T) {
	t.Parallel()
	for _, withRelay := range []bool{true, false} {
		t.Run(fmt.Sprint("relay: ", withRelay), func(t *testing.T) {
			for _, outage := range []time.Duration{2500 * ms, 12 * time.Second} {
				n, m := friends(t, withRelay, home, noNAT, noNAT, noNAT)
				avatar := m[0].scene.Frame.Avatar(0)
				m[0].downUntil = n.now + outage
				n.run(outage)
				took := n.untilWith(m[1], m[0], m[2])
				t.Logf("after %v away, it is a guest in %v", outage, took)
				status := m[0].client.Status()
				want(t, took < 3*time.Second && status.Player == 0 && m[0].avatar(m[1].scene.Frame) == avatar &&
					strings.HasPrefix(status.HostChange, "You were cut off"), "after %v it has %+v", took, status)
			}
		})
	}
}

func TestASuccessorWhoTookOverByMistakeGoesBack(t *testing.T) {
	t.Parallel()
	for _, withRelay := range []bool{true, false} {
		t.Run(fmt.Sprint("relay: ", withRelay), func(t *testing.T) {
			n, m := friends(t, withRelay, home, noNAT, portRestricted, portRestricted)
			m[1].downUntil = n.now + 8*time.Second
			m[1].succeeds()
			n.run(m[1].downUntil - n.now)
			took := n.untilWith(m[0], m[1:]...)
			want(t, took < 3*time.Second && m[2].client.Stats().Reconnects == 0, "it took %v:%s", took, n.describe())
		})
	}
}

func TestTwoHalvesOfAGameBecomeOneAgain(t *testing.T) {
	t.Parallel()
	for _, withRelay := range []bool{true, false} {
		t.Run(fmt.Sprint("relay: ", withRelay), func(t *testing.T) {
			n, m := friends(t, withRelay, home, noNAT, noNAT, noNAT, noNAT)
			for _, island := range [][2]*machine{{m[0], m[3]}, {m[3], m[0]}} {
				island[0].blocks = func(remote netip.AddrPort) bool { return remote.Addr() != island[1].address.Addr() }
			}
			n.run(6 * time.Second)
			want(t, m[2].isWith(m[1]) && m[3].isWith(m[0]), "there are not two games:%s", n.describe())
			m[0].blocks = nil
			m[3].blocks = nil
			took := n.untilWith(m[1], m[0], m[2], m[3])
			want(t, took < 4*time.Second, "it took %v", took)
		})
	}
}

func TestOneGuestCannotTakeTheGameFromTheRest(t *testing.T) {
	t.Parallel()
	n, m := friends(t, false, home, noNAT, noNAT, noNAT)
	m[1].crashed = true
	n.every(100*ms, func() { want(t, m[0].room.Rival() == play.Rival{}, "the host would be its guest") })
	n.run(5 * time.Second)
}

func TestTheGameOutlivesHostAfterHost(t *testing.T) {
	t.Parallel()
	for _, withRelay := range []bool{true, false} {
		t.Run(fmt.Sprint("relay: ", withRelay), func(t *testing.T) {
			n, m := friends(t, withRelay, home, noNAT, noNAT, noNAT, noNAT)
			host, last := m[0], n.machine(home).join(m[0], func(o *client.Options) { o.Hello.CanHost = false })
			n.untilPlaying(last)
			held := action.State{Buttons: world.Grab, Hat: 2}
			last.pilot = func(_ *world.Frame, player int, input *world.Input) error {
				input.Players[player] = held
				return nil
			}
			want(t, m[0].room.AddBot("Pebble") == nil, "no bot can be added")
			n.run(time.Second)
			last.onTick = func(tick play.Tick) {
				if tick.Input != nil && tick.Input.Players[4] != held {
					t.Fatalf("at %v the last guest has %+v", n.now, tick.Input.Players[4])
				}
			}
			for i := range 3 {
				host.crashed = i == 1
				if !host.crashed {
					host.quit()
				}
				n.run(500 * ms)
				want(t, last.client.Chat(fmt.Sprint(i), last.time()) == nil, "the last guest may not chat")
				m = slices.DeleteFunc(m, func(other *machine) bool { return other == host })
				n.until("another hosts", 3*time.Second, func() bool { return slices.ContainsFunc(m, (*machine).hosts) })
				host = m[slices.IndexFunc(m, (*machine).hosts)]
				n.untilWith(host, last)
				n.run(time.Second)
			}
			last.client.Say([]byte("hi"), last.time())
			n.run(time.Second)
			seats := host.room.Roster().Seats // That of the host who crashed is kept.
			want(t, len(seats) == 4 && seats[2].Name == "Player 5" && seats[3].Name == "Pebble" && seats[3].Bot &&
				host.scene.Frame.Avatar(seats[3].Player) != 0, "the seats: %v", seats)
			want(t, len(host.read) == 3 && len(last.read) == 3 && slices.Equal(host.heard, []string{"4 hi"}),
				"the host has read %v, and heard %v", host.read, host.heard)
			want(t, last.client.Stats().HostChanges == 3, "%+v", last.client.Stats())
		})
	}
}

func TestWithARelayTheNextInLineTakesOverIfTheSuccessorHasGoneToo(t *testing.T) {
	t.Parallel()
	n, m := friends(t, true, home, symmetric, symmetric, symmetric, symmetric)
	m[0].crashed = true
	m[1].crashed = true
	took := n.untilWith(m[2], m[3])
	want(t, took < 5*time.Second, "it took %v", took)
}

func TestWithARelayNoGuestIsToldAnothersAddress(t *testing.T) {
	t.Parallel()
	n := newNetwork(t, 1)
	n.useRelay(farOff)
	host := n.machine(home).host(load(t, ""))
	n.run(time.Second)
	level := host.room.Level()
	for range 2 { // They come straight to the host, who so has their addresses.
		guest := caller(host)
		hello := wire.Hello{Build: level.Build, Has: level.Hash(), CanHost: true, Relayed: true}
		hello.Signature = guest.identity().Sign(guest.binding)
		guest.say(&hello)
	}
	n.run(time.Second)
	roster := host.room.Roster()
	want(t, roster.Seats[1].Successor && roster.Successor == "", "the guests are told %+v", roster)
}

func TestARelaysOwnOutageChangesNoHost(t *testing.T) {
	t.Parallel()
	n, m := friends(t, true, home, symmetric, symmetric, symmetric)
	for i := range 4 {
		n.relay.downUntil = n.now + 2*time.Second + time.Duration(i)*430*ms
		n.run(n.relay.downUntil - n.now)
		if i%2 == 0 {
			n.relay.restart()
		}
		n.untilWith(m[0], m[1:]...)
	}
}

func TestNobodySucceedsAServer(t *testing.T) {
	t.Parallel()
	for _, withRelay := range []bool{true, false} {
		t.Run(fmt.Sprint("relay: ", withRelay), func(t *testing.T) {
			n := newNetwork(t, 1)
			if withRelay {
				n.useRelay(farOff)
			}
			server := n.machine(home).serve(load(t, ""))
			guests := []*machine{n.machine(home).join(server), n.machine(home).join(server)}
			n.untilPlaying(guests...)
			server.crashed = true
			n.run(10 * time.Second)
			for _, m := range guests {
				want(t, m.in(client.Reconnecting) && !m.client.CanTakeOver(), "a guest is:%s", n.describe())
			}
		})
	}
}

func TestWithNoRelayGuestsBehindPortRestrictedNATsFollowOnceTheHostIsKnownToHaveGone(t *testing.T) {
	t.Parallel()
	n, m := friends(t, false, home, noNAT, portRestricted, portRestricted)
	want(t, len(m[2].client.Status().Roster.Followers) == 0, "a follower is told the others' addresses")
	m[0].quit()
	took := n.untilWith(m[1], m[2])
	want(t, took < time.Second, "it took %v", took)

	n, m = friends(t, false, home, noNAT, portRestricted, portRestricted)
	m[0].crashed = true
	n.run(5 * time.Second)
	want(t, m[1].room == nil, "it has taken over unasked, where the host could not come back to it")
	m[1].succeeds()
	n.untilWith(m[1], m[2])
}

func TestAGuestWhoCannotReachTheSuccessorIsToldWhomToAsk(t *testing.T) {
	t.Parallel()
	n, m := friends(t, false, home, noNAT, symmetric, symmetric)
	m[0].quit()
	n.run(2 * time.Second)
	message := m[2].client.Status().Message
	want(t, m[2].in(client.HostGone) && strings.HasPrefix(message, "Host has quit. When Player 2 takes over"),
		"it is told %q", message)
	m[1].crashed = true
	n.run(110 * time.Second)
	m[2].wantEnd("Player 2's game cannot be reached: ask them for the new invite")
}

func TestTheOthersFollowASuccessorWhoseAddressHasChanged(t *testing.T) {
	t.Parallel()
	n, m := friends(t, false, poor, noNAT, noNAT, noNAT)
	m[1].address = netip.AddrPortFrom(m[1].address.Addr(), 50000)
	n.run(time.Second)
	m[0].crashed = true
	n.untilWith(m[1], m[2])
}
