//go:build cgo

package inspect

import (
	"fmt"
	"slices"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/implot"

	"tumbledown/internal/ui"
	"tumbledown/netplay"
)

const (
	sampleEvery = 250 * time.Millisecond
	samples     = 120
)

// graph is the last half minute of one figure, oldest first.
type graph struct {
	name, unit string
	least      float32 // the top of its axis, unless it rises past that
	values     [samples]float32
}

// network graphs a session's link, and can make it worse on purpose.
type network struct {
	ping, loss, depth, down, up graph

	session           *netplay.Session
	last              netplay.Stats
	sampled           time.Time
	deepest           int // since the last sample
	lag, jitter, lost float32
}

func newNetwork(session *netplay.Session) network {
	return network{
		session: session, last: session.Stats(), sampled: time.Now(),
		ping: graph{name: "Ping", unit: "ms", least: 100}, loss: graph{name: "Loss", unit: "%", least: 10},
		depth: graph{name: "Rollback", unit: "ticks", least: 10},
		down:  graph{name: "Down", unit: "KB/s", least: 12}, up: graph{name: "Up", unit: "KB/s", least: 12},
	}
}

// DrawNetwork shows the game's link in a window that can be closed.
// It samples while that is closed too, so that the graphs have a past.
func (in *Inspector) DrawNetwork(open *bool) {
	p, session := &in.network, in.playback.Game()
	if session == nil {
		return
	}
	if session != p.session {
		*p = newNetwork(session)
	}
	p.sample(session.Stats(), time.Now())
	if !*open {
		return
	}
	if ui.BeginSidePanel("Network", open, 24) {
		p.draw()
	}
	imgui.End()
}

func (p *network) draw() {
	if !p.session.Status().Online {
		ui.Dim("This game is not online.")
	}
	for _, g := range []*graph{&p.ping, &p.loss, &p.depth, &p.down, &p.up} {
		g.draw()
	}
	stats := &p.last
	ui.Dim(fmt.Sprintf("Verified tick %d · %d checksums compared · %d desyncs · %d reconnects · %d packets refused · stalled %.1f s",
		stats.VerifiedTick, stats.ChecksumsCompared, stats.Desyncs, stats.Reconnects,
		stats.Dropped, stats.Stalled.Seconds()))
	p.drawConditions()
}

func (p *network) sample(stats netplay.Stats, now time.Time) {
	if stats.Rollbacks > p.last.Rollbacks {
		p.deepest = max(p.deepest, stats.Depth)
	}
	elapsed := now.Sub(p.sampled)
	if elapsed < sampleEvery {
		return
	}
	rate := func(bytes int64) float32 { return float32(float64(bytes) / 1000 / elapsed.Seconds()) }
	for range min(elapsed/sampleEvery, samples) { // A slow frame fills all the samples that it spans.
		p.ping.add(float32(stats.Ping.Seconds() * 1000))
		p.loss.add(100 * stats.Loss)
		p.depth.add(float32(p.deepest))
		p.down.add(rate(stats.BytesDown - p.last.BytesDown))
		p.up.add(rate(stats.BytesUp - p.last.BytesUp))
	}
	p.last = stats
	p.sampled = now
	p.deepest = 0
}

func (p *network) drawConditions() {
	imgui.SeparatorText("Make it worse")
	slider := func(label string, value *float32, most float32, format string) bool {
		return imgui.SliderFloatV(label, value, 0, most, format, imgui.SliderFlagsAlwaysClamp)
	}
	changed := []bool{
		slider("Lag", &p.lag, 500, "%.0f ms"), slider("Jitter", &p.jitter, 200, "%.0f ms"),
		slider("Loss", &p.lost, 50, "%.0f%%"),
	}
	if slices.Contains(changed, true) {
		p.session.SetConditions(netplay.Conditions{
			Lag:    time.Duration(p.lag) * time.Millisecond,
			Jitter: time.Duration(p.jitter) * time.Millisecond, Loss: p.lost / 100,
		})
	}
}

func (g *graph) add(value float32) {
	copy(g.values[:], g.values[1:])
	g.values[samples-1] = value
}

func (g *graph) draw() {
	ui.Text(fmt.Sprintf("%s  %.1f %s", g.name, g.values[samples-1], g.unit))
	implot.PushStyleVarVec2(implot.StyleVarPlotPadding, imgui.Vec2{X: 2, Y: 2}) // or the figures on its axis overlap
	defer implot.PopStyleVar()
	if !implot.BeginPlotV("##"+g.name, imgui.Vec2{X: -1, Y: 3.4 * imgui.FontSize()},
		implot.FlagsCanvasOnly|implot.FlagsNoFrame|implot.FlagsNoInputs) {
		return
	}
	values := slices.Clone(g.values[:]) // cgo takes no memory that lies beside Go pointers.
	implot.SetupAxesV("", "", implot.AxisFlagsNoDecorations, implot.AxisFlagsOpposite)
	implot.SetupAxesLimitsV(0, samples-1, 0, 1.1*float64(max(g.least, slices.Max(values))), implot.CondAlways)
	implot.SetNextFillStyleV(ui.Accent, 0.25)
	implot.SetNextLineStyleV(ui.Accent, 1.5)
	implot.PlotLineFloatPtrIntV(g.name, &values[0], samples, 1, 0, implot.LineFlagsShaded, 0, 4)
	implot.EndPlot()
}
