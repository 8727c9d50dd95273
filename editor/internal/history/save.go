package history

import (
	"bytes"

	"tumbledown/sim/replay"
	"tumbledown/sim/snapshot"
	"tumbledown/sim/world"
)

// Clip is a part of a history, as it was when it was cut. Any goroutine may use it.
type Clip struct {
	past     past
	from, to Moment
}

// Clip cuts out what it has of the moments from one to another. The history must not be empty.
func (h *History) Clip(from, to Moment) Clip {
	p, _ := h.read()
	to = max(p.first, min(to, p.last()))
	return Clip{p, min(max(from, p.first), to), to}
}

// encode returns the bytes of a replay file. It simulates the clip again, which takes a while.
func (c Clip) encode() ([]byte, error) {
	var file bytes.Buffer
	var cursor Cursor
	var library *world.Library
	writer, err := replay.NewWriter(&file)
	for m := c.from; m <= c.to && err == nil; m++ {
		if err = cursor.seek(&c.past, m); err != nil {
			break
		}
		if m != c.from && m != cursor.Epoch.First {
			err = writer.Add(cursor.Frame, &c.past.steps[m-c.past.first].input)
			continue
		}
		if err = cursor.Epoch.Level.Shareable(); err != nil {
			break
		}
		segment := cursor.Epoch.Segment
		if m != cursor.Epoch.First || segment.Snapshot != nil {
			segment.Snapshot = snapshot.Append(nil, cursor.Frame)
		}
		segment.SameLevel = library == cursor.Frame.Library().First()
		library = cursor.Frame.Library().First()
		err = writer.Begin(&segment, cursor.Frame)
	}
	if err == nil {
		err = writer.Close()
	}
	return file.Bytes(), err
}
