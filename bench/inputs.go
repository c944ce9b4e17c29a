//go:build unix

package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"

	"github.com/rectsum/rectsum/internal/read/npy"
	"github.com/rectsum/rectsum/internal/teach/generate"
)

// input returns the path of a file, which write makes unless an earlier run did.
func input(name string, write func(w *bufio.Writer, random *rand.Rand)) string {
	if _, err := os.Stat(path(name)); err != nil {
		draft, err := os.Create(path("draft"))
		check(err)
		w := bufio.NewWriter(draft)
		write(w, rand.New(rand.NewPCG(1, 1)))
		check(w.Flush())
		check(draft.Close())
		check(os.Rename(draft.Name(), path(name)))
	}
	return path(name)
}

func fileName(p generate.Problem, extension string) string {
	return fmt.Sprintf("%dx%d-%d%s.%s", p.Rows, p.Cols, p.Skills, strings.TrimSuffix("-"+p.Shape, "-random"), extension)
}

// problemJSON is what rectsum gen writes.
func problemJSON(p generate.Problem) string {
	return input(fileName(p, "json"), func(w *bufio.Writer, _ *rand.Rand) {
		check(p.Write(context.Background(), w, false))
	})
}

// firstRows is the header of a table and so many of its rows.
func firstRows(table string, rows int) string {
	return input(fmt.Sprintf("first-%d.csv", rows), func(w *bufio.Writer, _ *rand.Rand) {
		file, err := os.Open(table)
		check(err)
		defer file.Close()
		lines := bufio.NewScanner(file)
		for i := 0; i <= rows && lines.Scan(); i++ {
			w.Write(append(lines.Bytes(), '\n'))
		}
	})
}

func respaced(compact, name, comma string) string {
	return input(name+".json", func(w *bufio.Writer, _ *rand.Rand) {
		file, err := os.Open(compact)
		check(err)
		defer file.Close()
		for part := make([]byte, 1<<16); err == nil; {
			var n int
			n, err = file.Read(part)
			w.Write(bytes.ReplaceAll(part[:n], []byte(","), []byte(comma)))
		}
	})
}

// pasted is a spaced problem in another form: the text before its board, between its matrices and after them.
func pasted(spaced, name, before, between, after string) string {
	return input(name, func(w *bufio.Writer, _ *rand.Rand) {
		text, err := os.ReadFile(spaced)
		check(err)
		board, skills, _ := bytes.Cut(bytes.TrimPrefix(text, []byte(`{"board":`)), []byte(`, "skill":`))
		fmt.Fprintf(w, "%s%s%s%s%s\n", before, board, between, bytes.TrimSuffix(skills, []byte("}\n")), after)
	})
}

func boardCSV(rows, cols int) string {
	return input(fmt.Sprintf("board-%dx%d.csv", rows, cols), func(w *bufio.Writer, random *rand.Rand) {
		for i := range rows * cols {
			fmt.Fprintf(w, "%d%c", 1+random.IntN(1000), "\n,"[min(1, (i+1)%cols)])
		}
	})
}

// repeated returns a file of one text, so many times over.
func repeated(name, text string, times int) string {
	return input(name, func(w *bufio.Writer, _ *rand.Rand) {
		for range times {
			w.WriteString(text)
		}
	})
}

// regions writes q lines of four numbers: two positions in order along each side.
func regions(name, header, format string, q, side int) string {
	return input(name, func(w *bufio.Writer, _ *rand.Rand) {
		random := rand.New(rand.NewPCG(2, 2))
		w.WriteString(header)
		for range q {
			a, b, c, d := random.IntN(side), random.IntN(side), random.IntN(side), random.IntN(side)
			fmt.Fprintf(w, format, min(a, b), min(c, d), max(a, b), max(c, d))
		}
	})
}

func intervals(k, rows int) string {
	return input(fmt.Sprintf("intervals-%d.csv", rows), func(w *bufio.Writer, random *rand.Rand) {
		fmt.Fprintln(w, "r1,c1,r2,c2")
		for range k {
			a, b := random.IntN(rows), random.IntN(rows)
			fmt.Fprintf(w, "%d,0,%d,0\n", min(a, b), max(a, b))
		}
	})
}

func boardNPY(p generate.Problem) string {
	return input(fileName(p, "npy"), func(w *bufio.Writer, _ *rand.Rand) {
		w.Write(npy.AppendHeader(nil, "<i4", p.Rows, p.Cols))
		next := p.From(0)
		for range p.Rows {
			cells, _ := next()
			check(binary.Write(w, binary.LittleEndian, cells.Narrow))
		}
	})
}

func skillsCSV(p generate.Problem) string {
	return input(fileName(p, "csv"), func(w *bufio.Writer, _ *rand.Rand) {
		fmt.Fprintln(w, "type,r1,c1,r2,c2,degree")
		for s := range p.EachSkill() {
			fmt.Fprintf(w, "%d,%d,%d,%d,%d,%d\n", s[0], s[1], s[2], s[3], s[4], s[5])
		}
	})
}

