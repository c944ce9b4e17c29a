package sidecar

import (
	"path"
	"slices"

	"github.com/rectsum/rectsum/internal/remedy"
	"github.com/rectsum/rectsum/internal/source"
)

// chooseAt settles the names that a folder gives, if it has any.
func (s *Search) chooseAt(folder string, at *folderFiles) {
	var candidates []*File // best first
	for kind := range labelsList {
		own := s.offering(at.byKind[kind])
		at.hasNames = at.hasNames || len(own) > 0
		candidates = append(candidates, own...)
		if below := s.below(folder)[kind]; len(own) == 0 && below.count == 1 {
			candidates = append(candidates, below.file)
		}
	}
	if !at.hasNames {
		return
	}
	// A file below that loses, and has labels of its own, is not about this folder at all.
	isForOthers := func(n *File) bool { return n.folder != folder && s.hasLabels[n.folder] }
	candidates = append(candidates[:1], slices.DeleteFunc(candidates[1:], isForOthers)...)
	at.names = s.choose(append(candidates, s.betterAbove(folder, candidates[0].kind)...))
}

// below returns the data set's files of each kind that are below a folder, which may be above the data set.
func (s *Search) below(folder string) [noKind]lone {
	if !s.tree.Holds(folder) && len(s.inside) > 0 {
		folder = "."
	}
	return s.filesIn(folder).below
}

// betterAbove returns the first file above a folder, within the data set, whose kind is preferred to this one.
func (s *Search) betterAbove(folder string, than kind) []*File {
	for s.tree.Holds(folder) && folder != "." {
		folder = path.Dir(folder)
		for _, better := range s.filesIn(folder).byKind[:than] {
			if len(better) > 0 && better[0].classes != nil {
				return better[:1]
			}
		}
	}
	return nil
}

// offering returns the files that offer names, and makes a note of those that only seem to.
func (s *Search) offering(all []*File) (offering []*File) {
	for _, n := range all {
		switch {
		case n.offersNames():
			offering = append(offering, n)
		case n.fault != nil:
			s.noteOnce(n, n.fault)
		case n.doubt != nil:
			s.noteOnce(n, n.doubt)
		}
	}
	return offering
}

func (s *Search) noteOnce(n *File, note error) {
	if !s.isNoted[n] {
		s.isNoted[n] = true
		s.Notes = append(s.Notes, note)
	}
}

// choose returns the first of some files, unless it cannot be read or another of its kind disagrees.
func (s *Search) choose(candidates []*File) *File {
	first := candidates[0]
	for _, n := range candidates {
		if n.kind == first.kind && n.fault != nil && s.Fault == nil {
			s.Fault = n.fault
		}
	}
	if first.fault != nil {
		return nil
	}
	rival := first.rivalAmong(candidates)
	switch {
	case rival == nil:
		return first
	case rival.kind == first.kind:
		s.noteRivals(first, rival, "so neither is used")
		return nil
	}
	s.noteRivals(first, rival, "and is not used")
	return first
}

// rivalAmong returns the first file that names the classes differently, or nil.
func (n *File) rivalAmong(others []*File) *File {
	for _, other := range others {
		if other.classes != nil && other.digest != n.digest {
			return other
		}
	}
	return nil
}

func (s *Search) noteRivals(first, rival *File, outcome string) {
	format := "it names the classes otherwise than %s, " + outcome
	s.Notes = append(s.Notes, remedy.GiveNames.For(source.Errorf(rival.name, format, first.name)))
}
