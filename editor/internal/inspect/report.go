//go:build cgo

package inspect

import (
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/desync"
	"tumbledown/editor/internal/history"
	"tumbledown/internal/ui"
	"tumbledown/sim/world"
)

// watchForDesync saves the last minute beside each new report, so that it can be opened when the game is over.
func (in *Inspector) watchForDesync() {
	name := in.status.ReportFile
	if name == "" || name == in.reportFile {
		return
	}
	report, err := desync.Read(name)
	in.reportFile = name
	if in.notes.Warn(err) {
		return
	}
	_, last := in.playback.Played().Span()
	clip := in.playback.Played().Clip(last-history.Minute, last)
	in.background(func() (string, error) {
		return "The inspector (F1) has the desync report.", clip.Save(desync.ReplayOf(name))
	})
	in.report = report
	in.dock.Show(reportPanel)
}

func (in *Inspector) openReport() {
	in.playback.Discard()
	if at, found := in.playback.History().Find(in.report.Tick); found {
		in.playback.Seek(at)
	} else {
		in.notes.Warn(fmt.Errorf("tick %d is not on the timeline", in.report.Tick))
	}
	in.reveal(in.report.Difference)
	in.dock.Show(reportPanel)
}

// reveal shows a field that differs.
func (in *Inspector) reveal(difference world.Difference) {
	if config, isConfig := strings.CutPrefix(difference.Entity, "config."); isConfig {
		in.follow("", config)
	} else {
		in.choose(difference.Entity)
		in.camera.seeks = true
	}
	in.form.Reveal(desync.Path(difference))
}

func (in *Inspector) drawReport() {
	r := in.report
	if imgui.Button("Go to the field") {
		in.openReport()
	}
	imgui.SameLine()
	ui.Text(fmt.Sprintf("Tick %d: %s, %s", r.Tick, r.Entity, r.Field))
	if r.Here != r.Host {
		ui.Alarm("Here: " + r.Here)
		ui.Text("On the host: " + r.Host)
	}
	if imgui.CollapsingHeaderTreeNodeFlags("The whole report") {
		ui.Dim(r.File)
		ui.Text(r.Text)
	}
}
