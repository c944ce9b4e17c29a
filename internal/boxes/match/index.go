// A box is a point in four dimensions: left, top, right and bottom. If two boxes have an IoU of t, then
// their left edges differ by at most (1 − t) ÷ t of either box's width, and likewise for the other edges.
// So the truth that a prediction can match lies in a small range, which a k-d tree finds.

package match

import "math"

// boxesPerLeaf is so many that most images are one leaf, and need no tree.
const boxesPerLeaf = 16

// index finds the boxes of truth that a prediction may match.
type index struct {
	truth []Box
	order []int  // of the truth, such that each node has a run
	nodes []node // each before its children, and the first child straight after it
	found []int
}

// node is a run of boxes, and the range of each of their edges.
type node struct {
	first, end  int
	least, most Edges
	hasCrowd    bool
	next        int // the node that follows all its children
}

func (x *index) build(truth []Box) {
	x.truth, x.order, x.nodes = truth, x.order[:0], x.nodes[:0]
	for t := range truth {
		x.order = append(x.order, t)
	}
	if len(truth) > boxesPerLeaf {
		x.addNode(0, len(truth))
	}
}

// addNode halves the widest range, which needs no sorting. Ranges have 62 bits, so the depth is bounded.
func (x *index) addNode(first, end int) {
	n := node{first: first, end: end, least: x.truth[x.order[first]].Edges, most: x.truth[x.order[first]].Edges}
	for _, t := range x.order[first:end] {
		for side, edge := range &x.truth[t].Edges {
			n.least[side], n.most[side] = min(n.least[side], edge), max(n.most[side], edge)
		}
		n.hasCrowd = n.hasCrowd || x.truth[t].Kind == Crowd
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
		if x.truth[x.order[i]].Edges[side] <= limit {
			x.order[i], x.order[middle] = x.order[middle], x.order[i]
			middle++
		}
	}
	return middle
}

// near returns every box that may have an IoU of least with a prediction, every crowd that meets it, and a few more.
func (x *index) near(prediction *Edges, least Share) []int {
	if len(x.nodes) == 0 || least == 0 {
		return x.order
	}
	reach := reachOf(prediction.sides(), least)
	x.found = x.found[:0]
	for i := 0; i < len(x.nodes); {
		n := &x.nodes[i]
		around := Edges{n.least[0], n.least[1], n.most[2], n.most[3]}
		if !around.meets(prediction) || !(n.hasCrowd || n.isWithin(reach, prediction)) {
			i = n.next
			continue
		}
		i++
		if isLeaf := n.next == i; isLeaf {
			x.found = append(x.found, x.order[n.first:n.end]...)
		}
	}
	return x.found
}

// reachOf returns how far across and down an edge of a match can lie from the prediction's own edge, rounded up.
func reachOf(prediction sides, least Share) (reach sides) {
	for side, length := range prediction {
		far := float64(length) * float64(Whole-least) / float64(least) * (1 + roughness)
		reach[side] = int64(min(math.Ceil(far), 2*MaxEdge))
	}
	return reach
}

func (n *node) isWithin(reach sides, prediction *Edges) bool {
	for side, edge := range prediction {
		if n.least[side]-edge > reach[side%2] || edge-n.most[side] > reach[side%2] {
			return false
		}
	}
	return true
}
