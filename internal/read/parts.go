package read

import (
	"github.com/rectsum/rectsum/internal/photo"
	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/read/chunk"
	"github.com/rectsum/rectsum/internal/read/dataset"
	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/source"
)

// filesPerJob spreads the cost of handing a job between threads. Tests lower it.
var filesPerJob = 64

// parts reads the parts of a plan in order.
type parts struct {
	plan   *dataset.Plan
	config source.Config
	to     *place.Placer
	placed []place.Part // for each of the plan's

	reader       *dataset.Reader
	fingerprints []dataset.Fingerprint
}

func newParts(plan *dataset.Plan, photos *photo.Set, config source.Config, to *place.Placer) *parts {
	p := &parts{plan: plan, config: config, to: to, placed: make([]place.Part, len(plan.Parts))}
	for i, part := range plan.Parts {
		finder := photo.Finder{Set: photos, Split: part.Split, Folder: plan.Tree.NameOf(part.Files.Path)}
		p.placed[i] = place.Part{Split: part.Split, Photos: finder}
	}
	return p
}

// readFiles is for parts that are one file each.
func (p *parts) readFiles(read func(*source.Input) error) error {
	config := p.config
	config.Note = p.plan.Notes.Add
	if p.plan.AnyScored {
		p.to.ExpectScores()
	}
	reader := files.Reader{Tree: p.plan.Tree}
	defer reader.Close()
	for i, part := range p.plan.Parts {
		p.to.NextPart(&p.placed[i])
		if err := reader.Open(part.File(0), config, read); err != nil {
			return err
		}
	}
	return nil
}

// readFolders is for parts that have a file for each image. A part with no files is the rest of an input.
func (p *parts) readFolders(rest *source.Input) (err error) {
	p.reader, err = p.plan.Begin(p.to)
	switch {
	case err != nil:
		return err
	case len(p.plan.Parts) == 1 && len(p.plan.Parts[0].Files.Names) == 0:
		p.to.NextPart(&p.placed[0])
		err = p.reader.Stream(rest, 0)
	case len(p.plan.Parts) > 0:
		err = source.Locate(p.readLabelFiles(), p.plan.Tree.Name, source.Start)
	}
	if err != nil {
		return err
	}
	p.plan.NoteCopies(p.fingerprints)
	return p.reader.End()
}

// job is the files of one part from first up to end.
type job struct {
	part, first, end int
	files            files.Reader

	batch        place.Batch
	next         int  // the first file that is not in the batch
	isAtLarge    bool // that file is too large for one
	passed       []passedFile
	fingerprints []dataset.Fingerprint
}

type passedFile struct {
	file     files.File
	evidence dataset.Evidence
}

// readLabelFiles reads small files on several threads, and large ones as they come.
func (p *parts) readLabelFiles() error {
	all := p.plan.Parts
	part, taken := 0, 0
	pipeline := chunk.NewPipeline(p.config.Threads, chunk.Stages[job]{
		Take: func(j *job) (last bool) {
			inPart := len(all[part].Files.Names)
			j.part, j.first, j.end = part, taken, min(taken+filesPerJob, inPart)
			taken = j.end
			if taken == inPart {
				part, taken = part+1, 0
			}
			return part == len(all)
		},
		Work: p.fill,
	})
	defer pipeline.Close()
	var done, total int64
	for _, part := range all {
		total += int64(len(part.Files.Names))
	}
	for last := false; !last; {
		var j *job
		j, last = pipeline.Next()
		done += int64(j.end - j.first)
		if err := p.commit(j); err != nil {
			return err
		}
		if p.config.Progress != nil {
			p.config.Progress(done, total)
		}
	}
	return nil
}

// fill parses a job's files into its batch. After a fault it reads on, which tells whether that is a stray one.
func (p *parts) fill(j *job) {
	j.files.Tree = p.plan.Tree
	defer j.files.Close()
	j.batch.Reset(p.reader.File)
	j.batch.In(&p.placed[j.part])
	j.passed, j.fingerprints, j.isAtLarge = j.passed[:0], j.fingerprints[:0], false
	mostBoxes := files.HeadBytes / 8
	for j.next = j.first; j.next < j.end && j.batch.Len() <= mostBoxes; j.next++ {
		f := p.plan.Parts[j.part].File(j.next)
		text, whole, err := j.files.Head(f)
		if err != nil {
			j.batch.Fail(err)
			continue
		}
		if evidence := p.reader.Classify(f.Name, text); evidence < dataset.Blank {
			j.passed = append(j.passed, passedFile{f, evidence})
			continue
		}
		j.fingerprints = p.plan.AppendFingerprint(j.fingerprints, j.part, j.next, text, whole)
		if !whole {
			j.isAtLarge = true
			return
		}
		p.reader.Parse(&j.batch, j.part, text)
		if j.batch.IsUnlocated() {
			j.batch.Locate(p.plan.Tree.NameOf(f.Path()), source.Start)
		}
	}
}

// commit puts a job's boxes on the grid, and does what its filling left undone.
func (p *parts) commit(j *job) error {
	p.to.NextPart(&p.placed[j.part])
	for {
		if err := p.reader.File.Commit(&j.batch, p.plan.Tree.Name, source.Start, func() { p.fill(j) }); err != nil {
			return err
		}
		for _, passed := range j.passed {
			p.plan.PassOver(passed.file, passed.evidence)
		}
		p.plan.Parts[j.part].Passed += len(j.passed)
		p.fingerprints = append(p.fingerprints, j.fingerprints...)
		if j.isAtLarge {
			stream := func(in *source.Input) error { return p.reader.Stream(in, j.part) }
			if err := p.plan.Tree.Open(p.plan.Parts[j.part].File(j.next), p.config, stream); err != nil {
				return err
			}
			j.next++
		}
		if j.next == j.end {
			return nil
		}
		j.first = j.next
		p.fill(j)
	}
}
