package jitter

import "slices"

// transits holds how late the last three seconds of packets were, against the sender's clock.
// The two clocks start anywhere, so only differences between transits mean anything.
type transits struct {
	recent, sorted [150]int64
	count          int
}

func (t *transits) add(transit int64) {
	size, slot := min(t.count, len(t.recent)), &t.recent[t.count%len(t.recent)]
	sorted := t.sorted[:size]
	if size == len(t.recent) {
		oldest, _ := slices.BinarySearch(sorted, *slot)
		sorted = slices.Delete(sorted, oldest, oldest+1)
	}
	place, _ := slices.BinarySearch(sorted, transit)
	_ = slices.Insert(sorted, place, transit) // in place: there is room
	*slot = transit
	t.count++
}

// delay returns the transit at which to play: that of all but the slowest twentieth, and a frame
// more. So when a packet is lost the next is already there, with its spare copy of the lost frame.
func (t *transits) delay() int64 {
	const margin, widest = Frame + Frame/8, 15 * Frame
	return min(t.sorted[min(t.count, len(t.recent))*19/20], t.sorted[0]+widest) + margin
}
