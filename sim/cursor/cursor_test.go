package cursor_test

import (
	"bytes"
	"errors"
	"io"
	"math"
	"strings"
	"testing"

	"tumbledown/sim/cursor"
)

type record struct {
	flag   bool
	word   uint32
	long   uint64
	float  float32
	count  int
	signed int64
	text   string
}

func read(in *cursor.Reader) record {
	return record{in.Bool(), in.Uint32(), in.Uint64(), in.Float32(), in.Count(300), in.Varint(), in.Text()}
}

// Replays that users have stored are made of these bytes.
const stored = "\x01" + "\x04\x03\x02\x01" + "\x00\x00\x00\x00\x00\x00\x00\x80" + "\x00\x00\xc0\xbf" +
	"\xac\x02" + "\x05" + "\x03é!"

func TestValuesHaveTheirStoredBytes(t *testing.T) {
	want := record{true, 0x01020304, 1 << 63, -1.5, 300, -3, "é!"}
	var out cursor.Writer
	out.Bool(want.flag)
	out.Uint32(want.word)
	out.Uint64(want.long)
	out.Float32(want.float)
	out.Count(want.count)
	out.Varint(want.signed)
	out.Text(want.text)
	if string(out.Bytes) != stored {
		t.Errorf("it wrote %q", out.Bytes)
	}
	in := cursor.NewReader([]byte(stored))
	if got := read(in); got != want || in.Err() != nil || in.Len() != 0 {
		t.Errorf("it read %+v (%v), and left %d bytes", got, in.Err(), in.Len())
	}
}

func TestTheExtremesOfAVarintComeBack(t *testing.T) {
	for _, want := range []int64{math.MinInt64, -1, 0, math.MaxInt64} {
		var out cursor.Writer
		out.Varint(want)
		if got := cursor.NewReader(out.Bytes).Varint(); got != want {
			t.Errorf("%d came back as %d", want, got)
		}
	}
}

func TestACutAnywhereIsCalledSo(t *testing.T) {
	for length := range len(stored) {
		in := cursor.NewReader([]byte(stored[:length]))
		read(in)
		if !errors.Is(in.Err(), cursor.ErrShort) {
			t.Errorf("%d bytes gave %v", length, in.Err())
		}
	}
}

func TestWhatIsOutOfRangeIsRefused(t *testing.T) {
	for name, spoiled := range map[string]string{
		"a bool of 2":            "\x02" + stored[1:],
		"a count past its limit": strings.Replace(stored, "\xac\x02", "\xad\x02", 1),
		"a varint past 64 bits":  strings.Replace(stored, "\x05", strings.Repeat("\xff", 10)+"\x01", 1),
	} {
		in := cursor.NewReader([]byte(spoiled))
		read(in)
		if !errors.Is(in.Err(), cursor.ErrInvalid) {
			t.Errorf("%s gave %v", name, in.Err())
		}
	}
}

func TestAfterAnErrorItReadsZerosAndKeepsThatError(t *testing.T) {
	in := cursor.NewReader([]byte(stored))
	in.Fail(io.ErrNoProgress)
	if got := read(in); got != (record{}) || in.Require(true) || !errors.Is(in.Err(), io.ErrNoProgress) {
		t.Errorf("it read %+v (%v)", got, in.Err())
	}
}

func TestAppendingToWhatWasTakenLeavesTheRestAlone(t *testing.T) {
	in := cursor.NewReader([]byte("ab"))
	_ = append(in.Take(1), 'x')
	if rest := in.Rest(); !bytes.Equal(rest, []byte("b")) {
		t.Errorf("the rest is %q", rest)
	}
}
