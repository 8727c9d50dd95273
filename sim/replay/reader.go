package replay

import (
	"bufio"
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"tumbledown/sim/world"
)

// ErrCut is how a replay ends that was cut short, as by a crash. Every tick before it is good.
var ErrCut = errors.New("the replay was cut short")

const maxRecordBytes = 1 << 30

// Reader reads a replay tick by tick, without simulating it.
type Reader struct {
	// Version is the sim.Version of the build that made the replay.
	Version int

	stream  io.Reader
	body    bytes.Buffer
	tick    Tick
	segment *Segment
	track   track // nil before the first segment
}

// NewReader opens a replay.
func NewReader(from io.Reader) (*Reader, error) {
	buffered := bufio.NewReader(from)
	header := make([]byte, len(magic)+8)
	if _, err := io.ReadFull(buffered, header); err != nil || !bytes.HasPrefix(header, []byte(magic)) {
		return nil, errors.New("this is not a Tumbledown replay")
	}
	if found := binary.LittleEndian.Uint32(header[len(magic):]); found != format {
		return nil, fmt.Errorf("this replay is in format %d, and this build reads format %d: get a newer Tumbledown", found, format)
	}
	return &Reader{Version: int(binary.LittleEndian.Uint32(header[len(magic)+4:])), stream: flate.NewReader(buffered)}, nil
}

// Next returns the next tick, which is good until the following call.
// After the last it returns [io.EOF], or [ErrCut].
func (r *Reader) Next() (*Tick, error) {
	kind, record, err := r.read()
	if err != nil {
		return nil, err
	}
	next := Tick{Tick: r.tick.Tick + 1, Input: world.Input{Players: r.tick.Input.Players}, fields: r.tick.fields}
	if kind == segmentRecord {
		segment, first := record.segment(r.segment)
		if record.bad {
			return nil, r.damaged()
		}
		next, r.track, r.segment = Tick{Segment: segment, Tick: first}, track{}, segment
		if kind, record, err = r.read(); err != nil {
			return nil, err
		}
	}
	if next.Bare = kind == inputRecord && next.Segment == nil; kind != tickRecord && !next.Bare || r.track == nil {
		return nil, r.damaged()
	}
	if record.input(&next.Input); !next.Bare {
		next.checksum, next.fields = record.fixed(), record.fields(next.fields)
		next.Poses, next.Events = record.poses(r.track, r.tick.Poses[:0]), record.events(r.tick.Events[:0])
	}
	if record.bad {
		return nil, r.damaged()
	}
	r.tick = next
	return &r.tick, nil
}

func (r *Reader) read() (kind byte, record *decoder, err error) {
	var head [9]byte
	_, err = io.ReadFull(r.stream, head[:])
	kind, length, seal := head[0], binary.LittleEndian.Uint32(head[1:]), binary.LittleEndian.Uint32(head[5:])
	if r.body.Reset(); err == nil && length <= maxRecordBytes {
		_, err = io.CopyN(&r.body, r.stream, int64(length))
	}
	switch _, corrupt := errors.AsType[flate.CorruptInputError](err); {
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return 0, nil, ErrCut
	case err != nil && !corrupt:
		return 0, nil, err
	case corrupt || sealOf(kind, r.body.Bytes()) != seal:
		return 0, nil, r.damaged()
	case kind == endRecord:
		return 0, nil, io.EOF
	}
	return kind, &decoder{bytes: r.body.Bytes()}, nil
}

func (r *Reader) damaged() error {
	return fmt.Errorf("the replay is damaged after tick %d", r.tick.Tick)
}
