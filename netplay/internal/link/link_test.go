package link

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

// end is a link, what it has sent, and what it has delivered.
type end struct {
	*Link
	packets, messages, blobs [][]byte
}

func newEnd(coalesce bool) *end {
	e := &end{}
	e.Link = New(func(packet []byte) { e.packets = append(e.packets, slices.Clone(packet)) },
		Options{MaxMessage: 100_000, MaxBlob: 100_000, Coalesce: coalesce}, time.Unix(0, 0))
	return e
}

func (e *end) Message(message []byte)   { e.messages = append(e.messages, slices.Clone(message)) }
func (e *end) Blob(header, body []byte) { e.blobs = append(e.blobs, slices.Concat(header, body)) }
func (e *end) Unreliable([]byte)        {}

// pass loses, repeats and holds back some of an end's packets, and hands over the rest in any order.
func pass(t *testing.T, random *rand.Rand, from, to *end, now time.Time) {
	t.Helper()
	packets := from.packets
	from.packets = nil
	random.Shuffle(len(packets), func(a, b int) { packets[a], packets[b] = packets[b], packets[a] })
	for _, packet := range packets {
		if random.IntN(4) == 0 {
			from.packets = append(from.packets, packet)
		}
		if random.IntN(3) == 0 {
			continue
		}
		if err := to.Receive(packet, now, to); err != nil && !errors.Is(err, errRepeated) {
			t.Fatalf("a packet of %d bytes: %v", len(packet), err)
		}
	}
}

func TestMessagesAndBlobsArriveOnceAndInOrder(t *testing.T) {
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		a := newEnd(seed%2 == 0)
		b := newEnd(false)
		now := time.Unix(0, 0)
		noise := func(most int) []byte {
			data := make([]byte, random.IntN(most))
			for i := range data {
				data[i] = byte(random.Int())
			}
			return data
		}
		var messages, blobs [][]byte
		for tick := 0; tick < 200 || a.Backlog() > 0 || a.Uploading(); tick++ {
			if tick < 200 {
				messages = append(messages, noise([]int{20, 20, 3000, 100_000}[tick%3+tick/199*2]))
				a.Send(messages[tick])
			}
			if tick < 200 && tick%40 == 0 {
				blobs = append(blobs, append([]byte("head"), noise(1+tick*500)...))
				a.SendBlob([]byte("head"), blobs[len(blobs)-1][4:])
			}
			now = now.Add(time.Second / 60)
			if tick > 10_000 {
				t.Fatalf("seed %d: it never ends", seed)
			}
			a.Flush(now)
			b.Flush(now)
			pass(t, random, a, b, now)
			pass(t, random, b, a, now)
		}
		if !slices.EqualFunc(b.messages, messages, bytes.Equal) || !slices.EqualFunc(b.blobs, blobs, bytes.Equal) {
			t.Errorf("seed %d: %d messages and %d blobs came, or not as they were sent",
				seed, len(b.messages), len(b.blobs))
		}
	}
}

func TestAnEndThatStandsStillIsNotTakenForAPathThatDropsPackets(t *testing.T) {
	a := newEnd(false)
	b := newEnd(false)
	now := time.Unix(0, 0)
	a.Send([]byte("hello"))
	for range 6 * 60 {
		now = now.Add(time.Second / 60)
		a.Flush(now)
	}
	for _, packet := range a.packets {
		_ = b.Receive(packet, now, b)
	}
	for _, packet := range b.packets {
		_ = a.Receive(packet, now, a)
	}
	if a.Blocked() || len(b.packets) < mostMisses {
		t.Errorf("after %d answers at once, it is blocked: %v", len(b.packets), a.Blocked())
	}
}

func TestTheRoundTripAndTheLossAreMeasured(t *testing.T) {
	const oneWay, held = 40 * time.Millisecond, 25 * time.Millisecond
	a := newEnd(false)
	b := newEnd(false)
	now := time.Unix(0, 0)
	for i := range 400 {
		for _, ends := range [][2]*end{{a, b}, {b, a}} {
			from, to := ends[0], ends[1]
			from.Send([]byte("hello"))
			from.Flush(now)
			now = now.Add(oneWay)
			if from == b || i%5 != 0 {
				_ = to.Receive(from.packets[0], now, to)
			}
			from.packets = nil
			now = now.Add(held)
		}
	}
	if a.RoundTrip() != 2*oneWay || a.Loss() != 0 || b.Loss() != 0.2 {
		t.Errorf("the round trip is %v, and the losses %v and %v", a.RoundTrip(), a.Loss(), b.Loss())
	}
}

func FuzzReceive(f *testing.F) {
	seeds := newEnd(false)
	seeds.Send([]byte("a message"))
	seeds.SendBlob([]byte("head"), []byte("body"))
	seeds.SendUnreliable([]byte("voice"))
	seeds.Flush(time.Unix(1, 0))
	var talk []byte
	for _, packet := range append(seeds.packets,
		[]byte{chunkAckPacket, 9, 1, 0b110}, []byte{probePacket, 10, 0}, []byte{probeAckPacket, 11, 3},
		[]byte{piecePacket, 12, 2, headChunk, 0, 1}, []byte{piecePacket, 13, 2, headChunk, 2, 1},
	) {
		talk = append(binary.AppendUvarint(talk, uint64(len(packet))), packet...)
	}
	f.Add(talk)
	f.Fuzz(func(t *testing.T, talk []byte) {
		e, now := newEnd(true), time.Unix(0, 0)
		e.Send(make([]byte, 5000))
		e.SendBlob(nil, make([]byte, 50_000))
		for len(talk) > 0 {
			e.Flush(now)
			length := min(1+int(talk[0]), len(talk))
			_ = e.Receive(talk[1:length], now, e)
			talk = talk[length:]
			now = now.Add(20 * time.Millisecond)
		}
		if u := e.upload; u.inFlight < 0 || u.lost < 0 || slices.ContainsFunc(e.packets, func(p []byte) bool {
			return len(p) > MaxPacket
		}) {
			t.Errorf("%d chunks are in flight and %d lost, or a packet is too long", u.inFlight, u.lost)
		}
	})
}
