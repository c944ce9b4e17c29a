package choose

import (
	"slices"
	"strings"
	"testing"

	"github.com/rectsum/rectsum/internal/boxes/splits"
)

// tree makes a part of each "path=images". An image is a letter, which gives its name and its box, or two that
// give them apart. After the path, ! stands for scores, ? for a table that names no images, and :split for a list.
func tree(text string) (parts []*Part) {
	for spec := range strings.FieldsSeq(text) {
		head, images, _ := strings.Cut(spec, "=")
		path, listed, isListed := strings.Cut(strings.TrimRight(head, "!?"), ":")
		p := &Part{Path: path, Split: splits.Of(path), IsFolder: !strings.Contains(path, "."), HasScores: strings.Contains(head, "!")}
		if isListed {
			p.Split, p.IsListed = listed, true
		}
		for image := range strings.FieldsFuncSeq(images, func(c rune) bool { return c == ',' }) {
			name, box := uint64(image[0]), uint64(image[len(image)-1])<<8
			if !strings.Contains(head, "?") {
				p.Images = append(p.Images, Image{Name: name, Key: name, Boxes: box})
			}
			p.Boxes = append(p.Boxes, Box{Hash: box, Image: name})
		}
		parts = append(parts, p)
	}
	return parts
}

func spell(parts []*Part) string {
	var paths []string
	for _, p := range parts {
		paths = append(paths, p.Path)
	}
	slices.Sort(paths)
	return strings.Join(paths, " ")
}

func TestParts(t *testing.T) {
	const folds = "fold0_train.json=a,b fold0_val.json=c,d fold1_train.json=c,d fold1_val.json=a,b"
	for _, c := range []struct {
		name, tree string
		usesSplits bool
		want       string // the parts that are kept, or each way out
	}{
		{name: "splits may repeat names and boxes", tree: "train=a val=a", want: "train val"},
		{name: "a folder for each class", tree: "cats=a,b dogs=c,d", want: "cats dogs"},
		{name: "half is not over half", tree: "cats=a,b dogs=b,c", want: "cats dogs"},
		{name: "labels beside their splits", tree: "labels=a,b train=a val=b", want: "train val"},
		{name: "and where splits are used", tree: "labels=a,b train=a val=b", usesSplits: true, want: "train val"},
		{name: "trainval beside test", tree: "test.json=c trainval.json=a,b", want: "test.json trainval.json"},
		{name: "a second download", tree: "boxes(1).csv=a boxes.csv=a", want: "boxes.csv"},
		{name: "a copy of the whole set", tree: "x/train=a x/val=b y/train=a y/val=b", usesSplits: true, want: "x/train x/val"},
		{name: "folds", tree: folds, want: "fold0_train.json fold0_val.json"},
		{name: "folds by split", tree: folds, usesSplits: true,
			want: "fold0_train.json fold0_val.json | fold1_train.json fold1_val.json | fold0_train.json fold0_val.json fold1_train.json fold1_val.json"},
		{name: "versions are offered as they were found", tree: "x/train=a x/val=b y/train=c y/val=b",
			want: "x/train x/val | y/train y/val | x/train x/val y/train y/val"},
		{name: "old labels of the same images", tree: "labels=a,b labels_old=ax,by", want: "labels | labels_old | labels labels_old"},
		{name: "the same boxes under other names", tree: "new=xa,yb old=a,b", want: "new | old | new old"},
		{name: "what is not in doubt goes with each", tree: "train/l=a train/old=ax val/l=b", want: "train/l val/l | train/old | train/l train/old val/l"},
		{name: "a folder that is in no doubt", tree: "more=z new=a old=ax", want: "more new | more old | more new old"},
		{name: "labels with more than their splits", tree: "labels=a,b,c train=a val=bx", want: "labels | train val | labels train val"},
		{name: "videos", tree: "video1=a,b video12=ax,by", want: "video1 video12"},
		{name: "numbered versions", tree: "v1=a,b v2=a,by", want: "v1 | v2 | v1 v2"},
		{name: "a doubt within a candidate", tree: "x/train/l=a x/train/old=ax y/train=c",
			want: "x/train/l | x/train/old | y/train | x/train/l x/train/old y/train"},
		{name: "predictions", tree: "output!=c train=a", want: "train"},
		{name: "predictions in the split of their truth", tree: "val_found.csv!=ax val_truth.csv=a", want: "val_truth.csv"},
		{name: "a split that a model labelled", tree: "train!=a val=b more=c", want: "more train val"},
		{name: "that under another root", tree: "out/test!=a val=b", want: "val"},
		{name: "only predictions", tree: "day!=a night!=b", want: "day night"},
		{name: "a folder with no box", tree: "logs= train=a test=", want: "test train"},
		{name: "which is read where there are no splits", tree: "cats=a logs=", want: "cats logs"},
		{name: "lists divide a folder", tree: "xml:train=a xml:val=a xml:=a", want: "xml xml xml"},
		{name: "lists give no root", tree: "2007:train=a 2012:train=b", want: "2007 2012"},
		{name: "tables with no images are added", tree: "a.csv?=a b.csv?=a", want: "a.csv b.csv"},
		{name: "unless one repeats the splits", tree: "all.csv?=a,b train.csv?=a val.csv=b", want: "train.csv val.csv"},
		{name: "or most of them", tree: "all.csv?=a,b,c train.csv?=a val.csv?=b", want: "all.csv | train.csv val.csv | all.csv train.csv val.csv"},
	} {
		t.Run(c.name, func(t *testing.T) {
			plan, refusal := Parts(tree(c.tree), c.usesSplits)
			got := spell(plan.Kept)
			if refusal != nil {
				for _, candidate := range refusal.Candidates {
					got += spell(candidate.Chosen) + " | "
				}
				got += spell(refusal.Together)
			}
			if got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestFormat(t *testing.T) {
	const ten = "x=a,b,c,d,e,f,g,h,i,j"
	for _, c := range []struct {
		name, first, second string
		want                int // or -1 for a doubt
	}{
		{"equal counts, whatever the names", "x=a", "x=b", 0},
		{"nine tenths", "x=a,b,c,d,e,f,g,h,i", ten, 0},
		{"eight tenths", "x=a,b,c,d,e,f,g,h", ten, 1},
		{"copies count once", "x=a,b,c,d,e y=a,b,c,d,e", ten, 1},
		{"scores do not count", "x!=a,b,c", "x=a", 1},
		{"a fifth of the images elsewhere", "x=z", "x=a,b,c,d", 1},
		{"more than a fifth", "x=z", "x=a,b,c", -1},
	} {
		t.Run(c.name, func(t *testing.T) {
			got, _, isInDoubt := Format([][]*Part{tree(c.first), tree(c.second)})
			if isInDoubt != (c.want < 0) || (!isInDoubt && got != c.want) {
				t.Errorf("got %d, in doubt: %v", got, isInDoubt)
			}
		})
	}
}
