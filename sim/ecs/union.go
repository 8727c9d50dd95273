package ecs

// Union tells which living entities have any of some kinds. It looks up 64 neighbouring indexes at once, so it suits
// a loop over many. It is good until one of those kinds is added or removed.
type Union struct {
	world   *World
	kinds   []Kind
	word    uint32 // one more than the number of the 64 that it looked up last
	present uint64
}

// Union returns that of some kinds.
func (w *World) Union(kinds []Kind) Union { return Union{world: w, kinds: kinds} }

// Has reports whether a living entity has any of the kinds.
func (u *Union) Has(e Entity) bool {
	word, bit := censusPlace(e)
	if u.word != e.index()/64+1 {
		u.word = e.index()/64 + 1
		u.present = 0
		for _, kind := range u.kinds {
			if t := u.world.tableIfAny(kind); t != nil {
				u.present |= t.page(e.page()).present[word]
			}
		}
	}
	return u.present&bit != 0
}
