package entries

import (
	"path/filepath"
	"slices"

	"github.com/rectsum/rectsum/internal/base/guard"
	"github.com/rectsum/rectsum/internal/boxes/photo"
	"github.com/rectsum/rectsum/internal/read/dataset"
	"github.com/rectsum/rectsum/internal/read/files"
)

// images is a folder that a split names, itself or in the lines of a list.
type images struct {
	folder string
	stems  []string // of those lines; nil for all that is in and below the folder
}

// listPhotos returns those of some entries, each in the first split that has it.
func listPhotos(run *files.Run, entries []Found) (all []photo.Folder, err error) {
	isTaken := map[files.File]bool{}
	for _, entry := range entries {
		for _, named := range entry.images {
			folders, err := named.list(run)
			if err != nil {
				return nil, err
			}
			for _, folder := range folders {
				realFolder := guard.RealPath(folder.Name)
				folder.Split = entry.Entry.Split
				folder.Names = slices.DeleteFunc(folder.Names, func(name string) bool {
					file := files.File{Folder: realFolder, Name: name}
					wasTaken := isTaken[file]
					isTaken[file] = true
					return wasTaken
				})
				all = append(all, folder)
			}
		}
	}
	return all, nil
}

func (i images) list(run *files.Run) ([]photo.Folder, error) {
	top := files.Disk(i.folder)
	if i.stems == nil {
		tree, err := run.Walk(i.folder, top, photo.IsName)
		if err != nil {
			return nil, err
		}
		return dataset.PhotosOf(tree, top), nil
	}
	isListed := map[string]bool{}
	for _, stem := range i.stems {
		isListed[stem] = true
	}
	isOther := func(name string) bool { return !photo.IsName(name) || !isListed[files.Stem(name)] }
	names := slices.DeleteFunc(run.Loose(i.folder).List(i.folder), isOther)
	return []photo.Folder{{Name: filepath.FromSlash(i.folder), Files: top, Path: ".", Names: names}}, nil
}
