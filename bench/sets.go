//go:build unix

package main

import (
	"archive/zip"
	"bufio"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// folderOnce returns the path of a folder that fill makes, unless an earlier run did.
func folderOnce(name string, fill func(draft string)) string {
	if _, err := os.Stat(path(name)); err != nil {
		draft := path(name + ".draft")
		check(os.RemoveAll(draft))
		check(os.MkdirAll(draft, 0o777))
		fill(draft)
		check(os.Rename(draft, path(name)))
	}
	return path(name)
}

// dataSet is folderOnce for numbered files that write makes.
func dataSet(name, extension string, files int, write func(w io.Writer, random *rand.Rand)) string {
	return folderOnce(name, func(draft string) {
		random := rand.New(rand.NewPCG(1, 1))
		var text bytes.Buffer
		for i := range files {
			text.Reset()
			write(&text, random)
			check(os.WriteFile(filepath.Join(draft, fmt.Sprintf("%012d%s", i, extension)), text.Bytes(), 0o666))
		}
	})
}

const yoloFiles = 118_000

// yoloFolder has as many files as COCO's training set, and as many rows in each.
func yoloFolder() string {
	return dataSet("yolo-labels", ".txt", yoloFiles, func(w io.Writer, random *rand.Rand) {
		for range 1 + random.IntN(13) {
			x1, x2 := edges(random, 5e5)
			y1, y2 := edges(random, 5e5)
			fmt.Fprintf(w, "%d %f %f %f %f\n", random.IntN(80),
				float64(x1+x2)/1e6, float64(y1+y2)/1e6, float64(x2-x1)/5e5, float64(y2-y1)/5e5)
		}
	})
}

const (
	vocStart = `<annotation>
	<folder>VOC</folder>
	<filename>%06d.jpg</filename>
	<source>
		<database>generated</database>
		<annotation>generated</annotation>
		<image>none</image>
	</source>
	<size>
		<width>%d</width>
		<height>%d</height>
		<depth>3</depth>
	</size>
	<segmented>0</segmented>
`
	vocObject = `	<object>
		<name>class%d</name>
		<pose>Unspecified</pose>
		<truncated>0</truncated>
		<difficult>0</difficult>
		<bndbox>
			<xmin>%d</xmin>
			<ymin>%d</ymin>
			<xmax>%d</xmax>
			<ymax>%d</ymax>
		</bndbox>
	</object>
`
)

// vocFolder has as many files as Pascal VOC 2012.
func vocFolder() string {
	return dataSet("voc-labels", ".xml", 17_000, func(w io.Writer, random *rand.Rand) {
		width, height := 500, 333+random.IntN(50)
		fmt.Fprintf(w, vocStart, random.IntN(1e6), width, height)
		for objects := 1 + random.IntN(4); objects > 0; {
			x1, x2 := edges(random, width)
			y1, y2 := edges(random, height)
			if x1 < x2 && y1 < y2 {
				fmt.Fprintf(w, vocObject, random.IntN(20), x1+1, y1+1, x2, y2)
				objects--
			}
		}
		fmt.Fprintln(w, "</annotation>")
	})
}

// yoloSplits is the files of yoloFolder, linked into the folders of three splits.
func yoloSplits() string {
	all := yoloFolder()
	return folderOnce("yolo-splits", func(draft string) {
		files, err := os.ReadDir(all)
		check(err)
		splits := [...]string{"train", "train", "train", "train", "val", "test"}
		for i, file := range files {
			folder := filepath.Join(draft, splits[i%len(splits)])
			check(os.MkdirAll(folder, 0o777))
			check(os.Link(filepath.Join(all, file.Name()), filepath.Join(folder, file.Name())))
		}
	})
}

// cocoSplits is as many boxes as the COCO file has, in the files of three splits.
func cocoSplits() string {
	check(os.MkdirAll(path("coco-by-split"), 0o777))
	for split, boxes := range map[string]int{"train": 200_000, "val": 50_001, "test": 49_999} {
		cocoNamed(filepath.Join("coco-by-split", split+".json"), split, boxes)
	}
	return path("coco-by-split")
}

// ownLabels is a table for each split, with 2,000 labels that no other has.
func ownLabels() string {
	check(os.MkdirAll(path("own-labels"), 0o777))
	for _, split := range []string{"train", "val", "test"} {
		smallGroups(filepath.Join("own-labels", split+".csv"), split)
	}
	return path("own-labels")
}

// smallGroups is 2,000 labels with five boxes each, on 512².
func smallGroups(name, prefix string) string {
	return input(name, func(w *bufio.Writer, random *rand.Rand) {
		w.WriteString("label,x1,y1,x2,y2\n")
		for i := range 10_000 {
			x1, x2 := edges(random, 511)
			y1, y2 := edges(random, 511)
			fmt.Fprintf(w, "%s%d,%d,%d,%d,%d\n", prefix, i%2000, x1, y1, x2+1, y2+1)
		}
	})
}

// oneRowTables is a data set that is nearly all headers.
func oneRowTables(n int) string {
	return dataSet(fmt.Sprint("tables-", n), ".csv", n, func(w io.Writer, random *rand.Rand) {
		x1, x2 := edges(random, 511)
		y1, y2 := edges(random, 511)
		fmt.Fprintf(w, "label,x1,y1,x2,y2\nclass%d,%d,%d,%d,%d\n", random.IntN(5), x1, y1, x2+1, y2+1)
	})
}

// loneBoxes is 100,000 boxes of 5 labels and 97 sizes. None touches another, so they all tie in oddness.
func loneBoxes() string {
	return input("lone-boxes.csv", func(w *bufio.Writer, _ *rand.Rand) {
		w.WriteString("label,x,y,w,h\n")
		for i := range 100_000 {
			fmt.Fprintf(w, "class%d,%d,%d,%d,3\n", i%5, i%316*100, i/316*100, 1+i%97)
		}
	})
}

// folderOf returns a folder that holds only a link to the file.
func folderOf(file string) string {
	folder := file + "-folder"
	if _, err := os.Stat(folder); err != nil {
		check(os.Mkdir(folder, 0o777))
		check(os.Link(file, filepath.Join(folder, filepath.Base(file))))
	}
	return folder
}

// manyFolders is a data set whose plan is most of the work.
func manyFolders(n int) string {
	return folderOnce(fmt.Sprintf("distinct-folders-%d", n), func(draft string) {
		for i := range n {
			folder := filepath.Join(draft, fmt.Sprint(i))
			check(os.MkdirAll(folder, 0o777))
			check(os.WriteFile(filepath.Join(folder, "data.yaml"), []byte("names: [cat, dog]\n"), 0o666))
			check(os.WriteFile(filepath.Join(folder, fmt.Sprintf("%d.txt", i)), fmt.Appendf(nil, "0 0.5 0.5 0.25 0.2%05d\n", i), 0o666))
		}
	})
}

// zipped packs a folder's files in no order, as an archiver does that takes them as the disk lists them.
func zipped(folder string) string {
	return input(filepath.Base(folder)+"-shuffled.zip", func(w *bufio.Writer, random *rand.Rand) {
		files, err := os.ReadDir(folder)
		check(err)
		archive := zip.NewWriter(w)
		for _, i := range random.Perm(len(files)) {
			text, err := os.ReadFile(filepath.Join(folder, files[i].Name()))
			check(err)
			member, err := archive.Create(files[i].Name())
			check(err)
			_, err = member.Write(text)
			check(err)
		}
		check(archive.Close())
	})
}

func gzipped(plain string) string {
	return input(filepath.Base(plain)+".gz", func(w *bufio.Writer, _ *rand.Rand) {
		file, err := os.Open(plain)
		check(err)
		defer file.Close()
		packed := gzip.NewWriter(w)
		_, err = io.Copy(packed, file)
		check(err)
		check(packed.Close())
	})
}

// renamed links to what a folder holds, in order, under other names.
func renamed(folder string, names ...string) string {
	return folderOnce(filepath.Base(folder)+"-renamed", func(draft string) {
		entries, err := os.ReadDir(folder)
		check(err)
		for i, name := range names {
			check(os.Symlink(filepath.Join(folder, entries[i].Name()), filepath.Join(draft, name)))
		}
	})
}

// withStrayVOC is yoloSplits and one file of a second format, so that both must be counted.
func withStrayVOC() string {
	return folderOnce("two-formats", func(draft string) {
		check(os.Symlink(yoloSplits(), filepath.Join(draft, "yolo")))
		const stray = "<annotation><object><bndbox><xmin>1</xmin><ymin>1</ymin><xmax>2</xmax><ymax>2</ymax></bndbox></object></annotation>"
		check(os.WriteFile(filepath.Join(draft, "stray.xml"), []byte(stray), 0o666))
	})
}

// videos is folders whose frames have the same names, each with its own photos.
func videos(n int) string {
	const frames = 10
	return folderOnce(fmt.Sprint("videos-", n), func(draft string) {
		for video := range n {
			folder := filepath.Join(draft, fmt.Sprint("video", video))
			check(os.MkdirAll(filepath.Join(folder, "labels"), 0o777))
			check(os.MkdirAll(filepath.Join(folder, "images"), 0o777))
			for frame := range frames {
				row := fmt.Appendf(nil, "0 0.5 0.5 0.2%d 0.2%05d\n", frame, video)
				check(os.WriteFile(filepath.Join(folder, "labels", fmt.Sprint(frame, ".txt")), row, 0o666))
				photo := append(make([]byte, 2000), row...) // only its bytes are compared
				check(os.WriteFile(filepath.Join(folder, "images", fmt.Sprint(frame, ".jpg")), photo, 0o666))
			}
		}
	})
}

// sameFolders is folders that all hold the same label file, and two files of their own.
func sameFolders(n int) string {
	return folderOnce(fmt.Sprint("sharing-folders-", n), func(draft string) {
		for i := range n {
			folder := filepath.Join(draft, fmt.Sprint(i))
			check(os.MkdirAll(folder, 0o777))
			check(os.WriteFile(filepath.Join(folder, "a.txt"), []byte("0 0.5 0.5 0.25 0.25\n"), 0o666))
			for own := range 2 {
				check(os.WriteFile(filepath.Join(folder, fmt.Sprintf("%d-%d.txt", i, own)), fmt.Appendf(nil, "0 0.5 0.5 0.2%d 0.2%05d\n", own, i), 0o666))
			}
		}
	})
}
