package editor_test

import (
	"path/filepath"
	"testing"

	"tumbledown/editor"
)

func TestATimelineWithNoGameHasNothingToFindOrExport(t *testing.T) {
	timeline := editor.NewTimeline()
	defer timeline.Close()
	if found, err := timeline.Findings(t.Context()); err != nil || found.Notes != nil {
		t.Errorf("it found %+v (%v)", found, err)
	}
	if _, err := timeline.Export(filepath.Join(t.TempDir(), "a.jsonl")); err == nil {
		t.Error("it exported a script")
	}
}
