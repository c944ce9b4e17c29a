package choose

import (
	"hash/maphash"
	"slices"
	"strings"
	"testing"

	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/splits"
)

var seed = maphash.MakeSeed()

// tree makes a part of each "path=images". An image is a letter, which gives its name and its box, or two letters that
// give them apart. A ' after it stands for another value. After the path come :split for a list, ! for scores,
// ? for a table that names no images, +name for the name of its class, and @photos with a letter for each image.
func tree(text string) (parts []*Part) {
	for spec := range strings.FieldsSeq(text) {
		head, images, _ := strings.Cut(spec, "=")
		head, photos, _ := strings.Cut(head, "@")
		head, class, hasClass := strings.Cut(head, "+")
		path, listed, isListed := strings.Cut(strings.TrimRight(head, "!?"), ":")
		p := &Part{Path: path, Split: splits.Of(path), IsFolder: !strings.Contains(path, "."), HasScores: strings.Contains(head, "!")}
		if isListed {
			p.Split, p.IsListed = listed, true
		}
		if hasClass {
			p.Classes = new(boxes.Classes)
			p.Classes.Name("0", class, nil)
		}
		p.PhotoOf = func(written string) uint64 {
			i := slices.IndexFunc(p.Images, func(image Image) bool { return image.Written == written })
			if i >= len(photos) {
				return 0
			}
			return uint64(photos[i])
		}
		for image := range strings.FieldsFuncSeq(images, func(c rune) bool { return c == ',' }) {
			image, hasExtras := strings.CutSuffix(image, "'")
			name, box := uint64(image[0]), Box{Hash: maphash.String(seed, image[len(image)-1:])}
			if hasExtras {
				box.Extras = 1
			}
			if !strings.Contains(head, "?") {
				p.Images = append(p.Images, Image{Written: image[:1], Name: name, Key: name, Boxes: box.Hash, Whole: box.Whole(), Count: 1})
				box.Image = uint32(name)
			}
			p.Boxes = append(p.Boxes, box)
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
	const nine = "a,b,c,d,e,f,g,h,i"
	const folds = "fold0_train.json=a,b fold0_val.json=c,d fold1_train.json=c,d fold1_val.json=a,b"
	for _, c := range []struct {
		name, tree string
		usesSplits bool
		want       string // the parts that are kept, or each way out
	}{
		{name: "splits may repeat names and boxes", tree: "train=a val=a", want: "train val"},
		{name: "a folder for each class", tree: "cats=a,b dogs=c,d", want: "cats dogs"},
		{name: "half is not over half", tree: "cats=a,b dogs=bx,c", want: "cats dogs"},
		{name: "but one identical image is a doubt", tree: "cats=a,b,c dogs=c,d,e", want: "cats | dogs | cats dogs"},
		{name: "other values are no copy", tree: "feb.csv=a' jan.csv=a", want: "feb.csv | jan.csv | feb.csv jan.csv"},
		{name: "nor are other names", tree: "x+cat=a y+dog=a", want: "x | y | x y"},
		{name: "a copy may lack names, and goes first", tree: "x=a y+dog=a", want: "y"},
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
		{name: "videos", tree: "video1@pq=a,b video12@rs=ax,by", want: "video1 video12"},
		{name: "videos with no photos", tree: "v1=a,b v2=ax,by", want: "v1 | v2 | v1 v2"},
		{name: "one of which has none", tree: "v1@pq=a,b v2=ax,by", want: "v1 | v2 | v1 v2"},
		{name: "versions with the same photos", tree: "v1@pq=a,b v2@pq=ax,by", want: "v1 | v2 | v1 v2"},
		{name: "videos with one black frame", tree: "v1@pqr=a,b,c v2@pst=ax,by,cz", want: "v1 v2"},
		{name: "half of the photos must differ, and more", tree: "v1@pq=a,b v2@ps=ax,by", want: "v1 | v2 | v1 v2"},
		{name: "a version among videos", tree: "v1@p=a v2@q=ax v3@q=ay", want: "v1 | v2 | v3 | v1 v2 v3"},
		{name: "photos do not excuse other paths", tree: "day@pq=a,b night@rs=ax,by", want: "day | night | day night"},
		{name: "numbered versions", tree: "v1@pq=a,b v2@rs=a,by", want: "v1 | v2 | v1 v2"},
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
		{name: "nine equal rows with no images are added", tree: "a.csv?=" + nine + " b.csv?=" + nine, want: "a.csv b.csv"},
		{name: "ten are a copy", tree: "a.csv?=z," + nine + " b.csv?=" + nine + ",z", want: "a.csv"},
		{name: "but not with another value", tree: "a.csv?=z'," + nine + " b.csv?=z," + nine, want: "a.csv b.csv"},
		{name: "nor in two splits", tree: "more.csv=y train.csv?=z," + nine + " val.csv?=z," + nine, want: "more.csv train.csv val.csv"},
		{name: "a table that repeats the splits with other values", tree: "all.csv?=a' train.csv?=a", want: "all.csv | train.csv | all.csv train.csv"},
		{name: "a table that repeats the splits", tree: "all.csv?=a,b train.csv?=a val.csv=b", want: "train.csv val.csv"},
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
		{"equal counts show nothing if every image has as many", "x=a", "x=b", -1},
		{"a table that names no images is not asked for them", "x=a", "x?=b,c", 1},
		{"its copies count once", "x=a,b", "x?=a,b y?=a,b", 0},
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

func TestEqualCountsShowRenamedImages(t *testing.T) {
	formats := [][]*Part{tree("x=a,b"), tree("x=c,d")}
	for _, parts := range formats {
		parts[0].Images[0].Count++
	}
	if winner, _, isInDoubt := Format(formats); winner != 0 || isInDoubt {
		t.Errorf("got %d, in doubt: %v", winner, isInDoubt)
	}
}
