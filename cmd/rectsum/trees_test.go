//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// randomTree is a repository around one data set, whose image i has one box, of the class i.
type randomTree struct {
	t       *rapid.T
	top     string
	format  string
	images  int
	isMoved bool // it also has a version with other boxes
}

func (r *randomTree) write(path, text string) {
	path = filepath.Join(r.top, path)
	if os.MkdirAll(filepath.Dir(path), 0o777) != nil || os.WriteFile(path, []byte(text), 0o666) != nil {
		r.t.Fatal("cannot write ", path)
	}
}

// part writes the images from first up to end, with their boxes moved by some pixels.
func (r *randomTree) part(path, format string, first, end, moved int, score string) {
	table := "image,label,x,y,w,h" + strings.Replace(score, " .7", ",score", 1) + "\n"
	var images, annotations []string
	for i := first; i < end; i++ {
		x := 10 + i + moved
		table += fmt.Sprintf("p%d.jpg,%d,%d,10,10,10%s\n", i, i, x, strings.Replace(score, " ", ",", 1))
		images = append(images, fmt.Sprintf(`{"id":%d,"file_name":"p%d.jpg","width":100,"height":100}`, i-first, i))
		annotations = append(annotations, fmt.Sprintf(`{"image_id":%d,"category_id":%d,"bbox":[%d,10,10,10]%s}`,
			i-first, i, x, strings.Replace(score, " ", `,"score":0`, 1)))
		switch format {
		case "yolo":
			r.write(fmt.Sprintf("%s/p%d.txt", path, i), fmt.Sprintf("%d .%d .15 .1 .1%s\n", i, x+5, score))
		case "voc":
			const xml = "<annotation><size><width>100</width><height>100</height></size><object><name>%d</name>" +
				"<bndbox><xmin>%d</xmin><ymin>11</ymin><xmax>%d</xmax><ymax>20</ymax></bndbox></object></annotation>"
			r.write(fmt.Sprintf("%s/p%d.xml", path, i), fmt.Sprintf(xml, i, x+1, x+10))
		}
	}
	switch format {
	case "coco":
		r.write(path+".json", `{"images":[`+strings.Join(images, ",")+`],"annotations":[`+strings.Join(annotations, ",")+"]}")
	case "table":
		r.write(path+".csv", table)
	}
}

func (r *randomTree) splitsUnder(pattern string, moved int) {
	cut := rapid.IntRange(1, r.images-1).Draw(r.t, "cut")
	r.part(fmt.Sprintf(pattern, "train"), r.format, 0, cut, moved, "")
	r.part(fmt.Sprintf(pattern, "valid"), r.format, cut, r.images, moved, "")
}

func (r *randomTree) grow() {
	formats := []string{"yolo", "voc", "coco", "table"}
	r.format, r.images = rapid.SampledFrom(formats).Draw(r.t, "format"), rapid.IntRange(6, 12).Draw(r.t, "images")
	r.splitsUnder(rapid.SampledFrom([]string{"%s/labels", "labels/%s", "data/boxes_%s"}).Draw(r.t, "pattern"), 0)
	extras := map[string]func(){
		"all together":   func() { r.part("all", r.format, 0, r.images, 0, "") },
		"a few":          func() { r.part("my samples", r.format, 1, 3, 0, "") },
		"another fold":   func() { r.splitsUnder("fold2/%s", 0) },
		"another format": func() { r.part("converted", rapid.SampledFrom(formats).Draw(r.t, "other"), 0, r.images, 0, "") },
		"a run":          func() { r.part("runs/exp/val", "yolo", 0, r.images, 3, "") },
		"predictions":    func() { r.part("output", strings.Replace(r.format, "voc", "yolo", 1), 0, r.images, 4, " .7") },
		"a log":          func() { r.write("logs/loss.csv", "epoch,a,b,c,d\n1,2,3,4,5\n") },
		"documents":      func() { r.write("docs/README.txt", "Each row is\n0 .5 .5 .1 .1\n") },
		"old labels":     func() { r.part("old labels", r.format, 0, r.images, 5, ""); r.isMoved = true },
		"a version":      func() { r.splitsUnder("v2/%s", 6); r.isMoved = true },
	}
	for _, name := range rapid.SliceOfDistinct(rapid.SampledFrom(slices.Sorted(maps.Keys(extras))), rapid.ID).Draw(r.t, "extras") {
		extras[name]()
	}
}

// timesRead returns how often each image is, or else the error.
func timesRead(args []string) (times []int, said string) {
	var errors strings.Builder
	command := exec.Command("rectsum", args...)
	command.Stderr = &errors
	out, _ := command.Output()
	var stats struct{ Groups []struct{ Read int } }
	_ = json.Unmarshal(out, &stats)
	for _, group := range stats.Groups {
		times = append(times, group.Read)
	}
	return times, errors.String()
}

func TestRandomTreesGiveEachImageOnceOrWaysOutThatWork(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		r := &randomTree{t: rt, top: t.TempDir()}
		r.grow()
		args := []string{"stats", r.top, "--json", "--by", "label", "--rows", "100", "--cols", "100"}
		times, said := timesRead(args)
		isOnce := func(times []int) bool { return slices.Equal(times, slices.Repeat([]int{1}, r.images)) }
		if isOnce(times) {
			return
		}
		ways := waysOut(args, lastMessage(said))
		if times != nil || !r.isMoved || len(ways) < 3 {
			rt.Fatalf("read %v times, and said\n%s", times, said)
		}
		anyOnce := false
		for _, way := range ways {
			times, next := timesRead(way)
			if times == nil {
				rt.Fatalf("%s\n%s gave\n%s", said, way, next)
			}
			anyOnce = anyOnce || isOnce(times)
		}
		if !anyOnce {
			rt.Fatalf("no way out reads each image once:\n%s", said)
		}
	})
}
