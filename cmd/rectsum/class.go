package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/teach/check"
	"github.com/rectsum/rectsum/internal/teach/run"
	"github.com/rectsum/rectsum/internal/teach/solution"
)

// runClass judges one file at a time, so that the times of the largest problems mean something.
func (j *judging) runClass(ctx context.Context) error {
	paths, unjudged, err := solutionsIn(j.args)
	if err != nil {
		return err
	}
	j.options.NamesOnly = !j.asJSON
	var verdict error
	totals := map[check.Verdict]int{}
	for i, path := range paths {
		j.place = fmt.Sprintf("file %d of %d: ", i+1, len(paths))
		report, err := j.judgeOneOfClass(ctx, path)
		if err != nil {
			return err
		}
		line := phrase.Printable(path) + "\t" + report.Line(check.Languages[j.language]) + "\n"
		if j.asJSON {
			line = string(report.JSONOf(path))
		}
		j.meter.Stage("")
		if _, err := os.Stdout.WriteString(line); err != nil {
			return err
		}
		if report.Verdict != check.Passed {
			verdict = errNotPassed
		}
		totals[report.Verdict]++
	}
	quickOption := ""
	if j.options.Quick {
		quickOption = "--quick"
	}
	for _, note := range check.Languages[j.language].OnClass(totals, unjudged, quickOption) {
		j.meter.Note("", note)
	}
	return verdict
}

// judgeOneOfClass makes a verdict of a file that cannot be built, so that it stops no other.
func (j *judging) judgeOneOfClass(ctx context.Context, path string) (*check.Report, error) {
	report, err := j.judgeUntilSignal(ctx, []string{path})
	unbuilt, isUnbuilt := errors.AsType[*run.BuildError](j.translate(err))
	if !isUnbuilt {
		return report, err
	}
	if !j.asJSON {
		j.meter.Note("", unbuilt.Summary)
	}
	return check.ReportUnbuilt(strings.Join(append([]string{unbuilt.Summary}, unbuilt.Messages...), "\n")), nil
}

func isFolder(path string) bool {
	info := infoOf(path)
	return info != nil && info.IsDir()
}

// solutionsIn puts in the place of each folder the source files in and below it, in order of name.
// It also returns the files in those folders that may be someone's work, and cannot be judged.
func solutionsIn(args []string) (paths, unjudged []string, err error) {
	for _, arg := range args {
		if !isFolder(arg) {
			paths = append(paths, arg)
			continue
		}
		before := len(paths)
		err := fs.WalkDir(os.DirFS(arg), ".", func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return fmt.Errorf("cannot read %s: %w", arg, err)
			case path != "." && isNobodysWork(entry.Name()) && entry.IsDir():
				return fs.SkipDir
			case entry.IsDir() || isNobodysWork(entry.Name()):
			case solution.IsSource(path):
				paths = append(paths, filepath.Join(arg, path))
			case mayBeWork(path):
				unjudged = append(unjudged, phrase.Printable(filepath.Join(arg, path)))
			}
			return nil
		})
		if err != nil {
			return nil, nil, err
		}
		if len(paths) == before {
			return nil, nil, fmt.Errorf("%s holds no file of Python, JavaScript, Java, Kotlin, C++ or Go", arg)
		}
	}
	return paths, unjudged, nil
}

// mayBeWork knows archives, notebooks, and the sources of the other languages that a judge takes.
func mayBeWork(path string) bool {
	const extensions = ".c .cs .swift .rb .rs .scala .ts .php .dart .r .hs .lua .pl .ipynb .zip .7z .rar .tar .gz .tgz .xz .bz2 .jar .alz .egg"
	return slices.Contains(strings.Fields(extensions), strings.ToLower(filepath.Ext(path)))
}

// isNobodysWork knows what editors, archivers and package managers leave in a folder.
func isNobodysWork(name string) bool {
	return strings.HasPrefix(name, ".") || name == "__MACOSX" || name == "node_modules" || name == "venv"
}
