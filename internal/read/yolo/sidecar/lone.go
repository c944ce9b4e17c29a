package sidecar

import "slices"

// findLoneNames returns the data set's best file of names, if it stands alone. Files that agree count as one.
func (s *Search) findLoneNames() *File {
	isList := func(n *File) bool { return n.kind == labelsList }
	candidates := s.offering(slices.DeleteFunc(slices.Clone(s.inside), isList))
	if len(candidates) == 0 {
		return nil
	}
	slices.SortStableFunc(candidates, func(a, b *File) int { return int(a.kind - b.kind) })
	first := candidates[0]
	if s.hasLabels[first.folder] && first.rivalAmong(candidates) != nil {
		return nil // they are the names of neighbours, which differ
	}
	return s.choose(candidates)
}

// findLoneList is findLoneNames for labels.txt.
func (s *Search) findLoneList() *File {
	isOther := func(n *File) bool { return n.kind != labelsList || n.classes == nil }
	lists := slices.DeleteFunc(slices.Clone(s.inside), isOther)
	if len(lists) == 0 || lists[0].rivalAmong(lists) != nil {
		return nil
	}
	return lists[0]
}

// findLoneYAML returns the data set's only YAML about labels, unless it has labels of its own.
func (s *Search) findLoneYAML() *File {
	for _, kind := range []kind{dataYAML, otherYAML} {
		isOther := func(n *File) bool { return n.kind != kind || !n.tellsOfLabels() }
		found := slices.DeleteFunc(slices.Clone(s.inside), isOther)
		if len(found) == 1 && !s.hasLabels[found[0].folder] {
			return found[0]
		}
	}
	return nil
}
