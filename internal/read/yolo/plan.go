package yolo

import (
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/rectsum/rectsum/internal/base/guard"
	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes/splits"
	"github.com/rectsum/rectsum/internal/read/dataset"
	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/read/yolo/config"
	"github.com/rectsum/rectsum/internal/read/yolo/entries"
	"github.com/rectsum/rectsum/internal/read/yolo/layout"
	"github.com/rectsum/rectsum/internal/read/yolo/names"
)

// part is one folder's label files, and what is known of them.
type part struct {
	name   string
	folder files.Folder
	entry  config.Entry // that names it, if a YAML does

	evidence dataset.Evidence // the best among the heads that were read
	sample   layout.Sample
	verdict  layout.Verdict
	found    names.Found
}

// planner makes the plan of one data set.
type planner struct {
	plan   *dataset.Plan
	parts  []*part
	search *names.Search

	given   layout.Layout // the usual one, if the user gave no roles
	isLoose bool          // the user named each file, so none is passed over
	yaml    *names.Source // that the user named as the data set
}

func newPlanner(plan *dataset.Plan) (*planner, error) {
	given, err := layout.Given(plan.Options.Fields)
	if mayServeOthers := plan.Options.Fields.AnyUse != nil; err != nil && !mayServeOthers {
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
		p.add(folder, config.Entry{})
	}
	p.finish()
	return nil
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
		mayBeNames := names.KindOf(f.Name) == names.ClassesList
		if mayBeNames || !anyText {
			head, _, err := r.Head(f)
			if mayBeNames && classify(f.Name, head, &p.given) < dataset.Blank {
				continue
			}
			anyText = anyText || len(head) > 0 || err != nil
		}
		p.addFile(f, config.Entry{})
	}
	if len(paths) == 1 && len(p.parts) == 1 {
		p.parts[0].name = paths[0]
	}
	p.finish()
	return p.plan, anyText, p.plan.Settle()
}

// PlanInput makes a data set of one input. Unless that is a YAML, it is rows that can be read
// only once, and the one part has no files.
func PlanInput(in *source.Input, o dataset.Options) (*dataset.Plan, error) {
	p, err := loosePlanner(in.Name, o)
	switch {
	case err != nil:
	case config.IsName(in.Name):
		err = p.planYAML(in)
	default:
		err = p.planRows(in)
	}
	if err != nil {
		return nil, err
	}
	return p.plan, p.plan.Settle()
}

func (p *planner) planYAML(in *source.Input) error {
	yaml, err := config.Read(in)
	if err != nil {
		return err
	}
	p.yaml = &names.Source{Names: dataset.Names{Classes: yaml.Classes, File: in.Name}, Keypoints: yaml.Keypoints}
	if o := &p.plan.Options; o.UsesLabels && o.Names.Classes == nil && yaml.Classes == nil {
		if err := yaml.CheckNames(p.plan.Tree.List(files.FileAt(in.Name).Folder)); err != nil {
			return remedy.GiveNames.For(err)
		}
	}
	all, err := entries.Find(p.plan, yaml)
	if err != nil {
		return err
	}
	for _, found := range all {
		for _, f := range found.Files {
			p.addFile(f, found.Entry)
		}
	}
	p.plan.MayRepeatFiles = mayRepeatFiles(p.parts)
	p.finish()
	if len(p.parts) == 0 {
		return entries.NoLabels(in.Name, yaml)
	}
	return p.checkOutputBeside(in.Name)
}

// checkOutputBeside refuses an output that would be taken for labels if the YAML's folder were given in place of the YAML.
func (p *planner) checkOutputBeside(yaml string) error {
	output, home := p.plan.Tree.Run.Output, guard.RealPath(filepath.Dir(yaml))
	holdsLabels := func(part *part) bool { return guard.IsWithin(home, guard.RealPath(part.folder.Path)) }
	for _, place := range output.PlacesWithin(home) {
		if Format.Claims(filepath.Base(place), &p.plan.Options) && slices.ContainsFunc(p.parts, holdsLabels) {
			return output.Refuse(place)
		}
	}
	return nil
}

// mayRepeatFiles spares most data sets the search for a file that entries or lines name twice.
func mayRepeatFiles(parts []*part) bool {
	isRead := map[string]bool{}
	for _, part := range parts {
		folder := guard.RealPath(part.folder.Path)
		if isRead[folder] || !isAscending(part.folder.Names) {
			return true
		}
		isRead[folder] = true
	}
	return false
}

