package link

import (
	"encoding/binary"
	"time"
)

const (
	chunkRoom   = MaxPacket - 20 // bytes of a blob in a packet
	chunkWindow = 2048           // chunks from the first that is not acknowledged to the last that is sent
)

// A blob is numbered chunks. Its first holds its length and its header, and drops any blob that is not whole.
const (
	bodyChunk = iota
	headChunk
)

type uploader struct {
	queue    []blob
	chunks   []chunk // sent, from the first that is not acknowledged
	first    uint64  // its number
	inFlight int
	lost     int
	newest   time.Time // when the latest chunk to be acknowledged was sent
	pace     pace
}

type blob struct{ head, body []byte }

type chunk struct {
	kind          uint64
	bytes         []byte
	sentAt        time.Time
	acked, isLost bool
	resent        bool
}

// SendBlob queues a blob with a short header. The body must never change.
func (l *Link) SendBlob(header, body []byte) {
	l.upload.queue = append(l.upload.queue, blob{append(binary.AppendUvarint(nil, uint64(len(body))), header...), body})
}

// DropBlobs forgets what has not been sent of the blobs. One that has been begun will never be delivered.
func (l *Link) DropBlobs() { l.upload.queue = nil }

// Uploading reports whether any blob is not yet acknowledged.
func (l *Link) Uploading() bool { return len(l.upload.queue)+len(l.upload.chunks) > 0 }

// pump sends the chunks that the pace allows, the lost ones first, and a receipt if one is due.
func (l *Link) pump(now time.Time) {
	l.sendReceipt(now)
	if !l.Uploading() {
		return
	}
	u, roundTrip := &l.upload, l.RoundTrip()
	u.findLost(now, roundTrip)
	allowed := u.pace.allow(now, roundTrip, u.inFlight)
	for i := 0; allowed > 0 && u.lost > 0; i++ {
		if c := &u.chunks[i]; c.isLost {
			c.isLost, c.resent, u.lost = false, true, u.lost-1
			l.sendChunk(i, now)
			allowed--
		}
	}
	for ; allowed > 0 && len(u.queue) > 0 && len(u.chunks) < chunkWindow; allowed-- {
		u.chunks = append(u.chunks, u.cut())
		l.sendChunk(len(u.chunks)-1, now)
	}
}

func (u *uploader) cut() (c chunk) {
	b := &u.queue[0]
	if b.head != nil {
		c, b.head = chunk{kind: headChunk, bytes: b.head}, nil
	} else {
		size := min(len(b.body), chunkRoom)
		c, b.body = chunk{kind: bodyChunk, bytes: b.body[:size]}, b.body[size:]
	}
	if len(b.body) == 0 {
		u.queue[0], u.queue = blob{}, u.queue[1:]
	}
	return c
}

func (l *Link) sendChunk(i int, now time.Time) {
	u, c := &l.upload, &l.upload.chunks[i]
	c.sentAt = now
	u.inFlight++
	u.pace.spend()
	l.write(append(l.begin(chunkPacket, u.first+uint64(i), c.kind), c.bytes...))
}

// findLost gives up on a chunk that one sent well after it has overtaken, or that is long overdue.
func (u *uploader) findLost(now time.Time, roundTrip time.Duration) {
	overtaken, overdue := u.newest.Add(-roundTrip/4), now.Add(-roundTrip*3/2-heartbeat/2)
	for i := range u.chunks {
		if c := &u.chunks[i]; !c.acked && !c.isLost && (c.sentAt.Before(overtaken) || c.sentAt.Before(overdue)) {
			c.isLost, u.lost, u.inFlight = true, u.lost+1, u.inFlight-1
			u.pace.lose()
		}
	}
}

// acknowledge reads a receipt: the first chunk that is lacking, and a bit for each from there on.
func (u *uploader) acknowledge(r *reader, now time.Time) {
	lacking := r.number()
	if r.bad = r.bad || lacking > u.first+uint64(len(u.chunks)); r.bad {
		return
	}
	for i := range u.chunks {
		c, bit := &u.chunks[i], int64(u.first)+int64(i)-int64(lacking)
		if bit >= 8*int64(len(r.bytes)) {
			break
		}
		if c.acked || bit >= 0 && r.bytes[bit/8]&(1<<(bit%8)) == 0 {
			continue
		}
		if c.acked = true; c.isLost {
			c.isLost, u.lost = false, u.lost-1
		} else {
			u.inFlight--
		}
		if u.pace.deliver(); !c.resent { // Of two sendings, nobody knows which arrived.
			u.pace.measure(now.Sub(c.sentAt))
			if c.sentAt.After(u.newest) {
				u.newest = c.sentAt
			}
		}
	}
	for len(u.chunks) > 0 && u.chunks[0].acked {
		u.chunks[0], u.chunks, u.first = chunk{}, u.chunks[1:], u.first+1
	}
}
