package store

// Forest is a union–find over the numbers from 0. Each holds a lower number of its set, or itself if
// it is the lowest. So a set's root does not depend on the order in which it was put together.
type Forest []int32

// Root returns the lowest number of the set that a number is in.
func (f Forest) Root(number int32) int32 {
	for f[number] != number {
		f[number] = f[f[number]]
		number = f[number]
	}
	return number
}

// Unite makes one set of those that two numbers are in.
func (f Forest) Unite(a, b int32) {
	a, b = f.Root(a), f.Root(b)
	f[max(a, b)] = min(a, b)
}
