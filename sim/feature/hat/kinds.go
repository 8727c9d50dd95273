package hat

import "slices"

// Kind is a hat's place in [All], counted from 1. It is what a player's input carries.
type Kind uint8

// None is the kind of one who wears no hat.
const None Kind = 0

// Style describes a kind of hat.
type Style struct {
	Name  string // in saves and scripts; its prefab is "hat_" and this
	Title string // what players are told
}

// All is every hat, from the humblest to the grandest. Replays store their numbers, so a new one goes at the end.
var All = []Style{
	{"pail", "Pail"},
	{"chef", "Chef's toque"},
	{"topper", "Top hat"},
	{"tricorn", "Pirate's tricorn"},
	{"horns", "Horned helmet"},
	{"jester", "Jester's cap"},
	{"wizard", "Wizard's hat"},
	{"crown", "Crown"},
}

// Named returns the kind that has a name, or [None].
func Named(name string) Kind {
	return Kind(slices.IndexFunc(All, func(s Style) bool { return s.Name == name }) + 1)
}

// Style returns what describes a kind. That of [None], and of a number that is no hat's, is empty.
func (k Kind) Style() Style {
	if k == None || int(k) > len(All) {
		return Style{}
	}
	return All[k-1]
}
