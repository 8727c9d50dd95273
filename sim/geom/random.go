package geom

// Random is a stream of random numbers whose whole state is its value, so it
// can live in a component. Any number is a good seed. It is SplitMix64, by
// Steele, Lea and Flood.
type Random uint64

// Uint64 returns the next 64 bits.
func (r *Random) Uint64() uint64 {
	*r += 0x9e3779b97f4a7c15
	z := uint64(*r)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Below returns a whole number in [0, n), for n up to 2³¹.
func (r *Random) Below(n int) int { return int(r.Uint64() >> 32 * uint64(n) >> 32) }

// Between returns a number from low to high.
func (r *Random) Between(low, high float32) float32 {
	return Lerp(low, high, float32(float32(r.Uint64()>>40)*(1.0/(1<<24))))
}
