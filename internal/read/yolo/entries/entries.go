// Package entries finds the label files and the photos that the train, val and test of a YAML stand for.
package entries

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes/photo"
	"github.com/rectsum/rectsum/internal/read/dataset"
	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/read/yolo/config"
)

// Found is what one entry stands for.
type Found struct {
	Entry config.Entry
	Files []files.File

	at     string         // the folder or the list that gave them
	runs   []files.Folder // that are left out
	lost   error          // about lines of a list that lead nowhere, or labels that cannot be opened
	images []images       // where its photos would be
}

// Find returns the entries that have labels, in the Loose tree of a plan. It tells the plan of the others, and of the photos.
func Find(plan *dataset.Plan, yaml *config.File) (labelled []Found, err error) {
	name := plan.Tree.Name
	entries, err := yaml.Entries()
	if err == nil && entries == nil {
		err = source.Errorf(name, "%w", remedy.NameFolder.For(errors.New("this YAML has no train, val or test to say where the labels are")))
	}
	if err != nil {
		return nil, err
	}
	all, err := locateAll(plan, entries, placesOf(files.FileAt(name).Folder, yaml.Path()))
	if err != nil {
		return nil, err
	}
	plan.ListPhotos = func() ([]photo.Folder, error) { return listPhotos(plan.Tree.Run, all) }
	hasLabels := map[string]bool{}
	for _, f := range all {
		hasLabels[f.Entry.Split] = hasLabels[f.Entry.Split] || len(f.Files) > 0
	}
	for _, f := range all {
		missing := source.ErrorAt(name, f.Entry.At, "no labels are found for %s at %s", f.Entry.Split, phrase.Quote(f.Entry.Path))
		switch {
		case len(f.Files) > 0:
			labelled = append(labelled, f)
			f.tell(plan)
		case !hasLabels[f.Entry.Split]:
		case f.images == nil || f.lost != nil:
			plan.LosePartOf(f.Entry.Split, cmp.Or(f.lost, fmt.Errorf("%w; correct that entry, or remove it", missing)))
		case plan.Options.Wants(f.Entry.Split):
			plan.Note(fmt.Errorf("%w, so its images have nothing in them", missing))
		}
		plan.ExpectSplit(f.Entry.Split, missing) // even its files may turn out to be no labels
	}
	return labelled, nil
}

func (f *Found) tell(plan *dataset.Plan) {
	if !plan.Options.Wants(f.Entry.Split) {
		return
	}
	plan.NoteRuns(f.runs)
	if f.lost != nil {
		plan.LosePartOf(f.Entry.Split, f.lost)
	}
}

// NoLabels returns the error for a YAML none of whose entries has any.
func NoLabels(name string, yaml *config.File) error {
	entries, _ := yaml.Entries() // Find has given the error
	err := fmt.Errorf("no labels are found for %s, or for any other entry", phrase.Quote(entries[0].Path))
	return source.ErrorAt(name, entries[0].At, "%w", remedy.NameFolder.For(err))
}

// locateAll looks for all the entries in the first of some places that has labels for any.
func locateAll(plan *dataset.Plan, entries []config.Entry, tries []places) (all []Found, err error) {
	l := &locator{plan: plan, listed: map[string]map[string]string{}, isTaken: map[taken]bool{}}
	for _, l.places = range tries {
		all = nil
		for _, entry := range entries {
			l.split = entry.Split
			f, err := l.labelsOf(entry.Path)
			switch {
			case err == errRepeat:
			case err != nil && plan.Options.Wants(entry.Split):
				return nil, err
			default:
				f.Entry = entry
				all = append(all, f)
			}
		}
		if slices.ContainsFunc(all, func(f Found) bool { return len(f.Files) > 0 }) {
			break
		}
	}
	return all, nil
}
