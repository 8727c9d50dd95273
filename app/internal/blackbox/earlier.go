package blackbox

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// mostKept is how many earlier runs' files stay. Besides crashes, a run that was killed leaves its own.
const mostKept = 10

// logsIn returns the paths of the logs, the oldest first.
func logsIn(folder string) (logs []string) {
	entries, _ := os.ReadDir(folder) // With no folder there are none.
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == logEnding {
			logs = append(logs, filepath.Join(folder, entry.Name()))
		}
	}
	return logs
}

func replayOf(log string) string { return strings.TrimSuffix(log, logEnding) + replayEnding }

func remove(log string) { _, _ = os.Remove(log), os.Remove(replayOf(log)) } // What stays is tried again by a later run.

func prune(folder string) {
	logs := logsIn(folder)
	for _, log := range logs[:max(0, len(logs)-mostKept)] {
		remove(log)
	}
}

func whereabouts(log string) string {
	return fmt.Sprintf("Its log is %s, and the replay beside that shows how it came about.", log)
}

// News tells, once, of the latest crash, or returns "". A player who has no terminal learns of it in no other way.
func News(folder string) string {
	toldFile := filepath.Join(folder, "told")
	told, _ := os.ReadFile(toldFile) // It is missing until the first crash.
	for _, log := range slices.Backward(logsIn(folder)) {
		if filepath.Base(log) <= string(told) {
			break
		}
		if text, _ := os.ReadFile(log); bytes.Contains(text, []byte("\ngoroutine ")) {
			_ = os.WriteFile(toldFile, []byte(filepath.Base(log)), 0o666) // At worst it is told again.
			return "An earlier game crashed. " + whereabouts(log)
		}
	}
	return ""
}