// edges returns two whole positions up to size, in order. Neither falls on the
// centre of a heatmap's cell, where the peer's floats could round to either side
// and the grids could not be required to be equal.
func edges(random *rand.Rand, size int) (from, to int) {
	for {
		a, b := random.IntN(size+1), random.IntN(size+1)
		if 2*a*heatSide%(2*size) != size && 2*b*heatSide%(2*size) != size {
			return min(a, b), max(a, b)
		}
	}
}

func openImages(rows int) string {
	return input("open-images.csv", func(w *bufio.Writer, random *rand.Rand) {
		fmt.Fprintln(w, "ImageID,Source,LabelName,Confidence,XMin,XMax,YMin,YMax,"+
			"IsOccluded,IsTruncated,IsGroupOf,IsDepiction,IsInside")
		for range rows {
			x1, x2 := edges(random, 1e6)
			y1, y2 := edges(random, 1e6)
			fmt.Fprintf(w, "%016x,xclick,/m/0%x,1,%f,%f,%f,%f,%d,%d,0,0,0\n",
				random.Uint64(), 0x1000+random.IntN(600)*97,
				float64(x1)/1e6, float64(x2)/1e6, float64(y1)/1e6, float64(y2)/1e6, random.IntN(2), random.IntN(2))
		}
	})
}

// coco writes the keys in the order of the real files, categories last.
func coco(boxes int) string { return cocoNamed("coco.json", "", boxes) }

// cocoNamed starts the name of each image with a prefix.
func cocoNamed(name, prefix string, boxes int) string {
	return input(name, func(w *bufio.Writer, random *rand.Rand) {
		size := func(image int) (width, height int) { return 640 - image%7*20, 480 - image%5*30 }
		comma := func(i int) string { return ","[:min(i, 1)] }
		images := boxes / 7
		w.WriteString(`{"info":{"description":"generated"},"images":[`)
		for i := range images {
			width, height := size(i)
			fmt.Fprintf(w, `%s{"license":1,"file_name":"%s%012d.jpg","height":%d,"width":%d,"id":%d}`,
				comma(i), prefix, i, height, width, i)
		}
		w.WriteString(`],"annotations":[`)
		for i := range boxes {
			image := random.IntN(images)
			width, height := size(image)
			x1, x2 := edges(random, 100*width)
			y1, y2 := edges(random, 100*height)
			fmt.Fprintf(w, `%s{"segmentation":[[`, comma(i))
			for point := range 10 + random.IntN(49) {
				fmt.Fprintf(w, "%s%.2f,%.2f", comma(point),
					float64(x1+random.IntN(x2-x1+1))/100, float64(y1+random.IntN(y2-y1+1))/100)
			}
			fmt.Fprintf(w, `]],"area":%.4f,"iscrowd":0,"image_id":%d,`+
				`"bbox":[%.2f,%.2f,%.2f,%.2f],"category_id":%d,"id":%d}`,
				float64((x2-x1)*(y2-y1))/1e4, image,
				float64(x1)/100, float64(y1)/100, float64(x2-x1)/100, float64(y2-y1)/100,
				1+random.IntN(2), i)
		}
		w.WriteString(`],"categories":[{"id":1,"name":"person"},{"id":2,"name":"car"}]}`)
	})
}

var hardShapes = []string{"lattice", "ragged", "tiny", "nested", "same"}

// plane writes k lines of x1 y1 x2 y2, with a value for all shapes but union.
func plane(shape string, k int) string {
	const side = 1_000_000_000
	return input(fmt.Sprintf("%s-%d.txt", shape, k), func(w *bufio.Writer, random *rand.Rand) {
		span := func() (int, int) {
			a, b := random.IntN(side+1), random.IntN(side+1)
			return min(a, b), max(a, b)
		}
		for i := range k {
			x1, x2 := span()
			y1, y2 := span()
			value, step := random.IntN(1001)-500, side/k
			switch shape {
			case "lattice", "ragged": // thin strips of alternating sign, both ways
				y1, y2 = i*step, i*step+step
				if shape == "lattice" {
					x1, x2 = 1, side-1
				}
				value = (1 + random.IntN(500)) * (1 - i&2)
				if i%2 == 1 {
					x1, y1, x2, y2 = y1, x1, y2, x2
				}
			case "tiny":
				x1, y1 = random.IntN(side-1000), random.IntN(side-1000)
				x2, y2 = x1+1+random.IntN(1000), y1+1+random.IntN(1000)
			case "nested":
				x1, y1, x2, y2 = i*step/2, i*step/2, side-i*step/2, side-i*step/2
			case "same":
				x1, y1, x2, y2 = 1000, 2000, side-3000, side-4000
			}
			if shape == "union" {
				fmt.Fprintln(w, x1, y1, x2, y2)
			} else {
				fmt.Fprintln(w, x1, y1, x2, y2, value)
			}
		}
	})
}
