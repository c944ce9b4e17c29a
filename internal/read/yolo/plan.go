package yolo

import (
	"cmp"
	"os"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/read/dataset"
	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/read/yolo/layout"
	"github.com/rectsum/rectsum/internal/read/yolo/sidecar"
	"github.com/rectsum/rectsum/internal/source"
)

// part is one folder's label files, and what is known of them.
type part struct {
	name   string
	folder files.Folder
	split  string // if a YAML gives it

	evidence dataset.Evidence // the best among the heads that were read
	sample   layout.Sample

	yaml      *sidecar.File // the nearest
	keypoints int           // that a YAML gives
	layout    layout.Layout
	names     *sidecar.File
}

// planner makes the plan of one data set.
type planner struct {
	plan  *dataset.Plan
	parts []*part

	given   layout.Layout // the usual one, if the user gave no roles
	isLoose bool          // the user named each file, so none is passed over
	yaml    *sidecar.File // that the user named as the data set

	// These matter only if labels are used.
	labelNotes []error
	labelFault error
}

func newPlanner(plan *dataset.Plan) (*planner, error) {
	given, err := layout.Given(plan.Options.Fields)
	if err != nil {
		return nil, &source.Error{Name: plan.Tree.Name, Err: err}
	}
	return &planner{plan: plan, given: given}, nil
}

// loosePlanner is for files that are known by their paths.
func loosePlanner(name string, o dataset.Options) (*planner, error) {
	return newPlanner(&dataset.Plan{Tree: o.Run.Loose(name), Options: o, Format: Format})
}

func divide(plan *dataset.Plan, claimed []files.Folder) error {
	p, err := newPlanner(plan)
	if err != nil {
		return err
	}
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
	p, err := loosePlanner(paths[0], o)
	if err != nil {
		return nil, false, err
	}
	p.isLoose = true
	r := files.Reader{Tree: p.plan.Tree}
	defer r.Close()
	for _, path := range paths {
		f := files.FileAt(path)
		mayBeNames := strings.EqualFold(f.Name, sidecar.ClassesName)
		if mayBeNames || !anyText {
			head, _, err := r.Head(f)
			if mayBeNames && classify(f.Name, head, &p.given) < dataset.Blank {
				continue
			}
			anyText = anyText || len(head) > 0 || err != nil
		}
		p.addFile(f, "")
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
	p, err := loosePlanner(in.Name, o)
	switch {
	case err != nil:
		return nil, err
	case sidecar.IsYAMLName(in.Name):
		return p.plan, p.planYAML(in)
	}
	return p.plan, p.planRows(in)
}

func (p *planner) planYAML(in *source.Input) error {
	set, err := sidecar.ReadDataSet(in, p.plan.Tree, isLabelName)
	if err != nil {
		return err
	}
	p.yaml, p.plan.ListPhotos = set.YAML, set.ListPhotos
	for _, note := range set.Notes {
		p.plan.Notes.Add(note)
	}
	for _, f := range set.Files {
		p.addFile(f.File, f.Split)
	}
	if err := p.finish(); err != nil {
		return err
	}
	if len(p.parts) == 0 {
		return set.NoLabels
	}
	return nil
}

func (p *planner) planRows(in *source.Input) error {
	head, err := in.Peek(files.HeadBytes)
	if err != nil {
		return err
	}
	if len(head) == files.HeadBytes {
		head = head[:source.AfterLastLine(head)]
	}
	only := &part{name: in.Name, split: dataset.SplitOf(in.Name)}
	if in.Name != source.Name("-") {
		only.folder.Path = files.FileAt(in.Name).Folder
	}
	only.sampleRows(head, &p.given)
	p.parts, p.isLoose = []*part{only}, true
	return p.finish()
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

// finish settles the layout and the names of each part, and puts the parts in the plan.
func (p *planner) finish() error {
	p.plan.InParallel(len(p.parts), func(r *files.Reader, i int) { p.parts[i].takeSample(r, &p.given) })
	if !p.isLoose {
		p.dropSideFolders()
	}
	if err := p.consult(); err != nil {
		return err
	}
	if err := p.settleLayouts(); err != nil {
		return err
	}
	for _, part := range p.parts {
		added := p.plan.AddFolder(part.folder)
		added.Name = part.name
		added.Split = cmp.Or(part.split, added.Split)
		added.Layout = part.layout.String()
		added.Names = part.names.Name()
	}
	p.plan.Begin = p.begin
	return nil
}

// dropSideFolders passes over the folders that have no label file. Empty files count
// as such in a split, or if there are no others.
func (p *planner) dropSideFolders() {
	anyMeant := slices.ContainsFunc(p.parts, func(part *part) bool { return part.evidence == dataset.Labels })
	r := files.Reader{Tree: p.plan.Tree}
	defer r.Close()
	p.parts = slices.DeleteFunc(p.parts, func(part *part) bool {
		isSplit := part.split != "" || dataset.SplitOf(part.name) != ""
		isEmptySet := part.evidence == dataset.Blank && (isSplit || !anyMeant)
		isVOCLists := dataset.IsInImageSets(part.folder.Path) && !part.sample.HasGoodRow()
		if (part.evidence == dataset.Labels || isEmptySet) && !isVOCLists {
			return false
		}
		for _, f := range dataset.Each([]files.Folder{part.folder}) {
			head, _, _ := r.Head(f) // it has been read before
			if evidence := classify(f.Name, head, &p.given); evidence != dataset.Blank {
				p.plan.PassOver(f, evidence)
			}
		}
		return true
	})
}

func (p *planner) settleLayouts() error {
	folders := make([]layout.Folder, len(p.parts))
	for i, part := range p.parts {
		part.layout = p.given
		folders[i] = layout.Folder{Sample: &part.sample, YAML: part.yaml.Name(), Keypoints: part.keypoints}
	}
	if p.given.IsGiven() {
		return nil
	}
	for i, verdict := range layout.Settle(folders) {
		part := p.parts[i]
		if verdict.Refusal != nil {
			return &source.Error{Name: part.name, Err: verdict.Refusal}
		}
		part.layout = verdict.Layout
		if verdict.Note != nil {
			p.plan.Notes.Add(source.Errorf(part.name, "%w", verdict.Note))
		}
	}
	return nil
}
