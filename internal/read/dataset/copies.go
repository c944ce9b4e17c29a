package dataset

import (
	"bytes"
	"cmp"
	"fmt"
	"hash/maphash"
	"slices"

	"github.com/rectsum/rectsum/internal/phrase"
	"github.com/rectsum/rectsum/internal/read/files"
)

// A repository often holds its labels and their splits, and a copy across splits is a leak.
// Copies are added like any other labels, but with a note.

// Fingerprint is the same for two files of one name and content.
type Fingerprint struct {
	hash       uint64
	part, file int32
}

var fingerprintSeed = maphash.MakeSeed()

// AppendFingerprint adds that of a part's file, unless the file is empty or can have no copy.
// For a file that is not whole, its size stands for what follows the head.
func (p *Plan) AppendFingerprint(list []Fingerprint, part, file int, head []byte, whole bool) []Fingerprint {
	if len(p.Parts) == 1 || len(bytes.TrimSpace(head)) == 0 {
		return list
	}
	f := p.Parts[part].File(file)
	identity := struct {
		name string
		head uint64
		size int64
	}{name: f.Name, head: maphash.Bytes(fingerprintSeed, head)}
	if !whole {
		identity.size = p.Tree.Size(f)
	}
	return append(list, Fingerprint{maphash.Comparable(fingerprintSeed, identity), int32(part), int32(file)})
}

// File returns one of the part's files.
func (p *Part) File(i int) files.File {
	return files.File{Folder: p.Files.Path, Name: p.Files.Names[i]}
}

func inReadingOrder(a, b Fingerprint) int { return cmp.Or(int(a.part-b.part), int(a.file-b.file)) }

// NoteCopies makes a note if some files in different parts have the same fingerprint.
func (p *Plan) NoteCopies(all []Fingerprint) {
	slices.SortFunc(all, func(a, b Fingerprint) int { return cmp.Or(cmp.Compare(a.hash, b.hash), inReadingOrder(a, b)) })
	var copies int
	var original, first Fingerprint
	for i := 1; i < len(all); i++ {
		if all[i].hash != all[i-1].hash || all[i].part == all[i-1].part {
			continue
		}
		if copies == 0 || inReadingOrder(all[i], first) < 0 {
			original, first = all[i-1], all[i]
		}
		copies++
	}
	if copies == 0 {
		return
	}
	nameOf := func(f Fingerprint) string { return p.Tree.NameOf(p.Parts[f.part].File(int(f.file)).Path()) }
	note := fmt.Errorf("%s looks like a copy of %s, and both are added", nameOf(first), nameOf(original))
	if copies > 1 {
		note = fmt.Errorf("%w; %d files in all look like copies", note, copies)
	}
	p.Notes.Add(note)
}

// noteCopiedParts is for parts that are files. One with no split may be all the splits together.
func (p *Plan) noteCopiedParts() {
	var unsplit []string
	times := map[string]int{}
	for _, part := range p.Parts {
		times[part.Files.Names[0]]++
		if part.Split == "" {
			unsplit = append(unsplit, part.Name)
		}
	}
	if 0 < len(unsplit) && len(unsplit) < len(p.Parts) {
		const doubt = "what has no split may be a copy of the files that have one, and is added too: %s"
		p.Notes.Add(fmt.Errorf(doubt, phrase.List(unsplit, listed)))
	}
	r := files.Reader{Tree: p.Tree}
	defer r.Close()
	var fingerprints []Fingerprint
	for i, part := range p.Parts {
		if times[part.Files.Names[0]] > 1 {
			head, whole, _ := r.Head(part.File(0)) // reading the part will give the error
			fingerprints = p.AppendFingerprint(fingerprints, i, 0, head, whole)
		}
	}
	p.NoteCopies(fingerprints)
}
