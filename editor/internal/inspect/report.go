package inspect

import (
	"fmt"

	"tumbledown/editor/internal/desync"
	"tumbledown/editor/internal/history"
	"tumbledown/editor/internal/property"
	"tumbledown/sim/diff"
)

// watchForDesync saves the last minute beside each new report, so that it can be opened when the game is over.
func (in *Inspector) watchForDesync() {
	name := in.Status.ReportFile
	if name == "" || name == in.reportFile {
		return
	}
	in.reportFile = name
	report, err := desync.Read(name)
	if in.Toasts.Warn(err) {
		return
	}
	_, last := in.Playback.Played().Span()
	clip := in.Playback.Played().Clip(last-history.Minute, last)
	in.background(func() (string, error) {
		return "The inspector (F1) has the desync report.", clip.Save(desync.ReplayOf(name))
	})
	in.Report = report
	in.ui.Show(ReportPanel)
}

// OpenReport goes to the tick and the field of the desync report.
func (in *Inspector) OpenReport() {
	in.Playback.Discard()
	if at, found := in.Playback.History().Find(in.Report.Tick); found {
		in.Playback.Seek(at)
	} else {
		in.Toasts.Warn(fmt.Errorf("tick %d is not on the timeline", in.Report.Tick))
	}
	in.Reveal(in.Report.Difference)
	in.ui.Show(ReportPanel)
}

// Reveal shows a field that differs between two runs.
func (in *Inspector) Reveal(difference diff.Difference) {
	if config, isConfig := (property.Path{Owner: difference.Entity}).Config(); isConfig {
		in.showConfig(config)
	} else {
		in.Inspect(difference.Entity)
		in.camera.seeks = true
	}
	in.ui.Reveal(desync.Path(difference))
}
