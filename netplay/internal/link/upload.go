package link

import (
	"encoding/binary"
	"time"

	"tumbledown/sim/cursor"
)

const (
	chunkHeader = 20   // bytes, at most
	pieces      = 3    // in which a chunk goes again, if packets have had to get shorter since it was cut
	chunkWindow = 2048 // chunks from the first that is not acknowledged to the last that is sent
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
	newest   time.Time     // when the latest chunk to be acknowledged was sent
	latest   time.Duration // its round trip
	wait     wait
	pacer    pacer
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

// pump sends the chunks that the pacer allows, the lost ones first, and a chunk acknowledgement if one is due.
func (l *Link) pump(now time.Time) {
	l.sendChunkAck(now)
	if !l.Uploading() {
		return
	}
	u, roundTrip := &l.upload, l.RoundTrip()
	u.findLost(now, roundTrip)
	allowed := u.pacer.allow(now, roundTrip, u.inFlight)
	for i := 0; allowed > 0 && u.lost > 0; i++ {
		if c := &u.chunks[i]; c.isLost {
			c.isLost = false
			c.resent = true
			u.lost--
			l.sendChunk(i, now)
			allowed--
		}
	}
	for ; allowed > 0 && len(u.queue) > 0 && len(u.chunks) < chunkWindow; allowed-- {
		u.chunks = append(u.chunks, u.cut(l.mtu.longest-chunkHeader))
		l.sendChunk(len(u.chunks)-1, now)
	}
}

func (u *uploader) cut(room int) (c chunk) {
	b := &u.queue[0]
	if b.head != nil {
		c = chunk{kind: headChunk, bytes: b.head}
		b.head = nil
	} else {
		size := min(len(b.body), room)
		c = chunk{kind: bodyChunk, bytes: b.body[:size]}
		b.body = b.body[size:]
	}
	if len(b.body) == 0 {
		u.queue[0] = blob{} // so that its body can be freed
		u.queue = u.queue[1:]
	}
	return c
}

func (l *Link) sendChunk(i int, now time.Time) {
	u, c := &l.upload, &l.upload.chunks[i]
	c.sentAt = now
	u.inFlight++
	u.pacer.spend()
	number, size := u.first+uint64(i), len(c.bytes)
	if size <= l.mtu.longest-chunkHeader {
		l.write(append(l.begin(chunkPacket, number, c.kind), c.bytes...))
		return
	}
	for piece := range pieces {
		packet := l.begin(piecePacket, number, c.kind, uint64(piece))
		l.write(append(packet, c.bytes[size*piece/pieces:size*(piece+1)/pieces]...))
	}
}

// findLost gives up on a chunk that one sent well after it has overtaken, or that is long overdue.
func (u *uploader) findLost(now time.Time, roundTrip time.Duration) {
	const shortestWait = 250 * time.Millisecond // On a slow path, the first chunks queue before any has been timed.
	overtaken := u.newest.Add(-roundTrip / 4)
	overdue := now.Add(-max(max(roundTrip, u.latest)*3/2+heartbeat/2, shortestWait))
	for i := range u.chunks {
		if c := &u.chunks[i]; !c.acked && !c.isLost && (c.sentAt.Before(overtaken) || c.sentAt.Before(overdue)) {
			c.isLost = true
			u.lost++
			u.inFlight--
			u.pacer.lose()
		}
	}
}

// acknowledge reads a chunk acknowledgement: the first chunk that is lacking, and a bit for each from there on.
func (u *uploader) acknowledge(in *cursor.Reader, now time.Time) {
	lacking, bits := readNumber(in), in.Rest()
	if !in.Require(lacking <= u.first+uint64(len(u.chunks))) {
		return
	}
	for i := range u.chunks {
		c, bit := &u.chunks[i], int64(u.first)+int64(i)-int64(lacking)
		if bit >= 8*int64(len(bits)) {
			break
		}
		if c.acked || bit >= 0 && bits[bit/8]&(1<<(bit%8)) == 0 {
			continue
		}
		c.acked = true
		if c.isLost {
			c.isLost = false
			u.lost--
		} else {
			u.inFlight--
		}
		u.wait = wait{}
		u.pacer.deliver()
		if !c.resent { // Of two sendings, nobody knows which arrived.
			u.pacer.measure(now.Sub(c.sentAt), now)
			if !c.sentAt.Before(u.newest) {
				u.newest = c.sentAt
				u.latest = now.Sub(c.sentAt)
			}
		}
	}
	for len(u.chunks) > 0 && u.chunks[0].acked {
		u.chunks[0] = chunk{}
		u.chunks = u.chunks[1:]
		u.first++
	}
}
