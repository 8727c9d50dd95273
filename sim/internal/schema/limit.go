package schema

import (
	"fmt"

	"tumbledown/sim/geom"
)

// limit is the closed range that every number of a field must lie in.
type limit struct{ low, high float32 }

// Even a field with no stated limit has one, so that products of a few of them stay finite.
const widest = 1e6

func parseLimit(text string) (limit, error) {
	l := limit{-widest, widest}
	if text == "" {
		return l, nil
	}
	if _, err := fmt.Sscanf(text, "%g up", &l.low); err == nil {
		return l, nil
	}
	_, err := fmt.Sscanf(text, "%g to %g", &l.low, &l.high)
	return l, err
}

func (l limit) holds(number float32) bool { return geom.Clamp(number, l.low, l.high) == number }

func (l limit) String() string { return fmt.Sprintf("from %s to %s", plain(l.low), plain(l.high)) }

// integerRange returns what both the limit and the width of an Integer allow.
func (f *Field) integerRange() (low, high int) {
	bits := min(8*int(f.width), 30)
	high = 1<<bits - 1
	if f.signed {
		low, high = -1<<(bits-1), 1<<(bits-1)-1
	}
	return max(low, int(f.limit.low)), min(high, int(f.limit.high))
}
