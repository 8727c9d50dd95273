package link

import (
	"slices"
	"time"

	"tumbledown/sim/cursor"
)

type downloader struct {
	next    uint64                    // the chunk that it lacks first
	early   map[uint64]chunk          // those after it
	partial map[uint64][pieces][]byte // those of which some pieces have come
	owes    int                       // chunks since the last chunk acknowledgement
	ackedAt time.Time

	open         bool // a blob has been begun
	header, body []byte
	length       int
}

// Downloading returns the header of the blob that is arriving, as much of its body as has, and its whole length.
func (l *Link) Downloading() (header, body []byte, length int) {
	if d := &l.download; d.open {
		return d.header, d.body, d.length
	}
	return nil, nil, 0
}

func (l *Link) receiveChunk(in *cursor.Reader, isPiece bool, handler Handler) {
	d := &l.download
	number, kind := readNumber(in), in.Uvarint(headChunk)
	piece := 0
	if isPiece {
		piece = in.Count(pieces - 1)
		in.Require(in.Len() <= shortPacket)
	}
	if !in.Require(l.options.MaxBlob > 0 && number < d.next+chunkWindow) {
		return
	}
	body, whole := in.Rest(), true
	if isPiece && number >= d.next {
		body, whole = d.join(number, piece, body)
	}
	if !whole {
		return
	}
	d.owes++
	switch {
	case number > d.next:
		if d.early == nil {
			d.early = map[uint64]chunk{}
		}
		d.early[number] = chunk{kind: kind, bytes: slices.Clone(body)}
	case number == d.next:
		for c, have := (chunk{kind: kind, bytes: body}), true; have; c, have = d.early[d.next] {
			delete(d.early, d.next)
			delete(d.partial, d.next)
			d.next++
			in.Require(l.assemble(c, handler))
		}
	}
}

// join takes a piece of a chunk. If that was the last to come, it returns the whole chunk.
func (d *downloader) join(number uint64, index int, piece []byte) (body []byte, whole bool) {
	if d.partial == nil {
		d.partial = map[uint64][pieces][]byte{}
	}
	have := d.partial[number]
	have[index] = slices.Clone(piece)
	d.partial[number] = have
	if slices.ContainsFunc(have[:], func(piece []byte) bool { return len(piece) == 0 }) {
		return nil, false
	}
	return slices.Concat(have[:]...), true
}

// assemble takes the next chunk, and reports whether it fits.
func (l *Link) assemble(c chunk, handler Handler) bool {
	d := &l.download
	switch {
	case c.kind == headChunk:
		head := cursor.NewReader(c.bytes)
		d.length = head.Count(l.options.MaxBlob)
		d.header = slices.Clone(head.Rest())
		d.body = nil
		d.open = head.Err() == nil
	case d.open && len(d.body)+len(c.bytes) <= d.length:
		d.body = append(d.body, c.bytes...) // It grows only by what really came.
	default:
		d.open = false
	}
	if !d.open {
		return false
	}
	if body := d.body; len(body) == d.length {
		d.open = false
		d.body = nil
		handler.Blob(d.header, body)
	}
	return true
}

func (l *Link) sendChunkAck(now time.Time) {
	const shortestGap = 4 * time.Millisecond
	d := &l.download
	if d.owes == 0 || now.Sub(d.ackedAt) < shortestGap {
		return
	}
	var bits [chunkWindow / 8]byte
	used := uint64(0)
	for number := range d.early {
		bit := number - d.next
		bits[bit/8] |= 1 << (bit % 8)
		used = max(used, bit/8+1)
	}
	d.owes = 0
	d.ackedAt = now
	l.write(append(l.begin(chunkAckPacket, d.next), bits[:used]...))
}
