package jitter

import (
	"cmp"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"testing"
)

const millisecond = Frame / 20

// tally is a codec whose payloads are frame numbers, and which notes what it is asked for.
type tally struct {
	buffer               *Buffer
	order                []int
	heardAt              map[int]int64
	recovered, concealed int
}

func (c *tally) note(number int, frame []float32) {
	c.order = append(c.order, number)
	c.heardAt[number] = c.buffer.now
	for i := range frame {
		frame[i] = 0.1
	}
}

func (c *tally) Decode(payload []byte, frame []float32) {
	c.note(int(binary.BigEndian.Uint32(payload)), frame)
}

func (c *tally) Recover(next []byte, frame []float32) {
	c.note(int(binary.BigEndian.Uint32(next))-1, frame)
	c.recovered++
}

func (c *tally) Conceal([]float32) { c.concealed++ }

// delay returns the milliseconds from when a frame was sent, on an even clock, to when it began to play.
func (c *tally) delay(number int) int64 {
	return (c.heardAt[number] - int64(number)*Frame) / millisecond
}

type arrival struct {
	at     int64
	packet []byte
}

// send returns the arrivals of a run of frames. The network gives each its delays in milliseconds: none if it is lost.
func send(first, count, offset int, network func(number int) []float64) (all []arrival) {
	for number := first; number < first+count; number++ {
		for _, delay := range network(number) {
			payload := binary.BigEndian.AppendUint32(nil, uint32(number))
			all = append(all, arrival{
				int64(number)*Frame + int64(delay*millisecond),
				Append(nil, number+offset, number == first+count-1, payload),
			})
		}
	}
	return all
}

func even(int) []float64 { return []float64{30} }

func listen(t *testing.T, arrivals []arrival) *tally {
	t.Helper()
	slices.SortStableFunc(arrivals, func(a, b arrival) int { return cmp.Compare(a.at, b.at) })
	c := &tally{heardAt: map[int]int64{}}
	c.buffer = New(c)
	out := make([]float32, 240)
	for end := arrivals[len(arrivals)-1].at + 50*Frame; c.buffer.now < end; c.buffer.Read(out) {
		for ; len(arrivals) > 0 && arrivals[0].at <= c.buffer.now; arrivals = arrivals[1:] {
			p, _ := Parse(arrivals[0].packet)
			c.buffer.Put(&p)
		}
	}
	if _, playing := c.buffer.Power(); playing || !slices.IsSorted(c.order) || len(c.order) != len(c.heardAt) {
		t.Fatalf("it played out of order, twice, or for ever: %v", c.order)
	}
	return c
}

func TestAnEvenNetworkCostsOneFrameAlsoAcrossPausesAndTheCountsWrap(t *testing.T) {
	c := listen(t, slices.Concat(send(0, 100, 32700, even), send(103, 50, 32700, even), send(900, 50, 32700, even)))
	for _, number := range c.order {
		if delay := c.delay(number); delay < 50 || delay > 56 {
			t.Fatalf("frame %d is delayed by %d ms", number, delay)
		}
	}
	if len(c.order) != 200 || c.concealed+c.recovered != 0 {
		t.Errorf("%d frames, %d recovered, %d concealed", len(c.order), c.recovered, c.concealed)
	}
}

func TestLostFramesAreRecoveredAndDelayNothing(t *testing.T) {
	c := listen(t, send(0, 200, 0, func(number int) []float64 {
		if number == 50 || number == 70 || number >= 100 && number < 104 {
			return nil
		}
		return even(number)
	}))
	if c.recovered != 3 || c.concealed != 3 || c.delay(110) > c.delay(40) {
		t.Errorf("%d recovered, %d concealed; the delay goes from %d to %d ms",
			c.recovered, c.concealed, c.delay(40), c.delay(110))
	}
}

func TestLossAmidJitterIsNearlyAllRecovered(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	c := listen(t, send(0, 3000, 0, func(int) []float64 {
		if random.Float64() < 0.05 {
			return nil
		}
		return []float64{30 + 20*random.Float64()}
	}))
	t.Logf("of 3000 frames, %d are recovered and %d concealed; the last waited %d ms",
		c.recovered, c.concealed, c.delay(2990)-50)
	if c.concealed > 15 || c.recovered < 120 || c.delay(2990) > 50+30 {
		t.Error("want 15 concealed and 30 ms at most")
	}
}

func TestItGrowsForJitterAndShrinksAfter(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	c := listen(t, send(0, 2000, 0, func(number int) []float64 {
		if number < 200 || number > 1200 {
			return even(number)
		}
		return []float64{30 + 80*random.Float64(), 30 + 80*random.Float64()}[:1+number%7/6] // reordered, and some twice
	}))
	if lost := 2000 - len(c.order); lost > 10 || c.delay(1100) < 110 || c.delay(1100) > 140 || c.delay(1990) > 58 {
		t.Errorf("%d frames are lost; the delay is %d ms in the jitter, and %d after",
			lost, c.delay(1100), c.delay(1990))
	}
}

func TestClockDriftIsAbsorbedWithoutAGap(t *testing.T) {
	for _, drift := range []float64{-0.002, 0.002} { // ten times that of a poor sound card
		c := listen(t, send(0, 6000, 0, func(number int) []float64 {
			return []float64{300 + 20*drift*float64(number)}
		}))
		if wait := float64(c.delay(5990)) - 300 - 20*drift*5990; len(c.order) != 6000 ||
			c.concealed != 0 || wait < 20 || wait > 36 {
			t.Errorf("at %g: %d frames, %d concealed, and the last waited %.0f ms",
				drift, len(c.order), c.concealed, wait)
		}
	}
}

func TestAStallLosesNoWordsUnlessItIsLongAndIsCaughtUp(t *testing.T) {
	for stall, mayLose := range map[float64]int{100: 0, 300: 0, 2000: 90} {
		c := listen(t, send(0, 1500, 0, func(number int) []float64 {
			if since := 20 * float64(number-100); since >= 0 {
				return []float64{30 + max(stall-since, 0)}
			}
			return even(number)
		}))
		if lost := 1500 - len(c.order); lost > mayLose || c.delay(1490) > 58 {
			t.Errorf("a stall of %g ms loses %d frames, and leaves a delay of %d ms", stall, lost, c.delay(1490))
		}
	}
}

func TestASenderWhoStartsAgainIsHeardAtOnce(t *testing.T) {
	for _, offset := range []int{-120, 9000, 16384} {
		c := listen(t, slices.Concat(send(0, 100, 0, even), send(120, 100, offset, even)))
		if len(c.order) != 200 || c.delay(120) > 56 {
			t.Errorf("offset %d: %d frames, delayed by %d ms", offset, len(c.order), c.delay(120))
		}
	}
}
