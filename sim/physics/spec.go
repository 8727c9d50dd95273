package physics

import (
	"unsafe"

	"github.com/zeebo/xxh3"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/collide"
	"tumbledown/sim/physics/internal/store"
)

// shapeSpec is what shapes that are alike have in common. They mostly share one, which keeps them small.
// Which of them do bears on no result.
type shapeSpec struct {
	belt                  geom.Vec3 // its surface's velocity, in its body's space
	rolling               float32
	layers, ignoredLayers uint32

	form      collide.Shape
	digest    uint64    // of all the above
	centroid  geom.Vec3 // in its own space
	girths    geom.Vec3 // how far it reaches from each axis through that
	turnRadii geom.Vec3 // how far its surface comes forward for each radian about each of those
	shapes    int32     // that have it
}

func (s *state) specOf(of *shape) *shapeSpec     { return &s.specs.Items[of.spec] }
func (s *state) formOf(of *shape) *collide.Shape { return &s.specs.Items[of.spec].form }

func (s *shapeSpec) hash() uint64 {
	return xxh3.HashSeed(bytesOf(s, unsafe.Offsetof(s.form)), s.form.Hash())
}

// retainSpec returns the slot of a spec like this one, for one more shape.
func (w *World) retainSpec(spec shapeSpec) int32 {
	spec.digest = spec.hash()
	slot := &w.recentSpecs[spec.digest%uint64(len(w.recentSpecs))]
	if !holds(&w.specs, *slot) || w.specs.At(*slot).digest != spec.digest || w.specs.At(*slot).form != spec.form {
		spec.centroid = spec.form.Mass().Center
		spec.girths = spec.form.Girths()
		spec.turnRadii = spec.form.TurnRadii()
		*slot = store.Add(&w.specs, &spec)
	}
	w.specs.At(*slot).shapes++
	return *slot
}

// releaseShape frees a shape that is in no list or tree.
func (w *World) releaseShape(slot int32) {
	spec := w.shapes.At(slot).spec
	w.specs.At(spec).shapes--
	if w.specs.At(spec).shapes == 0 {
		store.Remove(&w.specs, spec)
	}
	store.Remove(&w.shapes, slot)
}
