package inspect

import (
	"slices"
	"time"

	"tumbledown/netplay"
)

const (
	sampleEvery = 250 * time.Millisecond
	samples     = 120
)

// Graph is the last half minute of one figure, oldest first.
type Graph struct {
	Name, Unit string
	Values     []float32

	least float32 // the top of its axis, unless it rises past that
}

// Top returns where its axis ends.
func (g *Graph) Top() float32 { return 1.1 * max(g.least, slices.Max(g.Values)) }

// Network graphs a session's link, and can make it worse on purpose.
type Network struct {
	Graphs            [5]Graph
	Stats             netplay.Stats // at the last sample
	Lag, Jitter, Loss float32       // that are added: ms, ms and per cent

	session *netplay.Session
	sampled time.Time
	deepest int // rollback since the last sample
}

func newNetwork(session *netplay.Session, stats netplay.Stats, now time.Time) Network {
	graph := func(name, unit string, least float32) Graph {
		return Graph{name, unit, make([]float32, samples), least}
	}
	return Network{session: session, Stats: stats, sampled: now, Graphs: [...]Graph{
		graph("Ping", "ms", 100),
		graph("Loss", "%", 10),
		graph("Rollback", "ticks", 10),
		graph("Down", "KB/s", 12),
		graph("Up", "KB/s", 12),
	}}
}

// Watch samples a session if that is due. With another session than the last, it starts afresh.
func (n *Network) Watch(session *netplay.Session, now time.Time) {
	if session != n.session {
		*n = newNetwork(session, session.Stats(), now)
	}
	n.sample(session.Stats(), now)
}

func (n *Network) sample(stats netplay.Stats, now time.Time) {
	if stats.Rollbacks > n.Stats.Rollbacks {
		n.deepest = max(n.deepest, stats.Depth)
	}
	elapsed := now.Sub(n.sampled)
	if elapsed < sampleEvery {
		return
	}
	rate := func(bytes int64) float32 { return float32(float64(bytes) / 1000 / elapsed.Seconds()) }
	values := [len(n.Graphs)]float32{
		float32(stats.Ping.Seconds() * 1000),
		100 * stats.Loss,
		float32(n.deepest),
		rate(stats.BytesDown - n.Stats.BytesDown),
		rate(stats.BytesUp - n.Stats.BytesUp),
	}
	for range min(elapsed/sampleEvery, samples) { // A slow frame fills all the samples that it spans.
		for i, graph := range n.Graphs {
			copy(graph.Values, graph.Values[1:])
			graph.Values[samples-1] = values[i]
		}
	}
	n.Stats = stats
	n.sampled = now
	n.deepest = 0
}

// Worsen gives the session the lag, jitter and loss that are set.
func (n *Network) Worsen() {
	n.session.SetConditions(netplay.Conditions{
		Lag:    time.Duration(n.Lag) * time.Millisecond,
		Jitter: time.Duration(n.Jitter) * time.Millisecond,
		Loss:   n.Loss / 100,
	})
}
