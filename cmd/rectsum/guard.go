package main

import (
	"io/fs"
	"os"
	"slices"

	"github.com/rectsum/rectsum/internal/base/guard"
	"github.com/rectsum/rectsum/internal/base/source"
)

// guardAgainst refuses an output that is a file of the command line, and has the readers look out for
// it in data sets. The board is not among those files: it is read first, so the output updates it.
func (in *input) guardAgainst(path string, others ...string) error {
	r := &in.request
	r.Read.Output = guard.New(path)
	if r.Read.Output == nil {
		return nil
	}
	for _, path := range slices.Concat(r.Paths, []string{r.Read.Images, r.Read.Names, r.PredictionNames}, others) {
		if err := r.Read.Output.Check(source.Name(path), infoOf(path)); err != nil {
			return failed(err)
		}
	}
	return nil
}

// infoOf returns nil for a file that is not there.
func infoOf(path string) (info fs.FileInfo) {
	if path == "-" {
		info, _ = os.Stdin.Stat()
	} else {
		info, _ = os.Stat(path)
	}
	return info
}
