package route

type entry struct {
	cost  float32
	index int32
}

// A queue is a binary heap that pops the cheapest entry first.
type queue []entry

func (q *queue) push(e entry) {
	*q = append(*q, e)
	heap, i := *q, len(*q)-1
	for ; i > 0 && e.cost < heap[(i-1)/2].cost; i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i] = e
}

func (q *queue) pop() entry {
	heap, size := *q, len(*q)-1
	top, last, i := heap[0], heap[size], 0
	for child := 1; child < size; i, child = child, 2*child+1 {
		if child+1 < size && heap[child+1].cost < heap[child].cost {
			child++
		}
		if last.cost <= heap[child].cost {
			break
		}
		heap[i] = heap[child]
	}
	heap[i] = last
	*q = heap[:size]
	return top
}
