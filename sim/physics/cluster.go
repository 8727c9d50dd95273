package physics

import (
	"slices"

	"tumbledown/sim/physics/internal/store"
)

// cluster is the awake dynamic bodies that are near each other or joined, directly or through each other.
// Its islands may merge and split in a step, but take in no other awake body. Triggers are left out of it.
type cluster struct {
	bodies, joints, contacts span
	neighbours               span // the other bodies of those joints and contacts

	record *record // if it is to have one
	woke   bool    // a neighbour, and what it does to a sleeper is in no record
}

// clustering is a step's clusters, and the lists that their spans are of.
type clustering struct {
	clusters                             []cluster
	bodies, joints, contacts, neighbours []int32
	sleepers                             store.Set // among the neighbours, as the step began

	inside     store.Set    // the bodies of all clusters
	parent     store.Forest // of bodies; once they are numbered, it holds each one's cluster
	edges      []clusterEdge
	jointEdges int     // how many of those are joints, which come first
	lastSeen   []int32 // by neighbour: one more than the last cluster that listed it
}

// clusterEdge is a joint or a contact, and its bodies.
type clusterEdge struct{ slot, a, b int32 }

// find works out the clusters of the bodies that are not recalled.
func (c *clustering) find(w *World) {
	store.Extend(&c.parent, len(w.bodies.Items))
	c.inside.Clear()
	for slot := range w.awake.All() {
		if w.bodies.At(slot).dynamic() && !w.recalled.Has(slot) {
			c.inside.Add(slot)
			c.parent[slot] = slot
		}
	}
	c.edges = c.edges[:0]
	for body := range c.inside.All() {
		for slot, other := range w.jointGraph.Edges(body) {
			if !c.inside.Has(other) || other < body {
				c.addEdge(clusterEdge{slot, body, other})
			}
		}
	}
	slices.SortFunc(c.edges, func(a, b clusterEdge) int { return int(a.slot - b.slot) })
	c.jointEdges = len(c.edges)
	for _, slot := range w.active {
		if a, b := w.contactGraph.Nodes(slot); (c.inside.Has(b) || c.inside.Has(a)) && !w.contacts.At(slot).trigger {
			c.addEdge(clusterEdge{slot, a, b})
		}
	}
	c.uniteHeaps(w)
	c.number()
	c.sort()
	c.findNeighbours(w)
}

func (c *clustering) addEdge(t clusterEdge) {
	c.edges = append(c.edges, t)
	if c.inside.Has(t.a) && c.inside.Has(t.b) {
		c.parent.Unite(t.a, t.b)
	}
}

// uniteHeaps makes one cluster of all that is among heaped shapes, since they decide each other's pairs.
func (c *clustering) uniteHeaps(w *World) {
	first, bounds := int32(0), noBounds()
	for body := range c.inside.All() {
		for _, s := range w.shapesOf(body) {
			if s.heaped {
				first = body
				bounds = bounds.Union(s.padded)
			}
		}
	}
	w.movingTree.Query(bounds, func(slot int32) bool {
		if body := w.shapes.At(slot).body; first != 0 && c.inside.Has(body) {
			c.parent.Unite(first, body)
		}
		return true
	})
}

// number makes the clusters, and counts their bodies.
func (c *clustering) number() {
	c.clusters = c.clusters[:0]
	for body := range c.inside.All() {
		if c.parent[body] == body {
			c.parent[body] = int32(len(c.clusters))
			c.clusters = append(c.clusters, cluster{})
		} else {
			c.parent[body] = c.parent[c.parent[body]]
		}
		c.clusters[c.parent[body]].bodies.length++
	}
}

// clusterOf returns the number of the cluster that either of two bodies is in, or -1.
func (c *clustering) clusterOf(a, b int32) int32 {
	switch {
	case c.inside.Has(b):
		return c.parent[b]
	case c.inside.Has(a):
		return c.parent[a]
	}
	return -1
}

// sort fills the clusters' spans, each in the order in which a step goes through them.
func (c *clustering) sort() {
	joints, contacts := c.edges[:c.jointEdges], c.edges[c.jointEdges:]
	for _, t := range joints {
		c.clusters[c.clusterOf(t.a, t.b)].joints.length++
	}
	for _, t := range contacts {
		c.clusters[c.clusterOf(t.a, t.b)].contacts.length++
	}
	c.bodies = c.bodies[:0]
	c.joints = c.joints[:0]
	c.contacts = c.contacts[:0]
	for i := range c.clusters {
		c.clusters[i].bodies.reserve(&c.bodies)
		c.clusters[i].joints.reserve(&c.joints)
		c.clusters[i].contacts.reserve(&c.contacts)
	}
	for body := range c.inside.All() {
		c.clusters[c.parent[body]].bodies.add(c.bodies, body)
	}
	for _, t := range joints {
		c.clusters[c.clusterOf(t.a, t.b)].joints.add(c.joints, t.slot)
	}
	for _, t := range contacts {
		c.clusters[c.clusterOf(t.a, t.b)].contacts.add(c.contacts, t.slot)
	}
}

func (c *clustering) findNeighbours(w *World) {
	store.Extend(&c.lastSeen, len(w.bodies.Items))
	c.neighbours = c.neighbours[:0]
	c.sleepers.Clear()
	for i := range c.clusters {
		k, start := &c.clusters[i], len(c.neighbours)
		list := func(graph *store.Graph, edges []int32) {
			for _, edge := range edges {
				body, other := graph.Nodes(edge)
				if c.inside.Has(body) {
					body = other
				}
				if !c.inside.Has(body) && c.lastSeen[body] != int32(i+1) {
					c.lastSeen[body] = int32(i + 1)
					c.neighbours = append(c.neighbours, body)
				}
			}
		}
		list(&w.jointGraph, k.joints.of(c.joints))
		list(&w.contactGraph, k.contacts.of(c.contacts))
		k.neighbours = span{int32(start), int32(len(c.neighbours) - start)}
	}
	for _, body := range c.neighbours {
		c.lastSeen[body] = 0
		if w.bodies.At(body).nextAsleep != 0 {
			c.sleepers.Add(body)
		}
	}
}
