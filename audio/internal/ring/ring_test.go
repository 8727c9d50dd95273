package ring

import (
	"runtime"
	"testing"
)

func TestItemsCrossInOrderHoweverTheyWrap(t *testing.T) {
	const count = 3 * 5 * 1000
	r := New[int](11)
	go func() {
		for i := 0; i < count; runtime.Gosched() {
			if r.Write(i, i+1, i+2) {
				i += 3
			}
		}
	}()
	var got [5]int
	for want := 0; want < count; runtime.Gosched() {
		if r.Read(got[:]) {
			if got != [5]int{want, want + 1, want + 2, want + 3, want + 4} {
				t.Fatalf("at %d it gave %v", want, got)
			}
			want += len(got)
		}
	}
}
