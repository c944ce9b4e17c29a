package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// plantedScene has a box in each tenth of each image, whose outcome is chosen and not worked out. There are enough
// for several pages and batches. The results come in no order, and count their classes from 0 where the truth counts from 1.
func plantedScene() (truth string, results []string, want map[string]int) {
	const images, classes = 700, 3
	random := rand.New(rand.NewPCG(1, 1))
	want = map[string]int{}
	var listed, annotations []string
	for image := range images {
		listed = append(listed, fmt.Sprintf(`{"id":%d,"width":100,"height":10}`, image))
		for x := 0; x < 100; x += 10 {
			class := random.IntN(classes)
			outcome := []string{"found", "found", "found", "confused", "missed", "extra"}[random.IntN(6)]
			want[fmt.Sprint("class", class, "/", outcome)]++
			const box = `{"image_id":%d,"category_id":%d,"bbox":[%d,0,%d,10],"score":0.5}`
			if outcome != "extra" {
				annotations = append(annotations, fmt.Sprintf(box, image, class+1, x, 10))
			}
			if outcome == "confused" {
				class = (class + 1) % classes
			}
			if outcome != "missed" {
				results = append(results, fmt.Sprintf(box, image, class, x, 5+random.IntN(6)))
			}
		}
	}
	random.Shuffle(len(results), func(i, j int) { results[i], results[j] = results[j], results[i] })
	const categories = `{"id":1,"name":"class0"},{"id":2,"name":"class1"},{"id":3,"name":"class2"}`
	const dataSet = `{"images":[%s],"annotations":[%s],"categories":[%s]}`
	return fmt.Sprintf(dataSet, strings.Join(listed, ","), strings.Join(annotations, ","), categories), results, want
}

func outcomesOf(t *testing.T, truth string, results []string, threads string) string {
	command := exec.Command("rectsum", "stats", "t.json", "r.json", "--json", "--by", "label,outcome", "--threads", threads)
	command.Dir = t.TempDir()
	for name, text := range map[string]string{"t.json": truth, "r.json": "[" + strings.Join(results, ",\n") + "]"} {
		if err := os.WriteFile(filepath.Join(command.Dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	var said strings.Builder
	command.Stderr = &said
	out, err := command.Output()
	var stats struct {
		Groups []struct {
			Name  string
			Added int
		}
	}
	if err != nil || json.Unmarshal(out, &stats) != nil {
		return said.String()
	}
	got := map[string]int{}
	for _, group := range stats.Groups {
		got[group.Name] = group.Added
	}
	return fmt.Sprint(got)
}

func TestOutcomesAndTheirFirstFaultOnAnyThreads(t *testing.T) {
	truth, results, want := plantedScene()
	const reversed = `{"image_id":1,"category_id":1,"bbox":[9,0,-1,1],"score":0.5}`
	spoilt := slices.Insert(slices.Insert(slices.Clone(results), 5000, reversed), 4500, reversed)
	for _, threads := range []string{"1", "2", "7"} {
		if got := outcomesOf(t, truth, results, threads); got != fmt.Sprint(want) {
			t.Errorf("on %s threads got %s\nwant %v", threads, got, want)
		}
		if got := outcomesOf(t, truth, spoilt, threads); !strings.Contains(got, "r.json:4501:1: ") {
			t.Errorf("on %s threads got %s", threads, got)
		}
	}
}
