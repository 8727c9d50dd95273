package store

import "iter"

// Graph says which edges (contacts, or joints) meet at each node (a body).
// The caller numbers both. The zero value has no edges.
type Graph struct {
	nodes []node
	edges [][2]end // edge e has ends 2e and 2e+1
}

type node struct{ first, degree int32 }

// An end is one of an edge's two places in its nodes' doubly linked lists.
type end struct{ node, previous, next int32 }

// Link adds an edge between two different nodes.
func (g *Graph) Link(edge, a, b int32) {
	Extend(&g.nodes, int(max(a, b))+1)
	Extend(&g.edges, int(edge)+1)
	g.attach(2*edge, a)
	g.attach(2*edge+1, b)
}

// Unlink removes an edge.
func (g *Graph) Unlink(edge int32) {
	g.detach(2 * edge)
	g.detach(2*edge + 1)
}

// Clear removes every edge.
func (g *Graph) Clear() {
	clear(g.nodes)
	g.edges = g.edges[:0]
}

func (g *Graph) end(at int32) *end { return &g.edges[at>>1][at&1] }

// End 0 belongs to no edge, so it takes the writes meant for a missing neighbour.
func (g *Graph) attach(at, to int32) {
	n := &g.nodes[to]
	*g.end(at) = end{node: to, next: n.first}
	g.end(n.first).previous = at
	*n = node{at, n.degree + 1}
}

func (g *Graph) detach(at int32) {
	e := *g.end(at)
	n := &g.nodes[e.node]
	n.degree--
	if n.first == at {
		n.first = e.next
	}
	g.end(e.previous).next = e.next
	g.end(e.next).previous = e.previous
}

func (g *Graph) node(n int32) node {
	if int(n) < len(g.nodes) {
		return g.nodes[n]
	}
	return node{}
}

// Degree returns how many edges meet at a node.
func (g *Graph) Degree(n int32) int32 { return g.node(n).degree }

// Nodes returns the nodes that an edge joins, as Link was given them.
func (g *Graph) Nodes(edge int32) (a, b int32) { return g.edges[edge][0].node, g.edges[edge][1].node }

// Edges visits each edge at a node, with the node at its other end, in no
// order to rely on. The edge being visited may be unlinked.
func (g *Graph) Edges(n int32) iter.Seq2[int32, int32] {
	return func(yield func(edge, other int32) bool) {
		for at := g.node(n).first; at != 0; {
			next := g.end(at).next
			if !yield(at>>1, g.end(at^1).node) {
				return
			}
			at = next
		}
	}
}

// Between visits the edges that join two nodes, in the time that the less busy
// of them takes. The edge being visited may be unlinked.
func (g *Graph) Between(a, b int32) iter.Seq[int32] {
	if g.node(b).degree < g.node(a).degree {
		a, b = b, a
	}
	return func(yield func(int32) bool) {
		for edge, other := range g.Edges(a) {
			if other == b && !yield(edge) {
				return
			}
		}
	}
}

// CopyFrom makes g a copy of other.
func (g *Graph) CopyFrom(other *Graph) {
	Copy(&g.nodes, other.nodes)
	Copy(&g.edges, other.edges)
}

// Size returns how many bytes CopyFrom copies.
func (g *Graph) Size() int { return Size(g.nodes) + Size(g.edges) }
