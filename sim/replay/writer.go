package replay

import (
	"compress/flate"
	"encoding/binary"
	"io"

	"github.com/zeebo/xxh3"

	"tumbledown/sim"
	"tumbledown/sim/world"
)

// flushEvery is the most ticks that a crash can take from the end of a replay.
const flushEvery = 30

// Writer records a match.
type Writer struct {
	stream *flate.Writer
	record encoder

	inputs          [world.MaxPlayers]world.PlayerInput
	fields, scratch []byte
	track           track
}

// NewWriter begins a replay. Call [Writer.Begin] next.
func NewWriter(to io.Writer) (*Writer, error) { return newWriter(to, flate.DefaultCompression) }

// NewJournal is [NewWriter] for a replay that is seldom wanted. It compresses nothing, so a large level costs no wait.
func NewJournal(to io.Writer) (*Writer, error) { return newWriter(to, flate.NoCompression) }

func newWriter(to io.Writer, compression int) (*Writer, error) {
	header := binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32([]byte(magic), format), uint32(sim.Version()))
	if _, err := to.Write(header); err != nil {
		return nil, err
	}
	stream, err := flate.NewWriter(to, compression)
	return &Writer{stream: stream}, err
}

// Begin starts a segment, whose first frame is f.
func (w *Writer) Begin(segment *Segment, f *world.Frame) error {
	w.inputs, w.fields, w.track = [world.MaxPlayers]world.PlayerInput{}, nil, track{}
	w.record.segment(segment, f.Tick)
	if err := w.write(segmentRecord); err != nil {
		return err
	}
	w.record.bytes = nil // It has grown to the size of the level's files.
	if err := w.Add(f, &world.Input{}); err != nil {
		return err
	}
	return w.stream.Flush()
}

// AddInput records the next tick by its input alone, and flushes, so it can be called before a step that may never end.
func (w *Writer) AddInput(input *world.Input) error {
	w.record.input(input, &w.inputs)
	if err := w.write(inputRecord); err != nil {
		return err
	}
	return w.stream.Flush()
}

// Add records the next frame, and the input that made it.
func (w *Writer) Add(f *world.Frame, input *world.Input) error {
	w.record.input(input, &w.inputs)
	w.record.fixed(f.Checksum())
	w.fields, w.scratch = digestFields(f, w.scratch[:0]), w.fields
	w.record.fields(w.fields, w.scratch)
	w.record.poses(f, w.track)
	w.record.events(f)
	if err := w.write(tickRecord); err != nil || f.Tick%flushEvery != 0 {
		return err
	}
	return w.stream.Flush()
}

// Close marks the replay as whole.
func (w *Writer) Close() error {
	if err := w.write(endRecord); err != nil {
		return err
	}
	return w.stream.Close()
}

func (w *Writer) write(kind byte) error {
	body := w.record.bytes
	w.record.bytes = body[:0]
	head := binary.LittleEndian.AppendUint32([]byte{kind}, uint32(len(body)))
	if _, err := w.stream.Write(binary.LittleEndian.AppendUint32(head, sealOf(kind, body))); err != nil {
		return err
	}
	_, err := w.stream.Write(body)
	return err
}

// sealOf is the hash that tells a damaged record from a simulation that differs.
func sealOf(kind byte, body []byte) uint32 { return uint32(xxh3.HashSeed(body, uint64(kind))) }
