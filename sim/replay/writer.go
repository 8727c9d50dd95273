package replay

import (
	"encoding/binary"
	"io"

	"github.com/klauspost/compress/zstd"
	"github.com/zeebo/xxh3"

	"tumbledown/sim/cursor"
	"tumbledown/sim/diff"
	"tumbledown/sim/world"
)

// flushEvery is the most ticks that a crash can take from the end of a replay.
const flushEvery = 30

// Writer records a match.
type Writer struct {
	stream *zstd.Encoder
	head   [headBytes]byte
	record cursor.Writer

	inputs   world.Players
	digester *diff.Digester
	digest   []byte
	track    trackWriter
}

// NewWriter begins a replay. Call [Writer.Begin] next.
func NewWriter(to io.Writer) (*Writer, error) {
	header := binary.LittleEndian.AppendUint32([]byte(Magic), format)
	if _, err := to.Write(binary.LittleEndian.AppendUint32(header, world.Version)); err != nil {
		return nil, err
	}
	stream, err := zstd.NewWriter(to, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1),
		zstd.WithWindowSize(window), zstd.WithEncoderCRC(false))
	return &Writer{stream: stream}, err
}

// Begin starts a segment, whose first frame is f.
func (w *Writer) Begin(segment *Segment, f *world.Frame) error {
	writeSegment(&w.record, segment, f.Tick)
	writeActions(&w.record, f.Library().Game().Actions())
	if err := w.write(segmentRecord); err != nil {
		return err
	}
	w.record.Bytes = nil // It has grown to the size of the level's files.
	w.inputs = world.Players{}
	w.digester = diff.NewDigester(f)

	writeInput(&w.record, &world.Input{}, &w.inputs)
	w.record.Blob(checksumOf(f))
	w.track.begin(&w.record, f, segment.Snapshot == nil)
	writeEvents(&w.record, f)
	if err := w.write(tickRecord); err != nil {
		return err
	}
	return w.stream.Flush()
}

func checksumOf(f *world.Frame) []byte { return binary.LittleEndian.AppendUint64(nil, f.Checksum()) }

// AddInput records the next tick by its input alone, and flushes, so it can be called before a step that may never end.
func (w *Writer) AddInput(input *world.Input) error {
	writeInput(&w.record, input, &w.inputs)
	if err := w.write(inputRecord); err != nil {
		return err
	}
	return w.stream.Flush()
}

// Add records the next frame, and the input that made it.
func (w *Writer) Add(f *world.Frame, input *world.Input) error {
	writeInput(&w.record, input, &w.inputs)
	w.digest = w.digester.Append(w.digest[:0], f)
	w.record.Blob(w.digest)
	w.track.next(&w.record, f)
	writeEvents(&w.record, f)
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
	body := w.record.Bytes
	w.record.Bytes = body[:0]
	w.head[0] = kind
	binary.LittleEndian.PutUint32(w.head[1:], uint32(len(body)))
	binary.LittleEndian.PutUint32(w.head[5:], sealOf(kind, body))
	if _, err := w.stream.Write(w.head[:]); err != nil {
		return err
	}
	_, err := w.stream.Write(body)
	return err
}

// sealOf is the hash that tells a damaged record from a simulation that differs.
func sealOf(kind byte, body []byte) uint32 { return uint32(xxh3.HashSeed(body, uint64(kind))) }