func isAscending(names []string) bool {
	for i := 1; i < len(names); i++ {
		if names[i-1] >= names[i] {
			return false
		}
	}
	return true
}

func (p *planner) planRows(in *source.Input) error {
	head, err := in.Peek(files.HeadBytes)
	if err != nil {
		return err
	}
	if len(head) == files.HeadBytes {
		head = head[:source.AfterLastLine(head)]
	}
	only := &part{name: in.Name}
	if in.Name != source.Name("-") {
		only.folder.Path = files.FileAt(in.Name).Folder
	}
	only.sampleRows(head, &p.given)
	p.parts, p.isLoose = []*part{only}, true
	p.finish()
	return nil
}

func (p *planner) add(folder files.Folder, entry config.Entry) {
	p.parts = append(p.parts, &part{name: p.plan.Tree.NameOf(folder.Path), folder: folder, entry: entry})
}

// addFile adds a file to the last part, or to a new one if it does not belong there.
func (p *planner) addFile(f files.File, entry config.Entry) {
	n := len(p.parts)
	if n == 0 || p.parts[n-1].folder.Path != f.Folder || p.parts[n-1].entry != entry {
		p.add(files.Folder{Path: f.Folder}, entry)
	}
	last := &p.parts[len(p.parts)-1].folder
	last.Names = append(last.Names, f.Name)
}

// finish settles the layout and the names of each part, and puts the parts in the plan.
// Their faults wait for the reading, as a part may yet be left out.
func (p *planner) finish() {
	p.plan.InParallel(len(p.parts), func(r *files.Reader, i int) { p.parts[i].takeSample(r, &p.given) })
	if !p.isLoose {
		p.dropSideFolders()
	}
	p.search = names.NewSearch(p.plan.Tree, p.holdsLabels)
	p.settleLayouts()
	p.findNames()
	for _, part := range p.parts {
		added := p.plan.AddFolder(part.folder)
		added.Name, added.Layout, added.Names = part.name, part.verdict.Layout.String(), part.found.Names
		if p.isLoose && p.plan.Options.ArePredictions {
			added.Split = ""
		} else if p.isLoose {
			added.Split = splits.Of(part.name)
		}
		if part.entry.Split != "" {
			added.Split, added.Origin = part.entry.Split, phrase.Quote(part.entry.Path)
		}
	}
	p.plan.Begin = p.begin
}

// dropSideFolders passes over the folders that have no label file. Empty files count
// as such in a folder of their own that has a split, or if there are no others.
func (p *planner) dropSideFolders() {
	anyLabels := slices.ContainsFunc(p.parts, func(part *part) bool { return part.evidence == dataset.Labels })
	r := files.Reader{Tree: p.plan.Tree}
	defer r.Close()
	p.parts = slices.DeleteFunc(p.parts, func(part *part) bool {
		isSplit := part.entry.Split != "" || splits.Of(part.folder.Path) != ""
		isEmptySet := part.evidence == dataset.Blank && (isSplit || !anyLabels)
		isSideFolder := p.plan.IsSideFolder(part.folder.Path) && !part.sample.HasGoodRow()
		if (part.evidence == dataset.Labels || isEmptySet) && !isSideFolder {
			return false
		}
		for _, f := range dataset.Each([]files.Folder{part.folder}) {
			head, _, _ := r.Head(f) // it has been read before
			p.plan.PassOver(f, dataset.Finding{Evidence: classify(f.Name, head, &p.given)})
		}
		return true
	})
}

// settleLayouts gives the user's roles to the parts whose rows are long enough, and judges the others.
func (p *planner) settleLayouts() {
	fields := p.plan.Options.Fields
	isLongEnough := func(part *part) bool { return part.sample.Width() >= len(fields.Roles) }
	isGiven := p.given.IsGiven()
	anyTakesThem := isGiven && slices.ContainsFunc(p.parts, isLongEnough)
	if anyTakesThem {
		fields.ForRowsOf(len(fields.Roles))
	}
	var judged []*part
	var folders []layout.Folder
	anyKeypoints := sync.OnceValue(p.search.AnyKeypoints)
	for _, part := range p.parts {
		part.verdict.Layout = p.given
		mayPassOver := anyTakesThem || fields.AnyUse != nil
		if !isGiven || (mayPassOver && !isLongEnough(part)) {
			judged, folders = append(judged, part), append(folders, p.folderOf(part, anyKeypoints))
		}
	}
	for i, verdict := range layout.Settle(folders) {
		judged[i].verdict = verdict
	}
}
