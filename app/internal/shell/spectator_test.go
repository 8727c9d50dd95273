//go:build cgo && linux

package shell

import (
	"testing"
	"time"

	"tumbledown/app/internal/levels"
	"tumbledown/netplay"
	"tumbledown/tests/simtest"
)

func TestAGuestWhoFindsTheGameFullWatchesFliesAndTakesASeat(t *testing.T) {
	source, err := levels.Open(simtest.Tumbledown(), home(t))
	if err != nil {
		t.Fatal(err)
	}
	level, err := netplay.Load(source)
	if err != nil {
		t.Fatal(err)
	}
	host := netplay.Play(level, netplay.Options{Seats: 2})
	defer host.Close()
	if err := host.Host("127.0.0.1:0"); err != nil {
		t.Fatal(err)
	}
	invite := host.Status().Invite
	guest := netplay.Join(simtest.Tumbledown(), invite, netplay.Options{})
	defer guest.Close()
	for guest.Status().Player < 0 && guest.Status().Err == nil {
		time.Sleep(time.Millisecond)
	}

	r := start(t, Options{Invite: &invite})
	r.keys("Return")
	follows := func(number int) func() bool {
		return func() bool {
			s := r.view.Spectator
			return s != nil && s.Followed != 0 && s.Followed == r.player.Frame.Avatar(number) && !r.menu.IsOpen()
		}
	}
	r.until("it follows the host", follows(0))
	r.until("the guest has an avatar", func() bool { return r.player.Frame.Avatar(1) != 0 })
	r.keys("e")
	r.until("it follows the guest", follows(1))

	from := r.view.Camera.Position
	r.do("keydown s")
	r.until("it has flown", func() bool { return r.view.Camera.Position.Distance(from) > 2 })
	r.do("keyup s")
	if s := r.view.Spectator; s.Followed != 0 || s.SeatFree || len(host.Status().Spectators) != 1 {
		t.Errorf("it wants %+v, and the host sees %+v", s, host.Status().Spectators)
	}

	guest.Close()
	r.until("a seat is free", func() bool { return r.view.Spectator.SeatFree })
	r.keys("r")
	r.until("it plays", func() bool { return r.player.Avatar() != 0 && r.view.Spectator == nil })
}
