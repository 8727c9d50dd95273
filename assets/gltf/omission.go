package gltf

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/qmuntal/gltf"
)

// An Omission is something in a file that bears on its geometry or physics, and is not read as the file means it.
type Omission struct {
	Place, Cause string // the place is the first of those with this cause
	Others       int    // how many more there are
	Grave        bool   // it changes how the model plays, or may; the rest are near enough, or only not drawn
}

// omit notes an omission at a place, which is formatted with its indices.
func (l *loader) omit(grave bool, cause, place string, indices ...int) {
	const most = 50
	all := &l.model.Omissions
	known := slices.IndexFunc(*all, func(o Omission) bool { return o.Cause == cause })
	switch {
	case known >= 0:
		(*all)[known].Others++
		(*all)[known].Grave = (*all)[known].Grave || grave
	case len(*all) < most:
		arguments := make([]any, len(indices))
		for i, index := range indices {
			arguments[i] = index
		}
		*all = append(*all, Omission{Place: fmt.Sprintf(place, arguments...), Cause: cause, Grave: grave})
	}
}

var (
	physicsExtension = regexp.MustCompile(`(?i)physics|colli|rigid|vehicle|spring`)
	// These change only the look or the sound, add facts, or pack data that the file also has plainly.
	harmlessExtension = regexp.MustCompile(`_(materials?|texture|techniques|packing|lights?|lightmap|environment|` +
		`camera|audio|haptic|media|viewport|xmp|metadata|bim|features|manifold|outline|edge_visibility|` +
		`compression|hoverability|selectability|single_root|animation_(pointer|timing))(_|$)`)
)

// findOmissions goes through all that the scene's nodes, given by their indices in the file, are made of.
func (l *loader) findOmissions(shown []int) {
	for _, index := range shown {
		source := l.doc.Nodes[index]
		l.omitExtensions(source.Extensions.all, "nodes[%d]", index)
		if source.Skin != nil && source.isInstanced() {
			l.omit(true, "a skin is not read on a node with "+gpuInstancing+"; give each instance a node",
				"nodes[%d]", index)
		}
	}
	l.omitPhysics(shown)
	for _, index := range slices.Sorted(maps.Keys(l.meshes)) {
		l.omitExtensions(l.doc.Meshes[index].Extensions, "meshes[%d]", index)
		for i, p := range l.doc.Meshes[index].Primitives {
			l.omitExtensions(cmp.Or(p, &gltf.Primitive{}).Extensions, "meshes[%d]: primitives[%d]", index, i)
			if p != nil && !isSurface(p.Mode) {
				l.omit(false, "points and lines are not drawn; make them into triangles",
					"meshes[%d]: primitives[%d]", index, i)
			}
		}
	}
	omitInEach(l, l.doc.Scenes, "scenes", func(s *gltf.Scene) gltf.Extensions { return s.Extensions })
	omitInEach(l, l.doc.Skins, "skins", func(s *gltf.Skin) gltf.Extensions { return s.Extensions })
	omitInEach(l, l.doc.Accessors, "accessors", func(a *gltf.Accessor) gltf.Extensions { return a.Extensions })
	omitInEach(l, l.doc.BufferViews, "bufferViews", func(v *gltf.BufferView) gltf.Extensions { return v.Extensions })
	omitInEach(l, l.doc.Buffers, "buffers", func(b *gltf.Buffer) gltf.Extensions { return b.Extensions })
	omitInEach(l, l.doc.Animations, "animations", func(a *gltf.Animation) gltf.Extensions { return a.Extensions })
	l.omitExtensions(l.doc.Extensions.all, "extensions")
	l.omitPointers()
	l.omitListed()
}

func omitInEach[T any](l *loader, list []*T, kind string, of func(*T) gltf.Extensions) {
	for i, element := range list {
		if element != nil {
			l.omitExtensions(of(element), kind+"[%d]", i)
		}
	}
}

func (l *loader) omitExtensions(extensions gltf.Extensions, place string, indices ...int) {
	for _, name := range slices.Sorted(maps.Keys(extensions)) {
		l.met[name] = true
		if name == "KHR_node_visibility" && decodeExtension(extensions[name], struct{ Visible bool }{true}).Visible {
			continue
		}
		if cause, grave := causeFor(name); cause != "" {
			l.omit(grave, cause, place, indices...)
		}
	}
}

// omitListed says the extensions that the file lists, unless they have been met. A material's are only of its look.
func (l *loader) omitListed() {
	for _, material := range l.doc.Materials {
		for name := range cmp.Or(material, &gltf.Material{}).Extensions {
			l.met[name] = l.met[name] || !physicsExtension.MatchString(name)
		}
	}
	for _, name := range l.doc.ExtensionsUsed {
		if cause, _ := causeFor(name); cause != "" && !l.met[name] {
			l.omit(physicsExtension.MatchString(name), cause, "extensionsUsed")
		}
	}
}

// causeFor says what is lost with an extension, or nothing.
func causeFor(name string) (cause string, grave bool) {
	switch {
	case slices.Contains(supportedExtensions, name):
		return "", false
	case name == "KHR_node_visibility":
		return name + " is not read, so what it hides is drawn and solid; take that out of the scene", true
	case name == "MSFT_lod":
		return name + " is not read, so the most detailed level is drawn at any distance", false
	case physicsExtension.MatchString(name):
		return fmt.Sprintf("%.100q is not read, so its physics is left out; use components", name), true
	case harmlessExtension.MatchString(name):
		return "", false
	}
	return fmt.Sprintf("%.100q is not read, and may change geometry or physics; export without it", name), true
}

// decodeExtension decodes one that the library does not know over its defaults, as far as it can.
func decodeExtension[T any](extension any, value T) T {
	text, _ := extension.(json.RawMessage)
	_ = json.Unmarshal(text, &value)
	return value
}

var movingPointer = regexp.MustCompile(`^/(nodes|meshes)/|physics|shapes`)

func (l *loader) omitPointers() {
	const name = "KHR_animation_pointer"
	for i, animation := range l.doc.Animations {
		for j, c := range animation.Channels {
			target := cmp.Or(c, &gltf.AnimationChannel{}).Target
			if movingPointer.MatchString(decodeExtension(target.Extensions[name], struct{ Pointer string }{}).Pointer) {
				l.omit(true, name+" is not read, so what it moves stays at rest; export the animation without it",
					"animations[%d]: channels[%d]", i, j)
			}
		}
	}
}
