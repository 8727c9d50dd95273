package lan

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"net"
	"net/netip"
	"os"
	"slices"
	"sync"
	"time"

	"golang.org/x/net/ipv4"
)

// group is where games are announced: a multicast address that no router passes on (RFC 2365).
var group = net.UDPAddrFromAddrPort(netip.MustParseAddrPort("239.255.84.68:47615"))

const (
	announceEvery   = time.Second
	forgetAfter     = 4 * announceEvery
	longestDatagram = 1200
	mostGames       = 64
)

// Game is what a host tells its network. Whoever hears it can join.
type Game struct {
	Host    string `json:"host"`
	Level   string `json:"level"`
	Players int    `json:"players"`
	Invite  string `json:"invite"`
}

// Announcer tells the local network of a game.
type Announcer struct {
	socket *net.UDPConn
	last   time.Time
}

// NewAnnouncer announces on the one network whose address [Advertise] puts first, so a VPN beside it is told nothing.
func NewAnnouncer() (*Announcer, error) {
	all, own := attachments(), ownAddress()
	index := slices.IndexFunc(all, func(a attachment) bool { return a.address == own })
	if index < 0 {
		return nil, ErrNoNetwork
	}
	socket, err := net.ListenUDP("udp4", &net.UDPAddr{IP: own.AsSlice()})
	if err != nil {
		return nil, err
	}
	// Left to itself, the system would need a default route.
	if err := ipv4.NewPacketConn(socket).SetMulticastInterface(&all[index].device); err != nil {
		return nil, errors.Join(err, socket.Close())
	}
	return &Announcer{socket: socket}, nil
}

// Announce may be called as often as one likes. It sends once a second, and the game is forgotten soon after it stops.
func (a *Announcer) Announce(game Game, now time.Time) {
	if now.Sub(a.last) < announceEvery {
		return
	}
	a.last = now
	const longestName = 48
	for _, name := range []*string{&game.Host, &game.Level} {
		letters := []rune(*name)
		*name = string(letters[:min(len(letters), longestName)])
	}
	if datagram, _ := json.Marshal(game); len(datagram) <= longestDatagram { // Strings and numbers cannot fail.
		_, _ = a.socket.WriteTo(datagram, group) // The next one follows in a second.
	}
}

// Close frees the socket.
func (a *Announcer) Close() error { return a.socket.Close() }

// Finder listens for the games that are announced.
type Finder struct {
	socket *net.UDPConn
	lock   sync.Mutex
	heard  map[netip.AddrPort]announcement
}

type announcement struct {
	Game
	when time.Time
}

// NewFinder listens on every network that this machine is on, now or later.
func NewFinder() (*Finder, error) {
	socket, err := net.ListenPacket("udp4", group.String()) // A group's port is shared with other programs.
	if err != nil {
		return nil, err
	}
	f := &Finder{socket: socket.(*net.UDPConn), heard: map[netip.AddrPort]announcement{}}
	go func() {
		for {
			err := f.listen(time.Now().Add(2 * announceEvery))
			if !errors.Is(err, os.ErrDeadlineExceeded) {
				return
			}
		}
	}()
	return f, nil
}

// listen hears the networks that there are now, until a deadline.
func (f *Finder) listen(deadline time.Time) error {
	for _, a := range attachments() {
		_ = ipv4.NewPacketConn(f.socket).JoinGroup(&a.device, group) // It has joined already, or has no multicast.
	}
	if err := f.socket.SetReadDeadline(deadline); err != nil {
		return err
	}
	datagram := make([]byte, 1<<16) // Windows calls a cut datagram an error.
	for {
		size, from, err := f.socket.ReadFromUDPAddrPort(datagram)
		if err != nil {
			return err
		}
		f.hear(datagram[:size], from, time.Now())
	}
}

func (f *Finder) hear(datagram []byte, from netip.AddrPort, now time.Time) {
	var game Game
	if len(datagram) > longestDatagram || json.Unmarshal(datagram, &game) != nil || game.Invite == "" {
		return
	}
	f.lock.Lock()
	defer f.lock.Unlock()
	if _, known := f.heard[from]; known || len(f.heard) < mostGames {
		f.heard[from] = announcement{game, now}
	}
}

// Games returns those heard of lately, by their hosts' names.
func (f *Finder) Games(now time.Time) (games []Game) {
	f.lock.Lock()
	defer f.lock.Unlock()
	maps.DeleteFunc(f.heard, func(_ netip.AddrPort, a announcement) bool { return now.Sub(a.when) > forgetAfter })
	for _, a := range f.heard {
		games = append(games, a.Game)
	}
	slices.SortFunc(games, func(a, b Game) int {
		return cmp.Or(cmp.Compare(a.Host, b.Host), cmp.Compare(a.Invite, b.Invite))
	})
	return games
}

// Close stops listening.
func (f *Finder) Close() error { return f.socket.Close() }
