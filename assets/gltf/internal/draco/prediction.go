package draco

import (
	"math/bits"
	"slices"
)

// The ways to guess an entry from those before it.
const (
	unpredicted      = -2
	byDifference     = 0
	byParallelogram  = 1
	byParallelograms = 4
	byTriangleShape  = 5 // of texture coordinates
	byFaceNormals    = 6
)

// The ways to correct a guess.
const (
	wrapTransform       = 1
	octahedronTransform = 3
)

// A predictor writes its guess at an entry, and reports whether it has one.
type predictor func(entry int32, guess []int32) bool

// predict turns an attribute's corrections into its values. With no better guess, an entry is like the last.
func (d *decoder) predict(a *attribute, method int8) {
	d.check(method == byDifference || a.order != nil, values)
	guesser := predictor(func(int32, []int32) bool { return false })
	switch method {
	case byDifference, byFaceNormals:
	case byParallelogram:
		guesser = func(entry int32, guess []int32) bool {
			return a.parallelogram(entry, a.order.reachedAt[entry], guess)
		}
	case byParallelograms:
		guesser = d.parallelograms(a)
	case byTriangleShape:
		guesser = d.triangleShape(a)
	default:
		d.check(false, values)
	}
	var correct func(guess, entry []int32)
	if a.storage == asNormals {
		o := d.octahedron(bits.Len32(d.Uint32()))
		d.Uint32() // its centre, which follows from its size
		correct = o.correct
		if method == byFaceNormals {
			guesser = d.faceNormals(a, o)
		}
	} else {
		d.check(method != byFaceNormals, values)
		correct = d.wrap()
	}
	guess := make([]int32, a.width)
	for entry := range int32(a.count) {
		if !guesser(entry, guess) && entry > 0 {
			copy(guess, a.at(entry-1))
		}
		correct(guess, a.at(entry))
	}
}

// wrap reads the range of an attribute, round which its corrections wrap.
func (d *decoder) wrap() func(guess, entry []int32) {
	least, most := int32(d.Uint32()), int32(d.Uint32())
	d.check(least <= most, values)
	return func(guess, entry []int32) {
		for i := range entry {
			entry[i] += min(max(guess[i], least), most)
			if entry[i] > most {
				entry[i] -= most - least + 1
			} else if entry[i] < least {
				entry[i] += most - least + 1
			}
		}
	}
}

// parallelogram completes the face across from a corner, if that has been decoded.
func (a *attribute) parallelogram(entry, c int32, guess []int32) bool {
	across := a.order.opposite[c]
	if across == none {
		return false
	}
	far, left, right := a.order.entry(across), a.order.entry(next(across)), a.order.entry(previous(across))
	if max(far, left, right) >= entry {
		return false
	}
	for i := range guess {
		guess[i] = a.at(left)[i] + a.at(right)[i] - a.at(far)[i]
	}
	return true
}

// parallelograms guesses the mean of the parallelograms about a vertex, less those that lie over a crease.
func (d *decoder) parallelograms(a *attribute) predictor {
	const most = 4
	var creases [most]*flagReader // by how many parallelograms there are
	var guesses [most][]int32
	for i := range most {
		guesses[i] = make([]int32, a.width)
		if d.count() > 0 {
			creases[i] = d.flags()
		}
	}
	return func(entry int32, mean []int32) bool {
		found := 0
		for c := range a.order.fan(a.order.reachedAt[entry]) {
			if found < most && a.parallelogram(entry, c, guesses[found]) {
				found++
			}
		}
		clear(mean)
		used := int32(0)
		for _, guess := range guesses[:found] {
			d.check(creases[found-1] != nil, values)
			if !creases[found-1].next() {
				used++
				for i := range mean {
					mean[i] += guess[i]
				}
			}
		}
		for i := range mean {
			mean[i] /= max(used, 1)
		}
		return used > 0
	}
}

// A vector is a quantized position, or is made from such. It overflows as the encoder's does.
type vector [3]int64

func (v vector) minus(w vector) vector { return vector{v[0] - w[0], v[1] - w[1], v[2] - w[2]} }
func (v vector) dot(w vector) int64    { return v[0]*w[0] + v[1]*w[1] + v[2]*w[2] }

func (d *decoder) position(c int32) vector {
	p := d.positions.at(d.positions.entryOf[d.mesh.Indices[c]])
	return vector{int64(p[0]), int64(p[1]), int64(p[2])}
}

// triangleShape guesses that a face has the same shape in the texture as in space. A flag says which way it lies.
func (d *decoder) triangleShape(a *attribute) predictor {
	count := int(d.Uint32())
	d.check(d.positions != nil && a.width == 2 && count <= a.count, values)
	unchanged := d.flags()
	sides := make([]int64, count)
	side := int64(1)
	for i := range sides {
		if !unchanged.next() {
			side = -side
		}
		sides[i] = side
	}
	return func(entry int32, guess []int32) bool {
		c := a.order.reachedAt[entry]
		from, to := a.order.entry(next(c)), a.order.entry(previous(c))
		if from >= entry {
			return false
		}
		copy(guess, a.at(from))
		origin := d.position(next(c))
		base, tip := d.position(previous(c)).minus(origin), d.position(c).minus(origin)
		baseSquared := base.dot(base)
		if to >= entry || slices.Equal(guess, a.at(to)) || baseSquared == 0 {
			return true
		}
		along := base.dot(tip)
		for i := range tip {
			tip[i] -= along * base[i] / baseSquared
		}
		d.check(len(sides) > 0, values)
		across := pop(&sides) * int64(squareRoot(uint64(tip.dot(tip))*uint64(baseSquared)))
		u, v := int64(guess[0]), int64(guess[1])
		du, dv := int64(a.at(to)[0])-u, int64(a.at(to)[1])-v
		guess[0] = int32((u*baseSquared + along*du + across*dv) / baseSquared)
		guess[1] = int32((v*baseSquared + along*dv - across*du) / baseSquared)
		return true
	}
}

// squareRoot rounds down. It is Newton's method, from above.
func squareRoot(n uint64) uint64 {
	root := uint64(1) << ((bits.Len64(n) + 1) / 2)
	for root > 0 && root > n/root {
		root = (root + n/root) / 2
	}
	return root
}
