package coco

import (
	"errors"
	"strings"

	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/read/dataset"
	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/read/jsonwalk"
	"github.com/rectsum/rectsum/internal/read/roles"
)

// Format is COCO's claim to the files of a data set.
var Format = &dataset.Format{
	Name: "coco", Title: "COCO", Wanted: "COCO files with images and boxes", MaxBytes: dataset.MaxPartBytes,
	Claims:  func(name string, _ *dataset.Options) bool { return files.Extension(name) == ".json" },
	Examine: func(r *files.Reader, f files.File, _ *dataset.Options) dataset.Finding { return examine(r.Tree, f) },
	Divide:  divide,
	Read:    func(in *source.Input, _ roles.Fields, to boxes.Sink) error { return Read(in, Options{}, to) },
}

// ErrLabelMe is for the JSON that is most often taken for COCO.
var ErrLabelMe = errors.New("this is LabelMe's JSON, which is not read; convert it to COCO, YOLO or Pascal VOC")

func divide(p *dataset.Plan, claimed []files.Folder) error {
	all := dataset.Each(claimed)
	findings := make([]dataset.Finding, len(all))
	p.InParallel(len(all), func(_ *files.Reader, i int) {
		findings[i].Evidence = dataset.Proof
		if all[i] != p.Proof { // a look goes past all the images, so it is not taken twice
			findings[i] = examine(p.Tree, all[i])
		}
	})
	isPart := map[files.File]bool{}
	for i, f := range all {
		isPart[f] = findings[i].Evidence >= dataset.Blank
	}
	for i, f := range all {
		// The people whose keypoints COCO gives are among its instances too.
		rest, isKeypoints := strings.CutPrefix(f.Name, "person_keypoints_")
		isRepeat := isKeypoints && isPart[files.File{Folder: f.Folder, Name: "instances_" + rest}]
		if isPart[f] && !isRepeat {
			p.AddFile(f)
		} else {
			p.PassOver(f, findings[i])
		}
	}
	return nil
}

// headAnnotations is how many are looked at for a box, or passed over on the way to the images.
const headAnnotations = 10_000

// glance is what the head of a JSON file shows.
type glance struct {
	reader *fileReader

	hasImages, hasAnnotations bool
	hasShapes                 bool // as LabelMe's has
	boxes                     dataset.Evidence
	annotations               int
}

var errSeenEnough = errors.New("the rest of the file is not needed")

func examine(tree *files.Tree, f files.File) (found dataset.Finding) {
	err := tree.Open(f, source.Config{Threads: 1}, func(in *source.Input) error {
		const resultsBytes = 4 << 10
		head, err := in.Peek(resultsBytes)
		if err != nil {
			return err
		}
		if outline := jsonwalk.OutlineOf(head); outline.IsList && outline.Has("bbox", "image_id") {
			found = lookalike(errors.New("it is a list of results, which is read only if it is named"))
			found.IsOutput = true
			return nil
		}
		g := glance{reader: newFileReader(in)}
		defer g.reader.stream.Close()
		found = g.finding(g.look())
		return nil
	})
	if err != nil {
		found.Evidence = dataset.Blank // reading it will give the error
	}
	return found
}

func lookalike(why error) dataset.Finding {
	return dataset.Finding{Evidence: dataset.Lookalike, Why: why}
}

// finding takes the error that ended the look.
func (g *glance) finding(err error) dataset.Finding {
	isDamaged := err != nil && err != errSeenEnough
	imagesMayFollow := err == errSeenEnough
	switch {
	case g.boxes >= dataset.Labels && (g.hasImages || imagesMayFollow):
		return dataset.Finding{Evidence: g.boxes}
	case isDamaged && (g.hasImages || g.hasAnnotations):
		return dataset.Finding{Evidence: dataset.Labels}
	case g.boxes >= dataset.Labels:
		return lookalike(errors.New(`it has no "images"`))
	case g.hasShapes:
		return lookalike(ErrLabelMe)
	case g.hasImages || g.hasAnnotations:
		return lookalike(errors.New("it has no annotations with a bbox"))
	}
	why := errors.New(`it is not COCO, which has "images" and "annotations"`)
	return dataset.Finding{Evidence: dataset.Foreign, Why: why}
}

func (g *glance) look() error {
	stream := g.reader.stream
	var key string
	readKey := func(c *jsonwalk.Cursor) { key = string(c.Key()) }
	return stream.Each('{', "", readKey, func(source.Position) error {
		next, _, err := stream.Peek()
		isList := next == '[' && err == nil
		g.hasImages = g.hasImages || (isList && key == "images")
		g.hasShapes = g.hasShapes || (isList && key == "shapes")
		switch {
		case g.hasImages && g.boxes == dataset.Proof:
			return errSeenEnough
		case isList && key == "annotations":
			g.hasAnnotations = true
			return g.lookAtAnnotations()
		}
		return stream.Skip()
	})
}

func (g *glance) lookAtAnnotations() error {
	var one []annotation
	needsNothing := new(boxes.File)
	read := func(c *jsonwalk.Cursor) {
		one = one[:0]
		if c.Peek() == '{' && g.boxes < dataset.Proof {
			one = appendAnnotation(one, c, needsNothing)
		} else {
			c.Value()
		}
	}
	return g.reader.stream.Each('[', "", read, func(source.Position) error {
		for _, a := range one {
			if a.err == nil {
				g.boxes = dataset.Proof
			} else if a.err != errNoBox {
				g.boxes = max(g.boxes, dataset.Labels)
			}
		}
		g.annotations++
		if (g.hasImages && g.boxes == dataset.Proof) || g.annotations == headAnnotations {
			return errSeenEnough
		}
		return nil
	})
}
