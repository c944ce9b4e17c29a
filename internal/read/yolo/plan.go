package yolo

import (
	"cmp"
	"errors"
	"os"
	"slices"

	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/read/dataset"
	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/read/roles"
	"github.com/rectsum/rectsum/internal/remedy"
	"github.com/rectsum/rectsum/internal/source"
)

// part is one folder's label files, and what is known of them.
type part struct {
	name   string
	folder files.Folder
	split  string // if a YAML gives it

	evidence dataset.Evidence // the best among the heads that were read
	sample   sample

	yaml      *namesFile // the nearest
	keypoints int        // that a YAML gives
	verdict
	isSure bool

	names *namesFile
}

// planner makes the plan of one data set.
type planner struct {
	plan  *dataset.Plan
	parts []*part

	isLoose bool       // the user named each file, so none is passed over
	yaml    *namesFile // that the user named as the data set

	// These matter only if labels are used.
	labelNotes []error
	labelFault error
}

func divide(plan *dataset.Plan, claimed []files.Folder) error {
	p := &planner{plan: plan}
	for _, folder := range claimed {
		p.add(folder, "")
	}
	return p.finish()
}

// IsLabelFile reports whether a path is that of a plain file with the extension of labels.
func IsLabelFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && files.Extension(path) == extension
}

// PlanFiles makes one data set of some label files. It reports whether any of them has text.
func PlanFiles(paths []string, o dataset.Options) (plan *dataset.Plan, anyText bool, err error) {
	p := &planner{plan: &dataset.Plan{Tree: files.Loose(paths[0]), Options: o, Format: Format}, isLoose: true}
	r := files.Reader{Tree: p.plan.Tree}
	defer r.Close()
	for _, path := range paths {
		f := files.FileAt(path)
		if !isLabelName(f.Name) {
			continue
		}
		p.addFile(f, "")
		if !anyText {
			head, _, err := r.Head(f)
			anyText = len(head) > 0 || err != nil
		}
	}
	if len(paths) == 1 && len(p.parts) == 1 {
		p.parts[0].name = paths[0]
		p.parts[0].split = dataset.SplitOf(paths[0])
	}
	return p.plan, anyText, p.finish()
}

// PlanInput makes a data set of one input. Unless that is a YAML, it is rows that can be read
// only once, and the one part has no files.
func PlanInput(in *source.Input, o dataset.Options) (*dataset.Plan, error) {
	if IsYAMLName(in.Name) {
		return planYAML(in, o)
	}
	head, err := in.Peek(files.HeadBytes)
	if err != nil {
		return nil, err
	}
	if len(head) == files.HeadBytes {
		head = head[:source.AfterLastLine(head)]
	}
	p := &planner{plan: &dataset.Plan{Tree: files.Loose(in.Name), Options: o, Format: Format}, isLoose: true}
	only := &part{name: in.Name, split: dataset.SplitOf(in.Name)}
	if in.Name != source.Name("-") {
		only.folder.Path = files.FileAt(in.Name).Folder
	}
	given, _ := givenLayout(o.Fields) // finish returns the error
	only.sample.add(head, &given)
	p.parts = []*part{only}
	return p.plan, p.finish()
}

func (p *planner) add(folder files.Folder, split string) {
	p.parts = append(p.parts, &part{name: p.plan.Tree.NameOf(folder.Path), folder: folder, split: split})
}

// addFile adds a file to the last part, or to a new one if it does not belong there.
func (p *planner) addFile(f files.File, split string) {
	n := len(p.parts)
	if n == 0 || p.parts[n-1].folder.Path != f.Folder || p.parts[n-1].split != split {
		p.add(files.Folder{Path: f.Folder}, split)
	}
	last := &p.parts[len(p.parts)-1].folder
	last.Names = append(last.Names, f.Name)
}

func givenLayout(fields roles.Fields) (Layout, error) {
	if !fields.IsSet() {
		return Layout{}, nil
	}
	return ByPosition(fields)
}

// finish settles the layout and the names of each part, and puts the parts in the plan.
func (p *planner) finish() error {
	plan := p.plan
	given, err := givenLayout(plan.Options.Fields)
	if err != nil {
		return &source.Error{Name: plan.Tree.Name, Err: err}
	}
	plan.InParallel(len(p.parts), func(r *files.Reader, i int) { p.parts[i].takeSample(r, &given) })
	if !p.isLoose {
		p.dropSideFolders()
	}
	if err := p.consult(); err != nil {
		return err
	}
	if err := p.settleLayouts(given); err != nil {
		return err
	}
	for _, part := range p.parts {
		added := plan.AddFolder(part.folder)
		added.Name, added.Split, added.Layout = part.name, cmp.Or(part.split, added.Split), part.layout.String()
		if part.names != nil {
			added.Names = part.names.name
		}
		if part.note != nil {
			plan.Notes.Add(source.Errorf(part.name, "%w", part.note))
		}
	}
	plan.Begin = func(to *place.Placer) (*dataset.Reader, error) { return p.begin(given, to) }
	return nil
}

