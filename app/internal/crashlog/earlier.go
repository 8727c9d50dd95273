package crashlog

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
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

// beside returns the path of another file of a log's run.
func beside(log, ending string) string { return strings.TrimSuffix(log, logEnding) + ending }

func remove(log string) {
	for _, ending := range []string{replayEnding, toldEnding, logEnding} {
		_ = os.Remove(beside(log, ending)) // What stays is tried again by a later run.
	}
}

func prune(folder string) {
	logs := logsIn(folder)
	for _, log := range logs[:max(0, len(logs)-mostKept)] {
		remove(log)
	}
}

func whereItIs(log string) string {
	return fmt.Sprintf("Its log is %s, and the replay beside that has the play up to then.", log)
}

// Unreported tells of the latest crash that has not been told of, or returns "".
// A player who has no terminal learns of it in no other way.
func Unreported(folder string) (notice string) {
	for _, log := range logsIn(folder) {
		if _, err := os.Stat(beside(log, toldEnding)); err == nil {
			continue
		}
		if text, _ := os.ReadFile(log); bytes.Contains(text, []byte("\ngoroutine ")) {
			_ = os.WriteFile(beside(log, toldEnding), nil, 0o666) // At worst it is told again.
			notice = "An earlier game crashed. " + whereItIs(log)
		}
	}
	return notice
}
