//go:build cgo

package inspect

import (
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/history"
	"tumbledown/editor/internal/panel"
	"tumbledown/editor/internal/viewport"
	"tumbledown/internal/ui"
)

var eventColumns = []panel.Column{
	{Title: "tick", Share: 0.7}, {Title: "event", Share: 1.7}, {Title: "entity", Share: 1.7},
	{Title: "other", Share: 1.7}, {Title: "", Share: 3.5},
}

type events struct {
	search   string
	minor    bool // are listed too
	selected bool // only those of the selection are
	followed history.Moment
	listed   []*history.Event
}

// eventLook returns an event's colour, and how much it matters, from 0 for what happens all the time.
func eventLook(event *history.Event) (color viewport.Color, weight int) {
	switch event.Kind.String() {
	case "object_impact", "ragdoll_impact", "landed":
		return viewport.Grey, 0
	case "jumped", "attack", "dropped":
		return viewport.Grey, 1
	case "grabbed", "attack_hit", "launched":
		return viewport.Blue, 2
	case "ragdoll_changed", "obstacle_hit", "fall_respawned", "kcc_limit":
		return viewport.Red, 3
	case "edited":
		return viewport.Gold, 4
	}
	return viewport.Green, 5
}

func details(event *history.Event) string {
	parts := []string{event.Text}
	if event.Speed != 0 {
		parts = append(parts, fmt.Sprintf("%.1f m/s", event.Speed))
	}
	if event.Active.Set {
		parts = append(parts, fmt.Sprint("active: ", event.Active.Value))
	}
	return strings.TrimSpace(strings.ReplaceAll(strings.Join(parts, " "), "\n", " "))
}

// lists reports whether an event passes the log's filters.
func (in *Inspector) lists(event *history.Event) bool {
	log := &in.events
	if _, weight := eventLook(event); weight == 0 && !log.minor && log.search == "" {
		return false
	}
	if log.selected && event.Who != in.selected && event.Whom != in.selected &&
		!strings.HasPrefix(event.Text, in.selected+".") {
		return false
	}
	return log.search == "" ||
		panel.Matches(event.Kind.String()+" "+event.Who+" "+event.Whom+" "+event.Text, log.search)
}

func (in *Inspector) drawEvents() {
	log, at := &in.events, in.playback.At()
	panel.Search("Kind, name or text", &log.search, 14*imgui.FontSize())
	imgui.SameLine()
	imgui.Checkbox("Impacts and landings", &log.minor)
	imgui.SameLine()
	imgui.Checkbox("Only the selection's", &log.selected)
	imgui.SameLine()
	ui.Dim("A click goes to its tick.")

	all := in.playback.History().Events(0, history.Never)
	log.listed = log.listed[:0]
	for i := range all {
		if in.lists(&all[i]) {
			log.listed = append(log.listed, &all[i])
		}
	}
	if !panel.BeginTable(eventColumns...) {
		return
	}
	defer imgui.EndTable()
	scrollTo := -1
	if at != log.followed && !imgui.IsWindowHovered() { // It keeps up with the time, unless it is being read.
		coming, _ := slices.BinarySearchFunc(log.listed, at+1, func(e *history.Event, m history.Moment) int {
			return int(e.At - m)
		})
		scrollTo = coming - 1
		log.followed = at
	}
	panel.Rows(len(log.listed), scrollTo, func(i int) {
		event := log.listed[i]
		color, _ := eventLook(event)
		if event.At > at {
			color = color.Faded(0.55)
		}
		imgui.PushStyleColorVec4(imgui.ColText, color.Vec4())
		defer imgui.PopStyleColor()
		if panel.TableRow(i, event.At == at, nil, fmt.Sprint(event.Tick), event.Kind.String(),
			event.Who, event.Whom, details(event)+" ") {
			in.playback.Seek(event.At)
			if event.Who != "" {
				in.selected = event.Who
				in.entities.reveals = true
			}
		}
	})
}
