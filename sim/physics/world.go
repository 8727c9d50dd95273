package physics

//go:generate go run tumbledown/tools/simdgen

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/collide"
	"tumbledown/sim/physics/internal/store"
	"tumbledown/sim/physics/internal/tree"
	"tumbledown/sim/physics/internal/workers"
)

// World is a set of bodies and all that they remember. Make one with [NewWorld].
type World struct {
	// The vector code holds the offsets of these fields, and of those within them. After a change, run go generate.
	state
	scratch
	memo    *memo // if it remembers
	threads int
}

// state is what CopyFrom copies. Inside the package a thing is named by its slot, and slot 0 is none.
type state struct {
	settings Settings // of the last step
	steps    uint32   // only tells a memo where to look

	bodies    store.Pool[body] // slot 0 is the fixed world
	shapes    store.Pool[shape]
	joints    store.Pool[joint]
	contacts  store.Pool[contact]
	manifolds store.Pool[manifold]
	specs     store.Pool[shapeSpec]
	ignored   []pairKey // of bodies, sorted

	points       []point // of manifolds, and some that are left over
	packedPoints int     // how many there were when none was

	jointGraph, contactGraph store.Graph
	staticTree, movingTree   tree.Tree

	awake       store.Set // bodies
	moved       store.Set // shapes that must look for new neighbours
	overlapping store.Set // contacts in which a trigger has a visitor
	fragile     store.Set // joints that can break
	welds       store.Set // fixed joints, so that finding islands need not fetch any joint
	active      []int32   // contacts to look at in a step, sorted by key
	activating  []int32   // more of those, not sorted yet

	activeHasGaps bool // either list may have a contact that is gone
	strayVisits   int  // to active contacts that lay out of order, since they were stored afresh

	impacts   []Impact
	visits    []Visit
	visitKeys []visitKey // of visits, sorted

	displaced store.Set // bodies, for [World.TakeDisplaced]; it bears on nothing else
}

// scratch is working memory. It carries nothing from one call to the next.
type scratch struct {
	collider      collide.Scratch
	found         []collide.Manifold
	probe         collide.Shape
	pairs         []pairKey
	busy, picking store.Set // the moved shapes with many neighbours, and the heaped that must look for theirs
	slots         []int32
	heldContacts  []heldContact
	heldManifolds []manifold
	heldPoints    []point
	recentSpecs   [256]int32 // by digest; only hints, which are checked
	approaches    []pairKey  // a trigger and a shape that are near each other, but apart
	visiting      []keyedVisit

	members       []member     // the awake dynamic bodies
	membership    store.Set    // their slots
	memberOf      []int32      // by body; meaningful for those alone
	islands       store.Forest // of members
	squeezed      []bool       // by member: it is deep in something
	jointsToSolve store.Set
	islandJoints  []entry // the same, by slot
	touches       []touch // by key
	kinematic     []int32 // the awake bodies that are not dynamic

	groups                                    []group
	groupOf                                   []int32 // by member
	runs                                      []touchRun
	groupedBodies, groupedJoints, groupedRuns []int32

	solving solvePhase

	paths    []path    // by body; meaningful for the awake
	diverted store.Set // the bodies whose paths are to be swept
	clamps   []pathClamp

	builder    tree.Builder
	search     pairSearch
	index      activeIndex
	sparePairs []pairKey

	narrow   narrowPhase
	pool     workers.Pool
	governor workers.Governor
	task     workers.Task[World]
	recalled store.Set // the bodies that the memo moves in this step
}

// Settings are the rules for a step.
type Settings struct {
	Gravity geom.Vec3
	Sleep   bool // whether bodies at rest stop being simulated
}

// NewWorld returns an empty world.
func NewWorld() *World {
	return &World{state: state{
		bodies:    store.NewPool(body{pose: geom.At(geom.Vec3{}), axes: geom.NoTurn()}),
		shapes:    store.NewPool(shape{}),
		joints:    store.NewPool(joint{}),
		contacts:  store.NewPool(contact{}),
		manifolds: store.NewPool(manifold{}),
		specs:     store.NewPool(shapeSpec{}),
	}}
}

