// A box is a point in four dimensions: left, top, right and bottom. If a box has an IoU of t with a prediction,
// its left edge lies at most 1 − t of the prediction's width inside the prediction's left edge, and at most
// (1 − t) ÷ t of that width outside. The other edges are alike.
// So the truth that a prediction can match lies in a small range, which a k-d tree finds.

package match

import (
	"math"
	"slices"
)

// boxesPerLeaf is so many that most images are one leaf, and need no tree.
const boxesPerLeaf = 16

// index finds the boxes of truth that a prediction may match.
type index struct {
	points []point // such that each node has a run
	nodes  []node  // each before its children, and the first child straight after it
	all    []int   // the indices of the truth
	found  []int
}

// point is a copy of a box, so that the boxes of a leaf lie together in memory.
type point struct {
	edges   Edges
	index   int32
	isCrowd bool
}

// node is a run of boxes, and the range of each of their edges.
type node struct {
	first, end  int
	least, most Edges
	hasCrowd    bool
	next        int // the node that follows all its children
}

func (x *index) build(truth []Box) {
	x.points, x.nodes, x.all = x.points[:0], x.nodes[:0], x.all[:0]
	for t := range truth {
		x.all = append(x.all, t)
	}
	if len(truth) <= boxesPerLeaf {
		return
	}
	x.points, x.nodes = slices.Grow(x.points, len(truth)), slices.Grow(x.nodes, len(truth)/4)
	for t := range truth {
		x.points = append(x.points, point{truth[t].Edges, int32(t), truth[t].Kind == Crowd})
	}
	x.addNode(0, len(truth))
}

// addNode halves the widest range, which needs no sorting. Ranges have 62 bits, so the depth is bounded.
func (x *index) addNode(first, end int) {
	n := node{first: first, end: end, least: x.points[first].edges, most: x.points[first].edges}
	for i := first; i < end; i++ {
		for side, edge := range &x.points[i].edges {
			n.least[side], n.most[side] = min(n.least[side], edge), max(n.most[side], edge)
		}
		n.hasCrowd = n.hasCrowd || x.points[i].isCrowd
	}
	widest := 0
	for side := range n.least {
		if n.most[side]-n.least[side] > n.most[widest]-n.least[widest] {
			widest = side
		}
	}
	own := len(x.nodes)
	x.nodes = append(x.nodes, n)
	if spread := n.most[widest] - n.least[widest]; end-first > boxesPerLeaf && spread > 0 {
		middle := x.partition(first, end, widest, n.least[widest]+spread/2)
		x.addNode(first, middle)
		x.addNode(middle, end)
	}
	x.nodes[own].next = len(x.nodes)
}

// partition moves the boxes whose edge is at most limit to the front of a run, and returns where they end.
func (x *index) partition(first, end, side int, limit int64) (middle int) {
	middle = first
	for i := first; i < end; i++ {
		if x.points[i].edges[side] <= limit {
			x.points[i], x.points[middle] = x.points[middle], x.points[i]
			middle++
		}
	}
	return middle
}

// near returns every box that may have an IoU of least with a prediction, every crowd that meets it, and a few more.
func (x *index) near(prediction *Edges, least Share) []int {
	if len(x.nodes) == 0 || least == 0 {
		return x.all
	}
	near := rangeOf(prediction, least)
	x.found = x.found[:0]
	for i := 0; i < len(x.nodes); {
		n := &x.nodes[i]
		around := Edges{n.least[0], n.least[1], n.most[2], n.most[3]}
		if !near.meets(&n.least, &n.most) && !(n.hasCrowd && around.meets(prediction)) {
			i = n.next
			continue
		}
		i++
		isLeaf := n.next == i
		for j := n.first; isLeaf && j < n.end; j++ {
			if p := &x.points[j]; p.isCrowd || near.meets(&p.edges, &p.edges) {
				x.found = append(x.found, int(p.index))
			}
		}
	}
	return x.found
}

// edgeRange is the least and the most that each edge can be.
type edgeRange struct{ least, most Edges }

// rangeOf returns the range of the boxes that can have an IoU of least with a prediction.
func rangeOf(prediction *Edges, least Share) (r edgeRange) {
	for near, length := range prediction.sides() {
		far := near + 2
		reach := int64(min(math.Ceil(float64(length)*float64(Whole-least)/float64(least)*(1+roughness)), 2*MaxEdge))
		inward := length - int64(float64(length)*float64(least)/float64(Whole)*(1-roughness))
		r.least[near], r.most[near] = prediction[near]-reach, prediction[near]+inward
		r.least[far], r.most[far] = prediction[far]-inward, prediction[far]+reach
	}
	return r
}

func (r *edgeRange) meets(least, most *Edges) bool {
	return least[0] <= r.most[0] && most[0] >= r.least[0] && least[1] <= r.most[1] && most[1] >= r.least[1] &&
		least[2] <= r.most[2] && most[2] >= r.least[2] && least[3] <= r.most[3] && most[3] >= r.least[3]
}
