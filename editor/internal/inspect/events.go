package inspect

import (
	"fmt"
	"strings"

	"tumbledown/editor/internal/history"
	"tumbledown/editor/internal/search"
	"tumbledown/editor/internal/viewport"
)

// EventLog is the filters of the list of events. The marks on the timeline keep to them too.
type EventLog struct {
	Query        string
	Minor        bool // impacts and landings are listed too
	OnlySelected bool

	listed []*history.Event
}

// EventStyle returns an event's colour, and how much it matters, from 0 for what happens all the time.
func EventStyle(event *history.Event) (color viewport.Color, weight int) {
	switch event.Kind.String() {
	case "object_impact", "ragdoll_impact", "landed":
		return viewport.Grey, 0
	case "jumped", "attack", "dropped", "pinged", "shouted", "stirred", "spawned", "hat_knocked_off", "hat_put_on":
		return viewport.Grey, 1
	case "grabbed", "attack_hit", "launched", "climbed", "wrenched", "staggered", "switched", "flipped":
		return viewport.Blue, 2
	case "ragdoll_changed", "obstacle_hit", "fall_respawned", "kcc_limit", "tripped", "rammed", "swallowed",
		"broken", "joint_broken":
		return viewport.Red, 3
	case "edited":
		return viewport.Gold, 5
	}
	return viewport.Green, 4
}

// EventDetails returns what an event says besides its kind and names, on one line.
func EventDetails(event *history.Event) string {
	parts := []string{event.Text}
	switch {
	case event.Kind.String() == "bucket_loaded":
		parts = append(parts, fmt.Sprintf("%.0f kg", event.Speed))
	case event.Speed != 0:
		parts = append(parts, fmt.Sprintf("%.1f m/s", event.Speed))
	}
	if event.Active.Set {
		parts = append(parts, fmt.Sprint("active: ", event.Active.Value))
	}
	return strings.TrimSpace(strings.ReplaceAll(strings.Join(parts, " "), "\n", " "))
}

// lists reports whether an event passes the log's filters.
func (in *Inspector) lists(event *history.Event) bool {
	log := &in.Events
	if _, weight := EventStyle(event); weight == 0 && !log.Minor && log.Query == "" {
		return false
	}
	if log.OnlySelected && event.Who != in.Selected && event.Whom != in.Selected &&
		!strings.HasPrefix(event.Text, in.Selected+".") {
		return false
	}
	return log.Query == "" || search.Matches(event.Kind.String()+" "+event.Who+" "+event.Whom+" "+event.Text, log.Query)
}

// EventRows returns the events that pass the filters, and the last of them that has happened by the moment on show,
// or −1. They are good until the next call.
func (in *Inspector) EventRows() (events []*history.Event, latest int) {
	all := in.Playback.History().Events(0, history.Never)
	now := in.Playback.At()
	events = in.Events.listed[:0]
	latest = -1
	for i := range all {
		if !in.lists(&all[i]) {
			continue
		}
		if all[i].At <= now {
			latest = len(events)
		}
		events = append(events, &all[i])
	}
	in.Events.listed = events
	return events, latest
}

// GoToEvent goes to an event's tick, and selects its entity.
func (in *Inspector) GoToEvent(event *history.Event) {
	in.Playback.Seek(event.At)
	if event.Who != "" {
		in.Select(event.Who)
	}
}