// Step advances the world by [Dt]. Changing gravity, or turning sleep off, wakes everything.
func (w *World) Step(s Settings) {
	w.applySettings(s)
	if work := w.work(); work >= minThreadedWork && w.startThreads() {
		defer w.stopThreads(work)
	}
	w.steps++
	w.findContacts()
	w.defragmentContacts()
	w.packPoints()
	w.impacts = w.impacts[:0]
	w.startRecords()
	w.updateContacts(w.active)
	w.startPaths()
	w.replayMemo()
	w.trimActive()
	w.findIslands()
	w.solveIslands()
	w.sortImpacts()
	w.recordResults()
	w.solveContinuous()
	w.updateVisits()
	w.followPaths()
	w.sleepIslands()
	w.fileRecords()
}

func (w *World) applySettings(s Settings) {
	s.Gravity = vectorWithin(s.Gravity, -maxFactor, maxFactor)
	if s.Gravity != w.settings.Gravity || w.settings.Sleep && !s.Sleep {
		for slot := range store.All(&w.bodies) {
			w.wake(slot)
		}
	}
	w.settings = s
}

// Counts says how much a world holds.
type Counts struct {
	Bodies, Awake, Shapes, Joints int
	Contacts                      int // pairs of shapes that are near each other, touching or not
	IgnoredPairs                  int
}

// Counts returns how much the world holds.
func (w *World) Counts() Counts {
	w.takeAllBack()
	return Counts{
		store.Len(&w.bodies), w.awake.Len(), store.Len(&w.shapes), store.Len(&w.joints), store.Len(&w.contacts),
		len(w.ignored),
	}
}

// CopyFrom makes w behave exactly as other would, and read the same. Once w has been as large, it does not allocate.
func (w *World) CopyFrom(other *World) {
	other.takeAllBack()
	w.forgetLent()
	w.settings = other.settings
	w.steps = other.steps
	store.CopyPool(&w.bodies, &other.bodies)
	store.CopyPool(&w.shapes, &other.shapes)
	store.CopyPool(&w.joints, &other.joints)
	store.CopyPool(&w.contacts, &other.contacts)
	store.CopyPool(&w.manifolds, &other.manifolds)
	store.CopyPool(&w.specs, &other.specs)
	store.Copy(&w.points, other.points)
	w.packedPoints = other.packedPoints
	store.Copy(&w.ignored, other.ignored)
	w.jointGraph.CopyFrom(&other.jointGraph)
	w.contactGraph.CopyFrom(&other.contactGraph)
	w.staticTree.CopyFrom(&other.staticTree)
	w.movingTree.CopyFrom(&other.movingTree)
	w.awake.CopyFrom(&other.awake)
	w.moved.CopyFrom(&other.moved)
	w.overlapping.CopyFrom(&other.overlapping)
	w.fragile.CopyFrom(&other.fragile)
	w.welds.CopyFrom(&other.welds)
	store.Copy(&w.active, other.active)
	store.Copy(&w.activating, other.activating)
	w.activeHasGaps = other.activeHasGaps
	w.strayVisits = other.strayVisits
	store.Copy(&w.impacts, other.impacts)
	store.Copy(&w.visits, other.visits)
	store.Copy(&w.visitKeys, other.visitKeys)
	w.displaced.CopyFrom(&other.displaced)
}

// Size returns how many bytes of lists [World.CopyFrom] copies from w.
func (w *World) Size() int {
	w.takeAllBack()
	return store.PoolSize(&w.bodies) + store.PoolSize(&w.shapes) + store.PoolSize(&w.joints) +
		store.PoolSize(&w.contacts) + store.PoolSize(&w.manifolds) + store.PoolSize(&w.specs) + store.Size(w.points) +
		store.Size(w.ignored) + w.jointGraph.Size() + w.contactGraph.Size() +
		w.staticTree.Size() + w.movingTree.Size() +
		w.awake.Size() + w.moved.Size() + w.overlapping.Size() + store.Size(w.active) + store.Size(w.activating) +
		store.Size(w.impacts) + store.Size(w.visits) + store.Size(w.visitKeys) + w.displaced.Size() +
		w.fragile.Size() + w.welds.Size()
}
