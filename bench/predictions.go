//go:build unix

package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
)

// scene is a COCO file, and a model's results for it, on images of one size.
type scene struct{ images, boxesEach, resultsEach, side int }

var (
	validation = scene{images: 5000, boxesEach: 7, resultsEach: 100, side: 640}
	scattered  = scene{images: 1, boxesEach: 100_000, resultsEach: 100_000, side: 40_000}
)

type object struct {
	class int
	bbox  [4]float64
}

func (s scene) anyObject(random *rand.Rand) object {
	width, height := 10+200*random.Float64(), 10+200*random.Float64()
	left, top := (float64(s.side)-width)*random.Float64(), (float64(s.side)-height)*random.Float64()
	return object{1 + random.IntN(min(80, s.images)), [4]float64{left, top, width, height}}
}

func (s scene) objectsOf(image int) (objects []object) {
	random := rand.New(rand.NewPCG(2, uint64(image)))
	for range s.boxesEach {
		objects = append(objects, s.anyObject(random))
	}
	return objects
}

func (o object) fields(image int) string {
	const fields = `"image_id": %d, "category_id": %d, "bbox": [%.2f, %.2f, %.2f, %.2f]`
	return fmt.Sprintf(fields, image, o.class, o.bbox[0], o.bbox[1], o.bbox[2], o.bbox[3])
}

func commaBefore(index int) string { return ","[:min(index, 1)] }

func (s scene) truth() string {
	return input(fmt.Sprintf("truth-%d-%d.json", s.images, s.boxesEach), func(w *bufio.Writer, _ *rand.Rand) {
		w.WriteString(`{"images": [`)
		for i := range s.images {
			fmt.Fprintf(w, `%s{"id": %d, "file_name": "%012[2]d.jpg", "width": %d, "height": %[3]d}`, commaBefore(i), i, s.side)
		}
		w.WriteString(`], "annotations": [`)
		written := 0
		for i := range s.images {
			for _, o := range s.objectsOf(i) {
				const annotation = `%s{"id": %d, %s, "area": %.0f, "iscrowd": 0}`
				fmt.Fprintf(w, annotation, commaBefore(written), written+1, o.fields(i), o.bbox[2]*o.bbox[3])
				written++
			}
		}
		w.WriteString(`], "info": {}, "categories": [`)
		for i := range 80 {
			fmt.Fprintf(w, `%s{"id": %d, "name": "class%[2]d"}`, commaBefore(i), i+1)
		}
		w.WriteString("]}")
	})
}

// results has, for each box, a few guesses near it that are sure, and then many anywhere that are not.
func (s scene) results() string {
	const guessesPerBox = 3
	return input(fmt.Sprintf("results-%d-%d.json", s.images, s.resultsEach), func(w *bufio.Writer, random *rand.Rand) {
		w.WriteString("[")
		for i := range s.images {
			objects := s.objectsOf(i)
			for n := range s.resultsEach {
				guess, score := s.anyObject(random), 0.3*random.Float64()
				if n < guessesPerBox*len(objects) {
					guess, score = objects[n%len(objects)].roughly(random, guess.class), random.Float64()
				}
				fmt.Fprintf(w, `%s{%s, "score": %.5f}`, commaBefore(i+n), guess.fields(i), score)
			}
		}
		w.WriteString("]")
	})
}

func (o object) roughly(random *rand.Rand, otherClass int) object {
	for i := range o.bbox {
		o.bbox[i] += o.bbox[2+i%2] * 0.4 * (random.Float64() - 0.5)
	}
	if random.IntN(5) == 0 {
		o.class = otherClass
	}
	return o
}

func (s scene) outcomes(name, minScore string) entrant {
	return ours(name, "stats", s.truth(), s.results(), "--by", "outcome", "--min-score", minScore, "--json")
}

// tiedOutcomes is one image whose boxes all have the same IoU with every result, in several shapes.
func tiedOutcomes(name string) entrant {
	table := func(file string, row func(i int) string) string {
		return input(file, func(w *bufio.Writer, _ *rand.Rand) {
			w.WriteString("image,label,x,y,w,h,score\n")
			for i := range 1000 {
				w.WriteString(row(i))
			}
		})
	}
	sizes := [][2]int{{9000, 8000}, {8000, 9000}, {9600, 7500}, {7500, 9600}}
	truth := table("tied-truth.csv", func(i int) string { return fmt.Sprintf("a,cat,%d,0,%d,%d,\n", i%400, sizes[i%4][0], sizes[i%4][1]) })
	results := table("tied-results.csv", func(int) string { return "a,cat,0,0,10000,10000,0.5\n" })
	return ours(name, "stats", truth, results, "--by", "outcome", "--extent", "0,0,10000,10000", "--json")
}

func againstCOCOeval(minScore string) []entrant {
	peer := pythonPeer("outcomes", validation.truth(), validation.results(), minScore)
	return []entrant{validation.outcomes("rectsum", minScore), peer}
}
