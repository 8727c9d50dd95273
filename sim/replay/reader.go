package replay

import (
	"bufio"
	"bytes"
	"compress/flate"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/klauspost/compress/zstd"

	"tumbledown/sim/action"
	"tumbledown/sim/cursor"
	"tumbledown/sim/diff"
	"tumbledown/sim/world"
)

// ErrCut is how a replay ends that was cut short, as by a crash. Every tick before it is good.
var ErrCut = errors.New("the replay was cut short")

const maxRecordBytes = 1 << 30

// Reader reads a replay tick by tick, without simulating it.
type Reader struct {
	// Version is the sim.Version of the build that made the replay.
	Version int

	format  uint32
	stream  io.Reader
	body    bytes.Buffer
	tick    Tick
	segment *Segment
	track   track // nil before the first segment

	actions     action.List
	renumbering renumbering
	players     world.Players // as they were recorded

	digester *diff.Digester // of the frames that [Tick.Check] is handed
	digest   []byte
}

// NewReader opens a replay, whose input is to be given in terms of some actions.
func NewReader(from io.Reader, actions action.List) (*Reader, error) {
	buffered := bufio.NewReader(from)
	header := make([]byte, len(Magic)+8)
	_, err := io.ReadFull(buffered, header)
	in := cursor.NewReader(header)
	if err != nil || string(in.Take(len(Magic))) != Magic {
		return nil, errors.New("this is not a Tumbledown replay")
	}
	r := &Reader{actions: actions, format: in.Uint32(), Version: int(in.Uint32())}
	switch r.format {
	case 1:
		r.stream = flate.NewReader(buffered)
	case format:
		r.stream, err = zstd.NewReader(buffered, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(window))
	default:
		err = fmt.Errorf("this replay is in format %d, and this build reads up to format %d: get a newer Tumbledown",
			r.format, format)
	}
	return r, err
}

// Next returns the next tick, which is good until the following call.
// After the last it returns [io.EOF], or [ErrCut].
func (r *Reader) Next() (*Tick, error) {
	kind, in, err := r.read()
	if err != nil {
		return nil, err
	}
	next := Tick{Tick: r.tick.Tick + 1, reader: r}
	if kind == segmentRecord {
		segment, first := readSegment(in, r.segment)
		if r.format > 1 {
			r.renumbering = readActions(in, r.actions)
		}
		r.players = world.Players{}
		if in.Err() != nil {
			return nil, r.damaged()
		}
		next = Tick{Segment: segment, Tick: first, reader: r}
		r.track = track{}
		r.segment = segment
		if kind, in, err = r.read(); err != nil {
			return nil, err
		}
	}
	next.Bare = kind == inputRecord && next.Segment == nil
	if kind != tickRecord && !next.Bare || r.track == nil {
		return nil, r.damaged()
	}
	next.Input = r.readInput(in)
	if !next.Bare {
		next.digest = r.readDigest(in)
		readPoses(in, r.track)
		next.Events = readEvents(in, r.tick.Events[:0])
	}
	if in.Err() != nil {
		return nil, r.damaged()
	}
	r.tick = next
	return &r.tick, nil
}

func (r *Reader) readInput(in *cursor.Reader) (input world.Input) {
	if r.format == 1 {
		readPlayersOfFormat1(in, &r.players)
		input.Players = r.players
	} else {
		readPlayers(in, &r.players)
		for number, recorded := range r.players {
			if recorded != (action.State{}) {
				input.Players[number] = r.renumbering.apply(recorded)
			}
		}
	}
	input.Commands = readCommands(in)
	return input
}

// readDigest reads a tick's digest. What format 1 has in its place is of use only to simulation 1, and is passed over.
func (r *Reader) readDigest(in *cursor.Reader) []byte {
	if r.format > 1 {
		return in.Blob()
	}
	in.Uint64()
	in.Count(math.MaxInt32)
	for in.Count(math.MaxInt32) != 0 {
		in.Byte()
	}
	return nil
}

func (r *Reader) read() (kind byte, in *cursor.Reader, err error) {
	var head [headBytes]byte
	_, err = io.ReadFull(r.stream, head[:])
	in = cursor.NewReader(head[:])
	kind = in.Byte()
	length := in.Uint32()
	seal := in.Uint32()
	r.body.Reset()
	if err == nil && length <= maxRecordBytes {
		_, err = io.CopyN(&r.body, r.stream, int64(length))
	}
	switch {
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return 0, nil, ErrCut
	case err != nil:
		return 0, nil, fmt.Errorf("%w: %w", r.damaged(), err)
	case sealOf(kind, r.body.Bytes()) != seal:
		return 0, nil, r.damaged()
	case kind == endRecord:
		return 0, nil, io.EOF
	}
	return kind, cursor.NewReader(r.body.Bytes()), nil
}

func (r *Reader) damaged() error {
	return fmt.Errorf("the replay is damaged after tick %d", r.tick.Tick)
}