func (p *part) takeSample(r *files.Reader, given *Layout) {
	for i := 0; i < len(p.folder.Names) && !p.sample.isFull(); i++ {
		name := p.folder.Names[i]
		head, _, err := r.Head(files.File{Folder: p.folder.Path, Name: name})
		evidence := dataset.Meant // reading it will give the error
		if err == nil {
			evidence = sort(name, head)
		}
		if evidence == dataset.Meant {
			p.sample.add(head, given)
		}
		p.evidence = max(p.evidence, evidence)
	}
}

// dropSideFolders passes over the folders that have no label file. Empty files count
// as such in a split, or if there are no others.
func (p *planner) dropSideFolders() {
	anyMeant := slices.ContainsFunc(p.parts, func(part *part) bool { return part.evidence == dataset.Meant })
	r := files.Reader{Tree: p.plan.Tree}
	defer r.Close()
	p.parts = slices.DeleteFunc(p.parts, func(part *part) bool {
		isSplit := part.split != "" || dataset.SplitOf(part.name) != ""
		isEmptySet := part.evidence == dataset.Blank && (isSplit || !anyMeant)
		if part.evidence == dataset.Meant || isEmptySet {
			return false
		}
		for _, f := range dataset.Each([]files.Folder{part.folder}) {
			head, _, _ := r.Head(f) // it has been read before
			if evidence := sort(f.Name, head); evidence != dataset.Blank {
				p.plan.PassOver(f, evidence)
			}
		}
		return true
	})
}

func (p *planner) settleLayouts(given Layout) error {
	if given.isGiven {
		for _, part := range p.parts {
			part.layout = given
		}
		return nil
	}
	p.plan.InParallel(len(p.parts), func(_ *files.Reader, i int) { p.parts[i].settleAlone() })
	return settleTogether(p.parts)
}

func (p *planner) begin(given Layout, to *place.Placer) (*dataset.Reader, error) {
	file, err := to.Begin(place.Traits{
		Name: p.plan.Tree.Name, What: "these YOLO labels", Shape: place.CentreSize, ImageSized: true, Normalised: true,
		Labelled: !given.isGiven || given.fixed.class >= 0,
		Scored:   !given.isGiven || given.fixed.score >= 0,

		FileIsImage: true,
		OfferNames:  remedy.GiveNames.For,
	})
	if err != nil {
		return nil, err
	}
	if file.Needs.Labels && p.labelFault != nil {
		return nil, p.labelFault
	}
	var readers []*rows
	for _, part := range p.parts {
		readers = append(readers, newRows(file, part))
		part.sample.rows = nil // they would stay for as long as the reading
	}
	reader := &dataset.Reader{
		File:   file,
		Sort:   sort,
		Parse:  func(b *place.Batch, part int, text []byte) { readers[part].parse(b, text) },
		Stream: func(in *source.Input, part int) error { return readers[part].read(in) },
		End: func() error {
			p.noteLabels(file)
			p.noteRows(file)
			return nil
		},
	}
	if p.isLoose {
		reader.Sort = func(string, []byte) dataset.Evidence { return dataset.Meant }
	}
	return reader, nil
}

func (p *planner) noteLabels(file *place.File) {
	if !file.Needs.Labels {
		return
	}
	for _, note := range p.labelNotes {
		p.plan.Notes.Add(note)
	}
	isNoted := map[*namesFile]bool{nil: true}
	for _, part := range p.parts {
		if !isNoted[part.names] && part.names.lacking.Load() > 0 {
			const lacks = "it has no name for class %d, which is shown by its number"
			p.plan.Notes.Add(source.Errorf(part.names.name, lacks, part.names.lacking.Load()-1))
		}
		isNoted[part.names] = true
	}
}

func (p *planner) noteRows(file *place.File) {
	note := func(format string, args ...any) { p.plan.Notes.Add(source.Errorf(p.plan.Tree.Name, format, args...)) }
	if n := file.Count(place.Polygon); n > 0 {
		note("%d of the rows were polygons, which count as their bounding boxes", n)
	}
	if n := file.Count(place.LongerRow); n > 0 {
		doubt := remedy.TryRoles.Like("label,cx,cy,w,h", errors.New("they may be boxes with more after them"))
		note("%d of those are longer than the first rows of their folder, which are all boxes; %w", n, doubt)
	}
	if n := file.Count(place.OddScore); n > 0 {
		note("in %d of the rows the field for a score is outside 0..1; it may be a track id, an angle or a percentage", n)
	}
}
