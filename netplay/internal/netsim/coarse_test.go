package netsim

import (
	"testing"
	"time"
)

// steps are what Windows moves its clock and its timers by, at best, at worst and between.
var steps = []time.Duration{ms / 2, 10 * ms, 15625 * time.Microsecond}

func TestACoarseClockKeepsTheGamesTime(t *testing.T) {
	t.Parallel()
	level := load(t, "")
	for _, step := range steps {
		for _, c := range []struct{ host, guest, lag time.Duration }{
			{step, step, 0}, {step, step, 10 * ms}, {0, step, 75 * ms}, {step, 0, 10 * ms},
		} {
			n := newNetwork(t, 1)
			host, guest := n.machine(path{}), n.machine(path{lag: c.lag})
			host.step = c.host
			guest.step = c.guest
			guest.drift = 0.001
			host.checkEvery = 60
			guest.checkEvery = 60
			n.untilPlaying(guest.join(host.host(level)))
			n.run(3 * time.Second)
			began, late := host.lastTick, host.room.Counters().LateInputs
			guest.wantPlayable(5 * time.Second)
			ticks, late := host.lastTick-began, host.room.Counters().LateInputs-late
			lead := time.Duration(guest.scene.Frame.Tick-host.lastTick) * time.Second / 60
			want(t, ticks >= 299 && ticks <= 301 && late <= 3 && lead < c.lag+50*ms,
				"%+v: the host ran %d ticks, %d inputs were late, and the guest is %v ahead", c, ticks, late, lead)
		}
	}
}

func TestACoarseClockPacesADownload(t *testing.T) {
	t.Parallel()
	for _, step := range steps {
		for _, lag := range []time.Duration{0, 10 * ms} { // With none, most round trips take no time.
			u := newUploads(t, 1e6, step, path{lag: lag})
			u.run(time.Second)
			u.wantPace(3*time.Second, 100*ms)
			u.ends[0].lag += 30 * ms
			u.run(5 * time.Second)
			u.wantPace(3*time.Second, 100*ms)
		}
	}
}
