package solver

import "unsafe"

// cacheLine is the bytes that most CPUs bring from memory at once.
const cacheLine = 64

// fetch brings a run of items into the cache. A pass that met them as it went would wait for one line of memory at a
// time, where this loop waits for dozens at once. Go has no prefetch instruction, so it reads a byte
// of each line, and the caller stores their sum only so that the compiler keeps the reads.
func fetch[T any](first *T, count int) (sum byte) {
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(first)), count*int(unsafe.Sizeof(*first)))
	for i := 0; i < len(bytes); i += cacheLine {
		sum += bytes[i]
	}
	return sum
}

// fetchNormals fetches what push reads of a batch.
func (s *Solver) fetchNormals(k *batch) {
	s.fetched = fetch(k, 1) + fetch(&k.points[0], len(k.points))
}

// fetchAll fetches the whole of a batch.
func (s *Solver) fetchAll(k *batch) {
	s.fetchNormals(k)
	s.fetched += fetch(k.wideFriction, 1)
}
