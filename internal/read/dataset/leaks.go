// The same label file in two splits is a leak. Both count, as each is part of its split, but with a note.

package dataset

import (
	"bytes"
	"cmp"
	"fmt"
	"hash/maphash"
	"slices"

	"github.com/rectsum/rectsum/internal/read/files"
)

// fingerprint is the same for two files of one name and content.
type fingerprint struct {
	hash       uint64
	part, file int32
}

// appendFingerprint adds that of a part's file, unless the file is empty or can be no leak.
// For a file that is not whole, its size stands for what follows the head.
func (r *reader) appendFingerprint(list []fingerprint, part, file int, head []byte, whole bool) []fingerprint {
	if !r.mayLeak || r.plan.Parts[part].Split == "" || len(bytes.TrimSpace(head)) == 0 {
		return list
	}
	f := r.plan.Parts[part].File(file)
	identity := struct {
		name string
		head uint64
		size int64
	}{name: f.Name, head: maphash.Bytes(hashSeed, head)}
	if !whole {
		identity.size = r.plan.Tree.Size(f)
	}
	return append(list, fingerprint{maphash.Comparable(hashSeed, identity), int32(part), int32(file)})
}

// fingerprintParts is for parts that are files.
func (r *reader) fingerprintParts(heads *files.Reader) {
	times := map[string]int{}
	for _, part := range r.plan.Parts {
		times[part.Files.Names[0]]++
	}
	for i, part := range r.plan.Parts {
		if r.mayLeak && times[part.Files.Names[0]] > 1 {
			head, whole, _ := heads.Head(part.File(0)) // reading the part has given any error
			r.fingerprints = r.appendFingerprint(r.fingerprints, i, 0, head, whole)
		}
	}
}

func inReadingOrder(a, b fingerprint) int { return cmp.Or(int(a.part-b.part), int(a.file-b.file)) }

func (r *reader) noteLeaks() {
	all, p := r.fingerprints, r.plan
	slices.SortFunc(all, func(a, b fingerprint) int { return cmp.Or(cmp.Compare(a.hash, b.hash), inReadingOrder(a, b)) })
	var copies int
	var original, first fingerprint
	for i := 1; i < len(all); i++ {
		earlier, later := p.Parts[all[i-1].part], p.Parts[all[i].part]
		if all[i].hash != all[i-1].hash || later.Split == earlier.Split || later.Path == earlier.Path {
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
	nameOf := func(f fingerprint) string { return p.Tree.NameOf(p.Parts[f.part].File(int(f.file)).Path()) }
	note := fmt.Errorf("%s is a copy of %s, and counts too, as its split is another", nameOf(first), nameOf(original))
	if copies > 1 {
		note = fmt.Errorf("%w; there are %d such copies", note, copies)
	}
	p.Note(note)
}
