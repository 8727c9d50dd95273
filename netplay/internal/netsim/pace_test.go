package netsim

import (
	"testing"
	"time"

	"tumbledown/netplay/internal/link"
	"tumbledown/netplay/internal/wire"
)

// endless is longer than any test sends.
var endless = make([]byte, 64<<20)

// uploads is a machine that sends a blob to each of some others, and nothing else.
type uploads struct {
	*machine
	ends []*stub
}

func newUploads(t *testing.T, rate float64, step time.Duration, paths ...path) uploads {
	t.Helper()
	n := newNetwork(t, 1)
	u := uploads{machine: n.machine(path{up: lane{rate: rate}})}
	u.step = step
	for _, p := range paths {
		end := &stub{machine: n.machine(p)}
		end.step = step
		there, back := n.connect(u.machine, end.machine, "")
		sender := link.New(there.Send, link.Options{}, u.time())
		end.link = link.New(back.Send, link.Options{MaxBlob: len(endless)}, end.time())
		there.receive = func(packet []byte) { _ = end.link.Receive(packet, end.time(), end) }
		back.receive = func(packet []byte) { _ = sender.Receive(packet, u.time(), end) }
		n.every(wire.TickLength, func() {
			sender.Flush(u.time())
			end.link.Flush(end.time())
		})
		n.run(700 * ms) // So each finds the queue of those before it.
		sender.SendBlob(nil, endless)
		u.ends = append(u.ends, end)
	}
	return u
}

func (u uploads) arrived() (bytes float64) {
	for _, end := range u.ends {
		_, body, _ := end.link.Downloading()
		bytes += float64(len(body))
	}
	return bytes
}

// wantPace holds the blobs, for some time, to most of the path's rate and to a short queue.
func (u uploads) wantPace(span, longestQueue time.Duration) {
	u.tb.Helper()
	before := u.arrived()
	u.up.longestQueue = 0
	u.run(span)
	share := (u.arrived() - before) / span.Seconds() / u.up.rate
	want(u.tb, share > 0.7 && u.up.longestQueue < longestQueue,
		"at %v, %d blobs take %.0f%% of %v B/s, and queue for %v",
		u.now, len(u.ends), 100*share, u.up.rate, u.up.longestQueue)
}

func TestADownloadFollowsTheRoundTripUpAndDown(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		rate, loss float64
		lag        time.Duration
	}{{500e3, 0, 40 * ms}, {500e3, 0.05, 150 * ms}, {2e6, 0, 25 * ms}, {100e3, 0, 100 * ms}} {
		u := newUploads(t, c.rate, 0, path{lag: 10 * ms, loss: c.loss})
		u.run(2 * time.Second)
		for _, lag := range []time.Duration{c.lag, 10 * ms} {
			u.ends[0].lag = lag
			u.run(6 * time.Second)
			u.wantPace(4*time.Second, 150*ms)
		}
	}
}

func TestDownloadsDoNotTakeTheirOwnQueueForTheRoute(t *testing.T) {
	t.Parallel()
	near, far := path{lag: 10 * ms}, path{lag: 75 * ms}
	for _, paths := range [][]path{{near}, {far}, {near, near, near, near}, {far, near, far}} {
		for _, rate := range []float64{200e3, 300e3, 300.3e3} { // The last is as if packets were a byte shorter.
			u := newUploads(t, rate, 0, paths...)
			u.run(time.Minute)
			u.wantPace(10*time.Second, 100*ms)
		}
	}
}

func TestADownloadBeginsWithoutFloodingItsPath(t *testing.T) {
	t.Parallel()
	for rate, longestQueue := range map[float64]time.Duration{32e3: 800 * ms, 100e3: 300 * ms, 500e3: 200 * ms} {
		newUploads(t, rate, 0, path{lag: 75 * ms}).wantPace(5*time.Second, longestQueue)
	}
}
