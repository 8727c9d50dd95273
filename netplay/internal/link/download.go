package link

import (
	"slices"
	"time"
)

type downloader struct {
	next    uint64                    // the chunk that it lacks first
	early   map[uint64]chunk          // those after it
	partial map[uint64][pieces][]byte // those of which some pieces have come
	owes    int                       // chunks since the last receipt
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

func (l *Link) receiveChunk(r *reader, isPiece bool, owner Owner) {
	d := &l.download
	number, kind := r.number(), r.number()
	r.bad = r.bad || l.options.MaxBlob == 0 || kind > headChunk || number >= d.next+chunkWindow
	if r.bad {
		return
	}
	if isPiece && number >= d.next && !d.join(number, r) {
		return
	}
	d.owes++
	switch {
	case number > d.next:
		if d.early == nil {
			d.early = map[uint64]chunk{}
		}
		d.early[number] = chunk{kind: kind, bytes: slices.Clone(r.bytes)}
	case number == d.next:
		for c, have := (chunk{kind: kind, bytes: r.bytes}), true; have; c, have = d.early[d.next] {
			delete(d.early, d.next)
			delete(d.partial, d.next)
			d.next++
			r.bad = !l.assemble(c, owner) || r.bad
		}
	}
}

// join takes a piece of a chunk. If that was the last to come, it leaves the whole chunk in the reader.
func (d *downloader) join(number uint64, r *reader) (whole bool) {
	index := r.number()
	r.bad = r.bad || index >= pieces || len(r.bytes) > shortPacket
	if r.bad {
		return false
	}
	if d.partial == nil {
		d.partial = map[uint64][pieces][]byte{}
	}
	have := d.partial[number]
	have[index] = slices.Clone(r.bytes)
	d.partial[number] = have
	r.bytes = slices.Concat(have[:]...)
	return !slices.ContainsFunc(have[:], func(piece []byte) bool { return len(piece) == 0 })
}

// assemble takes the next chunk, and reports whether it fits.
func (l *Link) assemble(c chunk, owner Owner) bool {
	d := &l.download
	if c.kind == headChunk {
		head := reader{bytes: c.bytes}
		length := head.number()
		d.open = !head.bad && length <= uint64(l.options.MaxBlob)
		d.header = slices.Clone(head.bytes)
		d.body = nil
		d.length = int(length)
	} else if d.open = d.open && len(d.body)+len(c.bytes) <= d.length; d.open {
		d.body = append(d.body, c.bytes...) // It grows only by what really came.
	}
	if !d.open {
		return false
	}
	if body := d.body; len(body) == d.length {
		d.open = false
		d.body = nil
		owner.Blob(d.header, body)
	}
	return true
}

func (l *Link) sendReceipt(now time.Time) {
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
	l.write(append(l.begin(receiptPacket, d.next), bits[:used]...))
}
