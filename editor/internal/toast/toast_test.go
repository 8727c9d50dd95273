package toast

import (
	"errors"
	"strings"
	"testing"
)

func (l List) texts() string {
	var texts []string
	for _, t := range l {
		texts = append(texts, t.Text)
	}
	return strings.Join(texts, " ")
}

func TestAnErrorReplacesTheLastAndOnlyFourShow(t *testing.T) {
	var l List
	l.Tell("a")
	if l.Warn(nil) || !l.Warn(errors.New("x")) || !l.Warn(errors.New("y")) || l.texts() != "a y" {
		t.Errorf("it shows %q", l.texts())
	}
	for _, text := range []string{"b", "a", "c", "d"} {
		l.Tell(text)
	}
	if l.texts() != "b a c d" {
		t.Errorf("it shows %q", l.texts())
	}
}

func TestALongMessageStaysLongerAndAStallIsNoReading(t *testing.T) {
	var l List
	long := strings.Repeat("x", 150)
	l.Tell("short")
	l.Tell(long)
	l.Age(60)
	if len(l) != 2 {
		t.Fatalf("after a stall it shows %q", l.texts())
	}
	for range 5 * 60 {
		l.Age(1.0 / 60)
	}
	if l.texts() != long {
		t.Errorf("after 5 s it shows %q", l.texts())
	}
}
