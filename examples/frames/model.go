package main

import (
	"fmt"
	"image"
	"math/rand/v2"
)

// unlabelledIn returns those who stand on the grass in a few frames, where nobody labelled them.
func unlabelledIn(frame int) []image.Rectangle {
	const everyFrames = 25
	if frame%everyFrames != 9 {
		return nil
	}
	step := frame / everyFrames
	return []image.Rectangle{image.Rect(0, 0, 22, 58).Add(image.Pt(40+28*step, 130-6*step))}
}

// predict returns the results of a model that is poor at what is small, and takes a few near cars for people.
func predict(frame int, name string, objects []image.Rectangle) (results []string) {
	const smallArea = 700
	random := rand.New(rand.NewPCG(1, uint64(frame)))
	for _, box := range objects {
		isSmall := box.Dx()*box.Dy() < smallArea
		if isSmall && random.IntN(3) > 0 {
			continue
		}
		label := "car"
		if isPerson(box) || (box.Max.Y > 300 && random.IntN(8) == 0) {
			label = "person"
		}
		box = box.Add(image.Pt(random.IntN(3)-1, random.IntN(3)-1))
		const result = `{"file_name":%q,"category_name":%q,"bbox":[%d,%d,%d,%d],"score":0.%d}`
		results = append(results, fmt.Sprintf(result, name, label, box.Min.X, box.Min.Y, box.Dx(), box.Dy(), 50+random.IntN(49)))
	}
	return results
}
