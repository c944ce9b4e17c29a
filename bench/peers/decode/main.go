// Command decode decodes the JPEGs in a folder on every CPU, and does nothing with them.
package main

import (
	"image/jpeg"
	"log"
	"os"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/errgroup"
)

func main() {
	paths, _ := filepath.Glob(filepath.Join(os.Args[1], "*.jpg")) // the pattern is sound
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, path := range paths {
		group.Go(func() error {
			file, err := os.Open(path)
			if err != nil {
				return err
			}
			defer file.Close()
			_, err = jpeg.Decode(file)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		log.Fatal(err)
	}
}
