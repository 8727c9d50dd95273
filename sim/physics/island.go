package physics

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/store"
)

// An island is the awake dynamic bodies that touch or are joined, directly or through each
// other. Islands are found afresh every tick, as in Jolt, so they split as soon as they can.

// member is an awake dynamic body.
type member struct {
	body   int32
	island int32 // the member that comes first in its island
	mass   float32
	riders float32 // the mass of the heavier characters that press it

	// These describe the island, and are kept by its first member.
	size            int32
	anchors         int32 // joints to bodies that cannot be pushed
	welds           int32 // fixed joints, counted at each end that moves
	totalMass       float32
	heaviest        float32
	lightest        float32
	lightestJointed float32
	difficulty      float32 // the worst ratio of masses, or what an impact or a spin counts as
	load            massLoad
	restless        bool
}

// An iterative solver passes a load through a body slowly, by the ratio of their masses, and soft
// constraints give way by that ratio, or to an impact. More substeps help with both, for the island that needs them.
const (
	baseSubsteps     = 4
	bridgeSubsteps   = 16
	maxSubsteps      = 32
	beamSubsteps     = 128
	stiffBeam        = 100  // the square of its welds' ends, times its difficulty, that maxSubsteps hold straight
	baseDifficulty   = 8    // the ratio that baseSubsteps can hold; twice the substeps hold three times as much
	impactDifficulty = 3    // for each m/s at which a jointed body is struck
	spinDifficulty   = 0.25 // for each rad/s at which one spins
	maxEffort        = 4096 // bodies times substeps; in a large heap, one pebble is not worth slowing the rest
)

func (m *member) chooseSubsteps() int {
	substeps, difficulty := baseSubsteps, m.difficulty
	if m.worthExtraWork(m.load.heaviest, m.load.lightest) { // A load may come down through bodies of middling mass.
		difficulty = geom.Max(difficulty, m.load.heaviest/m.load.lightest)
	}
	for held := float32(baseDifficulty); held < difficulty && substeps < maxSubsteps; held = float32(held * 3) {
		substeps *= 2
	}
	if m.anchors > 1 && m.size > 2 {
		// A bridge sags far for a little stretch, and would jump if a footfall made it stiffer.
		substeps = max(substeps, bridgeSubsteps)
	}
	if m.welds > 2 { // A beam of several parts is a long lever on the first of its welds.
		substeps = maxSubsteps
		for bend := float32(float32(m.welds*m.welds) * difficulty); bend > stiffBeam &&
			substeps < beamSubsteps; bend /= 4 {
			substeps *= 2
		}
	}
	for substeps > baseSubsteps && substeps*int(m.size) > maxEffort {
		substeps /= 2
	}
	return substeps
}

func (m *member) jointed() bool { return m.lightestJointed < maxMass }

// entry is a joint to solve, and one of its bodies.
type entry struct{ slot, member int32 }

// findIslands lists the bodies, contacts and joints to solve, and groups the bodies.
func (w *World) findIslands() {
	store.Extend(&w.memberOf, len(w.bodies.Items))
	w.members = w.members[:0]
	w.islandJoints = w.islandJoints[:0]
	w.islands = w.islands[:0]
	w.membership.Clear()
	for slot := range w.awake.All() {
		if b := w.bodies.At(slot); !w.recalled.Has(slot) && b.dynamic() {
			index := int32(len(w.members))
			w.memberOf[slot] = index
			w.membership.Add(slot)
			w.islands = append(w.islands, index)
			m := store.AppendStale(&w.members)
			*m = member{}
			m.body = slot
			m.mass = b.mass
			m.heaviest = b.mass
			m.lightest = b.mass
			m.lightestJointed = maxMass
			m.load.lightest = maxMass
		}
	}
	store.Resize(&w.squeezed, len(w.members))
	clear(w.squeezed)
	w.gatherJoints()
	w.gatherTouches()
	for i := range w.members {
		m := &w.members[i]
		m.island = w.islands.Root(int32(i))
		w.islands[i] = m.island
		first := &w.members[m.island]
		first.size++
		first.totalMass += m.mass
		if first != m {
			first.anchors += m.anchors
			first.welds += m.welds
		}
		first.heaviest = geom.Max(first.heaviest, m.heaviest)
		first.lightestJointed = geom.Min(first.lightestJointed, m.lightestJointed)
		first.difficulty = geom.Max(geom.Max(first.difficulty, m.difficulty), first.heaviest/first.lightestJointed)
		first.lightest = geom.Min(first.lightest, m.lightest)
	}
	w.findLoads()
}

func (w *World) isMember(body int32) bool { return w.membership.Has(body) }

// islandOf returns the first member of the island that a member is in.
func (w *World) islandOf(body int32) *member { return &w.members[w.members[w.memberOf[body]].island] }

func (w *World) squeeze(body int32) {
	if w.isMember(body) {
		w.squeezed[w.memberOf[body]] = true
	}
}

// gatherJoints lists the joints of the members, by slot, and unites the bodies of each.
func (w *World) gatherJoints() {
	if store.Len(&w.joints) == 0 {
		return
	}
	w.jointsToSolve.Clear()
	for body := range w.membership.All() {
		for slot, other := range w.jointGraph.Edges(body) {
			if w.isMember(other) || !w.bodies.At(other).disabled {
				w.jointsToSolve.Add(slot)
			}
		}
	}
	for slot := range w.jointsToSolve.All() {
		a, b := w.jointGraph.Nodes(slot)
		if !w.isMember(a) {
			a, b = b, a
		}
		w.islandJoints = append(w.islandJoints, entry{slot, w.memberOf[a]})
		w.noteJoint(slot, a)
		if w.isMember(b) {
			w.noteJoint(slot, b)
			w.unite(a, b)
		} else {
			w.members[w.memberOf[a]].anchors++
		}
	}
}

// noteJoint notes a joint at one of its bodies, which is a member.
func (w *World) noteJoint(joint, body int32) {
	m := &w.members[w.memberOf[body]]
	if w.welds.Has(joint) {
		m.welds++
	}
	if !m.jointed() {
		m.lightestJointed = m.mass
		m.difficulty = float32(w.bodies.At(body).spin.Length() * spinDifficulty)
	}
}

// normal returns the direction of a contact's first manifold, in the world's axes.
func (w *World) normal(c *contact) geom.Vec3 {
	s := w.shapes.At(c.shapeA)
	return s.placement(w.bodies.At(s.body)).Orientation.Rotate(w.manifolds.At(c.first).normal)
}

// noteJointStrike notes a jointed body that is about to be struck.
func (w *World) noteJointStrike(c *contact, a, b int32) {
	for _, body := range [...]int32{a, b} {
		if !w.isMember(body) {
			continue
		}
		if m := &w.members[w.memberOf[body]]; m.jointed() {
			closing := w.bodies.At(a).velocity.Sub(w.bodies.At(b).velocity).Dot(w.normal(c))
			closing += float32(w.bodies.At(body).spin.Length() * w.bodies.At(body).reach)
			m.difficulty = geom.Max(m.difficulty, float32(closing*impactDifficulty))
		}
	}
}

// unite puts two bodies in one island.
func (w *World) unite(a, b int32) { w.islands.Unite(w.memberOf[a], w.memberOf[b]) }
