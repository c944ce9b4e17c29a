//go:build unix

package main

import (
	"bufio"
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// photoOf returns a JPEG with smooth shapes and some grain, which packs about as well as a camera's.
func photoOf(width, height int) []byte {
	random := rand.New(rand.NewPCG(1, 1))
	picture := image.NewYCbCr(image.Rect(0, 0, width, height), image.YCbCrSubsampleRatio420)
	for i := range picture.Y {
		shape := math.Sin(float64(i%width)/90) * math.Cos(float64(i/width)/70)
		picture.Y[i] = uint8(120 + 80*shape + 12*random.Float64())
	}
	for i := range picture.Cb {
		picture.Cb[i], picture.Cr[i] = uint8(110+i/picture.CStride/60), uint8(110+i%picture.CStride/60)
	}
	var file bytes.Buffer
	check(jpeg.Encode(&file, picture, &jpeg.Options{Quality: 90}))
	return file.Bytes()
}

// yoloWithPhotos is the files of yoloFolder, each beside a small photo.
func yoloWithPhotos() string {
	labels := yoloFolder()
	return folderOnce("yolo-photos", func(draft string) {
		files, err := os.ReadDir(labels)
		check(err)
		photo := photoOf(64, 48)
		for _, file := range files {
			name := filepath.Join(draft, file.Name())
			check(os.Link(filepath.Join(labels, file.Name()), name))
			check(os.WriteFile(strings.TrimSuffix(name, ".txt")+".jpg", photo, 0o666))
		}
	})
}

// resultOnEach is a list of results for yoloWithPhotos, as Ultralytics writes it.
func resultOnEach() string {
	return input("predictions.json", func(w *bufio.Writer, random *rand.Rand) {
		for i := range yoloFiles {
			const result = `%c{"image_id": %d, "category_id": %d, "bbox": [%d, 8, 16, 24], "score": 0.5}`
			fmt.Fprintf(w, result, "[,"[min(i, 1)], i, random.IntN(80), random.IntN(48))
		}
		w.WriteString("]")
	})
}

// largePhotos has 48, each with one box. Half of those fill most of their photo, which costs most to scale.
func largePhotos() string {
	return folderOnce("large-photos", func(draft string) {
		photo := photoOf(4000, 3000)
		for i := range 48 {
			name := filepath.Join(draft, fmt.Sprint(i))
			row := []string{"0 0.5 0.5 0.9 0.9", "1 0.3 0.6 0.05 0.08"}[i%2]
			check(os.WriteFile(name+".jpg", photo, 0o666))
			check(os.WriteFile(name+".txt", []byte(row), 0o666))
		}
	})
}
