// Images with one name are told apart by their folders, from the innermost outwards:
//
//	predicted   /home/me/out/video1/0.jpg
//	truth             labels/video1/0.txt     they share one folder, and part at "home/me/out" and ""

package join

import (
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/photo"
	"github.com/rectsum/rectsum/internal/boxes/splits"
)

// foldersIn returns the names in a path that can tell images apart, with one word for each split.
func foldersIn(path string) (folders []string) {
	for name := range strings.FieldsFuncSeq(path, func(c rune) bool { return c == '/' || c == '\\' }) {
		switch split := splits.Named(name); {
		case split != "":
			folders = append(folders, split)
		case !slices.Contains([]string{".", "..", "labels", "images", "annotations", "jpegimages"}, strings.ToLower(name)):
			folders = append(folders, boxes.Canonical(name))
		}
	}
	return folders
}

func innermost(folders []string) string {
	if len(folders) == 0 {
		return ""
	}
	return folders[len(folders)-1]
}

// folders returns the folders of an image's label file, or else the folders in its name.
func (i *image) folders() []string {
	if i.name.Own != "" {
		return foldersIn(i.part.Folder)
	}
	return foldersIn(i.name.Written[:1+strings.LastIndexAny(i.name.Written, `/\`)])
}

// kinship is how the folders of a predicted image compare with the folders of an image of truth.
type kinship struct {
	shared  int
	parting [2]string // the outer folders of each, which they do not share
}

func kinshipOf(own, truths []string) (k kinship) {
	for len(own) > 0 && innermost(own) == innermost(truths) {
		own, truths = own[:len(own)-1], truths[:len(truths)-1]
		k.shared++
	}
	k.parting = [2]string{strings.Join(own, "/"), strings.Join(truths, "/")}
	return k
}

// likest returns the namesake that a predicted image means, or notFound if several are as likely.
func (t *Truth) likest(own *image, namesakes []int32) int32 {
	if len(namesakes) > 1 {
		folders := own.folders()
		split := splits.Of(strings.Join(folders, "/"))
		namesakes = best(namesakes, func(i int32) int { return kinshipOf(folders, t.image(i).folders()).shared })
		namesakes = best(namesakes, func(i int32) int { return count(split != "" && t.image(i).part.Split == split) })
	}
	if mayLackZeros := boxes.IsID(own.name.String()); !mayLackZeros {
		namesakes = photo.Likest(own.name.String(), namesakes, func(i int32) string { return t.image(i).name.String() })
	}
	return only(namesakes)
}

// loseStrangers takes back the images that were found by a name which their folders contradict.
func (t *Truth) loseStrangers(predictions *Set, inTruth []int32) {
	kinships, deepest := make([]kinship, len(inTruth)), 0
	latestOn, isContested := map[int32][]string{}, map[int32]bool{}
	for own, found := range inTruth {
		folders := predictions.images[own].folders()
		if found == notFound || len(folders) == 0 {
			continue
		}
		kinships[own] = kinshipOf(folders, t.image(found).folders())
		deepest = max(deepest, kinships[own].shared)
		isContested[found] = isContested[found] || (latestOn[found] != nil && !slices.Equal(latestOn[found], folders))
		latestOn[found] = folders
	}
	isUsualParting := map[[2]string]bool{}
	for _, k := range kinships {
		isUsualParting[k.parting] = isUsualParting[k.parting] || k.shared == deepest
	}
	for own, k := range kinships {
		isStranger := k.isContradicted() && !isUsualParting[k.parting]
		isOneOfSeveral := isContested[inTruth[own]] && k.shared == 0 // several folders claim the image, and not by their names
		if isStranger || isOneOfSeveral {
			inTruth[own] = notFound
		}
	}
}

// isContradicted is false if one path only goes further out than the other path.
func (k kinship) isContradicted() bool { return k.parting[0] != "" && k.parting[1] != "" }
