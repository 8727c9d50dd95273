package world

import (
	"slices"
	"strings"

	"tumbledown/internal/jsontree"
)

// Origin says who defined a name, or who uses one. A definition hides one of the same name from an earlier origin,
// but not from that origin's own content. So a new built-in name never breaks a level or another module.
type Origin uint8

// The origins.
const (
	BuiltIn   Origin = iota // the game's own features and content
	Extension               // another module
	User                    // a level, its own prefabs, and commands

	// BuiltInLevel is one of the game's own levels. It defines names as any level does, but uses the game's own.
	BuiltInLevel

	origins
)

// searches has, for each origin that uses a name, the origins whose definitions it takes, the first choice first.
var searches = [origins][3]Origin{
	BuiltIn:      {BuiltIn, Extension, User},
	Extension:    {Extension, BuiltIn, User},
	User:         {User, Extension, BuiltIn},
	BuiltInLevel: {User, BuiltIn, Extension},
}

func (o Origin) prefers(a, b Origin) bool {
	return slices.Index(searches[o][:], a) < slices.Index(searches[o][:], b)
}

// Qualify returns the name that a definition of this origin goes by while it is hidden, such as "builtin:crate".
func (o Origin) Qualify(name string) string {
	return [...]string{BuiltIn: "builtin:", Extension: "extension:", User: "level:"}[o] + name
}

// Match returns which of some prefabs or sounds a user of this origin means. They are named as a [User] calls them.
func (o Origin) Match(what, name string, known []string) (int, error) {
	if o.prefers(BuiltIn, Extension) {
		if hidden := slices.Index(known, BuiltIn.Qualify(strings.ToLower(name))); hidden >= 0 {
			return hidden, nil
		}
	}
	return jsontree.Match(what, name, known)
}

// Definition is a name, and who defined it.
type Definition struct {
	Name   string
	Origin Origin
}

// id identifies a definition in every build, whatever else that defines or hides.
func (d Definition) id() uint64 { return uint64(textOf(d.Origin.Qualify(strings.ToLower(d.Name)))) }

// Names returns what a user of this origin calls each definition: by its name, or by [Origin.Qualify] if it is hidden.
func (o Origin) Names(definitions []Definition) []string {
	visible := make(map[string]Origin, len(definitions))
	for _, d := range definitions {
		key := strings.ToLower(d.Name)
		if rival, taken := visible[key]; !taken || o.prefers(d.Origin, rival) {
			visible[key] = d.Origin
		}
	}
	names := make([]string, len(definitions))
	for i, d := range definitions {
		names[i] = d.Name
		if visible[strings.ToLower(d.Name)] != d.Origin {
			names[i] = d.Origin.Qualify(d.Name)
		}
	}
	return names
}
