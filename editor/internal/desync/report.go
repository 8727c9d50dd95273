// Package desync reads the reports that netplay writes when a guest falls out of step. It imports only sim.
package desync

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"tumbledown/sim/diff"
	"tumbledown/sim/world"
)

const heading = "Tumbledown desync report"

// Report is a desync report.
type Report struct {
	diff.Difference
	File       string
	Text       string
	Here, Host string // the field's value on each side, if the report has it
}

// Is reports whether a file is a desync report.
func Is(name string) bool {
	file, err := os.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 64)) // What cannot be read is not one.
	return strings.Contains(string(start), heading)
}

// ReplayOf returns the name of the replay that goes with a report.
func ReplayOf(report string) string {
	return strings.TrimSuffix(report, filepath.Ext(report)) + ".replay"
}

// Read reads a report.
func Read(name string) (*Report, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	r := &Report{File: name, Text: strings.ReplaceAll(string(data), "\r\n", "\n")}
	head, sides, _ := strings.Cut(r.Text, "\nhere:\n")
	here, host, _ := strings.Cut(sides, "\non the host:\n")
	tick, badTick := strconv.ParseInt(valueOf(head, "tick"), 10, 64)
	if r.Entity, err = strconv.Unquote(valueOf(head, "entity")); err != nil || badTick != nil {
		return nil, fmt.Errorf("%s: this desync report does not name a tick and an entity", name)
	}
	r.Tick = world.Tick(tick)
	r.Field = valueOf(head, "field")
	r.Here, r.Host = r.fieldIn(here), r.fieldIn(host)
	return r, nil
}

func valueOf(text, key string) string {
	for line := range strings.Lines(text) {
		if value, found := strings.CutPrefix(strings.TrimSpace(line), key+": "); found {
			return value
		}
	}
	return ""
}

// keysOf returns a field as the inspector has it. The physics calls a few by other names.
func keysOf(d diff.Difference) []string {
	switch keys := strings.Split(d.Field, "."); {
	case strings.HasPrefix(d.Entity, "config."):
		return keys[min(1, len(keys)-1):] // The first is the config's type.
	case d.Field == "orientation":
		return []string{"rotation"}
	case d.Field == "velocity" || d.Field == "angular_velocity":
		return []string{"body", d.Field}
	default:
		return keys
	}
}

// Path returns a field that differs, as an edit would name it.
func Path(d diff.Difference) string { return d.Entity + "." + strings.Join(keysOf(d), ".") }

func (r *Report) fieldIn(side string) string {
	if r.Field == "position" || r.Field == "orientation" {
		return valueOf(side, "pose")
	}
	value := json.RawMessage(valueOf(side, "components"))
	for _, key := range keysOf(r.Difference) {
		var members map[string]json.RawMessage
		if json.Unmarshal(value, &members) != nil {
			break // A list is shown whole.
		}
		value = members[key]
	}
	return string(value)
}
