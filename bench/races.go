//go:build unix

package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/rectsum/rectsum/internal/teach/generate"
)

// race is entrants to time side by side. Ratios are to the first.
type race struct {
	name, about string
	rounds      int
	entrants    func() []entrant
}

const (
	heatSide = 1000
	heatText = "1000"
)

var (
	judge     = generate.Problem{Rows: 1000, Cols: 1000, Skills: 250_000, Seed: 1, Shape: "random"}
	tenfold   = generate.Problem{Rows: 1000, Cols: 1000, Skills: 2_500_000, Seed: 1, Shape: "random"}
	large     = generate.Problem{Rows: 10_000, Cols: 10_000, Skills: 2_500_000, Seed: 1, Shape: "random"}
	boardless = generate.Problem{Rows: 100_000, Cols: 100_000, Skills: 1_000_000, Seed: 1, Shape: "random"}
)

var races = []race{
	{"problem", "the judge's largest input", 41, func() []entrant {
		file := problemJSON(judge)
		return []entrant{
			ours("rectsum", "count", file),
			cppPeer("problem", file),
			{name: "Go port", command: []string{path("port"), file}},
			ours("rectsum", "count", file).plainGo(),
			ours("rectsum, one thread", "count", "--threads", "1", file),
			ours("rectsum, spaced", "count", respaced(file, "spaced", ", ")),
			ours("rectsum, indented", "count", respaced(file, "indented", ",\n      ")),
			ours("rectsum --version", "--version").on("nothing"),
		}
	}},
	{"pasted", "the same in the forms that people paste, with no flag", 41, func() []entrant {
		spaced := respaced(problemJSON(judge), "spaced", ", ")
		return []entrant{
			ours("spaced JSON", "count", spaced),
			ours("the judge's panel", "count", pasted(spaced, "panel.txt", "테스트 1\n입력값 〉\t", ", ", "\n기댓값 〉\t1")),
			ours("Python source", "count", pasted(spaced, "source.py", "import sys\n\nboard = ", "\nskill = ", "")),
		}
	}},
	{"wide", "a CSV board of 10⁷ cells, and a row past the limit", 7, func() []entrant {
		none := repeated("none.csv", "r1,c1,r2,c2\n", 1)
		endless := ours("a row past 64 MiB", "count", repeated("endless.csv", "1,", 40<<20)).on("endless")
		endless.status = 1
		return []entrant{
			ours("2,500 × 4,000", "count", "--board", boardCSV(2500, 4000), none),
			ours("1 × 10⁷", "count", "--board", boardCSV(1, 1e7), none),
			endless,
		}
	}},
	{"solve", "the same problem as [][]int", 5, func() []entrant {
		file := problemJSON(judge)
		return []entrant{
			{name: "rectsum.Solve", command: []string{path("port"), file, "library"}, timesItself: true},
			{name: "Go port", command: []string{path("port"), file, "usual"}, timesItself: true},
		}
	}},
	{"loop-sum", "Sums of one region, on 500 × 35,040 with 50,000 rectangles", 7, againstLoop("sum")},
	{"loop-cell", "the same for one cell", 7, againstLoop("cell")},
	{"loop-small", "one region on 1000², which has a difference array", 7, againstLoop("small-sum")},
	{"loop-table", "Table of 3,000 × 4,000 cells, against the summed-area loop", 5, againstLoop("table")},
	{"loop-copy", "FromMatrix of those cells, likewise", 5, againstLoop("copy")},
	{"corners", "that size with every skill on the same corners, where 16-bit marks overflow", 41, func() []entrant {
		same := judge
		same.Shape = "full"
		return []entrant{ours("rectsum", "count", problemJSON(same)), cppPeer("problem", problemJSON(same))}
	}},
	{"pipe", "the same board through a pipe", 15, func() []entrant {
		command := []string{path("rectsum"), "count"}
		return []entrant{
			{name: "250,000 skills", command: command, stdin: problemJSON(judge), piped: true},
			{name: "2,500,000 skills", command: command, stdin: problemJSON(tenfold), piped: true, work: "tenfold"},
		}
	}},
	{"large", "a 10,000² NPY board and 2.5 M skills in CSV", 7, func() []entrant {
		board, skills := boardNPY(large), skillsCSV(large)
		return []entrant{
			ours("rectsum", "count", "--board", board, skills),
			pythonPeer("large", board, skills),
			ours("rectsum", "count", "--board", board, skills).plainGo(),
			ours("rectsum, 100,000² and 1 M skills",
				"count", "--rows", "100000", "--cols", "100000", "--fill", "500", skillsCSV(boardless)).on("boardless"),
		}
	}},
	{"table", "5 M rows shaped like Open Images, to a 1000² NPY", 7, func() []entrant {
		return heatmap(openImages(5_000_000), "--extent", "0,0,1,1")
	}},
	{"gzip", "that table, gzipped", 5, func() []entrant {
		return heatmap(gzipped(openImages(5_000_000)), "--extent", "0,0,1,1")
	}},
	{"coco", "COCO with polygons, 300,000 boxes, to a 1000² NPY", 5, func() []entrant {
		return heatmap(coco(300_000))
	}},
	{"simdjson", "that file, to the sum of a 1000² grid", 15, func() []entrant {
		file := coco(300_000)
		return []entrant{gridSum("rectsum", file), cppPeer("coco", file, heatText), gridSum("rectsum", file).plainGo()}
	}},
	{"yolo", "118,000 YOLO files of 1 to 13 rows, likewise", 11, func() []entrant {
		folder := yoloFolder()
		return []entrant{
			gridSum("rectsum", folder), cppPeer("yolo", folder, heatText), gridSum("rectsum, zip", zipped(folder)),
		}
	}},
	{"voc", "17,000 Pascal VOC files, likewise", 15, func() []entrant {
		folder := vocFolder()
		return []entrant{
			gridSum("rectsum", folder), cppPeer("voc", folder, heatText), pythonPeer("voc", folder, heatText),
			gridSum("rectsum, zip", zipped(folder)),
		}
	}},
	{"parts", "the COCO file, as the part of a data set", 15, func() []entrant {
		file := coco(300_000)
		folder := folderOf(file)
		return []entrant{gridSum("by name", file), gridSum("in a folder", folder), gridSum("in a zip", zipped(folder))}
	}},
	{"zip-coco", "the COCO file in a zip", 7, func() []entrant {
		return []entrant{gridSum("rectsum", zipped(folderOf(coco(300_000))))}
	}},
	{"zip-yolo", "the YOLO files in a zip, in no order", 11, func() []entrant {
		return []entrant{gridSum("in a zip", zipped(yoloFolder())), gridSum("in a folder", yoloFolder())}
	}},
	{"zip-voc", "the VOC files, likewise", 15, func() []entrant {
		return []entrant{gridSum("in a zip", zipped(vocFolder())), gridSum("in a folder", vocFolder())}
	}},
	{"zip-tables", "tables of one row in a zip", 7, func() []entrant {
		tables := func(name string, n int) entrant { return gridSum(name, zipped(oneRowTables(n))).on(name) }
		return []entrant{tables("8,000", 8000), tables("2,000", 2000), tables("32,000", 32_000)}
	}},
	{"plan", "folders that each have a YAML and one YOLO file", 7, func() []entrant {
		count := func(name string, folders int) entrant {
			return ours(name, "count", manyFolders(folders), "--label", "cat").on(name)
		}
		return []entrant{count("3,000", 3000), count("30,000", 30_000)}
	}},
	{"splits", "the YOLO files in three splits, which need no comparing", 11, func() []entrant {
		return []entrant{gridSum("rectsum", yoloSplits())}
	}},
	{"compare-parts", "the YOLO files in the folders of three classes, and 300,000 COCO boxes in three files", 7, func() []entrant {
		yolo, coco := renamed(yoloSplits(), "ants", "bees", "cats"), renamed(cocoSplits(), "1.json", "2.json", "3.json")
		return []entrant{
			gridSum("YOLO, compared", yolo), gridSum("YOLO, as splits", yoloSplits()),
			ours("COCO, compared", "count", coco).on("coco"), ours("COCO, as splits", "count", cocoSplits()).on("coco splits"),
		}
	}},
	{"compare-formats", "the YOLO files in three splits, beside a stray file of Pascal VOC", 7, func() []entrant {
		return []entrant{gridSum("compared", withStrayVOC()), gridSum("alone", yoloSplits())}
	}},
	{"siblings", "3,000 folders that each have a YAML and one YOLO file", 7, func() []entrant {
		folders, _ := filepath.Glob(filepath.Join(manyFolders(3000), "*"))
		return []entrant{ours("each a FILE", append([]string{"count"}, folders...)...), ours("their parent", "count", manyFolders(3000))}
	}},
	{"videos", "folders of ten frames, with the same names and their own photos", 5, func() []entrant {
		return []entrant{ours("3,000", "count", videos(3000)), ours("300", "count", videos(300)).on("fewer")}
	}},
	{"copies", "folders that all hold one label file among their own, which are refused", 5, func() []entrant {
		few, many := ours("5,000", "count", sameFolders(5000)), ours("50,000", "count", sameFolders(50_000))
		few.status, many.status = 1, 1
		return []entrant{few, many}
	}},
	{"groups-table", "the table's 600 labels", 7, func() []entrant {
		return byLabel(openImages(5_000_000), "--extent", "0,0,1,1")
	}},
	{"groups-coco", "the COCO file's labels, whose names come last", 11, func() []entrant {
		return byLabel(coco(300_000))
	}},
	{"groups-yolo", "the YOLO folder's 80 labels", 7, func() []entrant {
		folder := yoloFolder()
		panels := ours("36 panels", "apply", folder, "--by", "label", "-o", path("ours.png"))
		return append(byLabel(folder), panels.on("figure"))
	}},
	{"pairs-yolo", "the YOLO files in three splits", 11, func() []entrant { return byPair(yoloSplits()) }},
	{"pairs-coco", "300,000 COCO boxes in three splits", 15, func() []entrant { return byPair(cocoSplits()) }},
	{"pairs-empty", "6,000 labels, each in one of three splits", 15, func() []entrant { return byPair(ownLabels()) }},
	{"find-yolo", "the YOLO folder", 7, func() []entrant { return finds(yoloFolder()) }},
	{"find-coco", "the COCO file", 11, func() []entrant { return finds(coco(300_000)) }},
	{"find-ties", "100,000 lone boxes, all ranked", 7, func() []entrant {
		return []entrant{ours("find --odd 100000", "find", loneBoxes(), "--odd", "100000")}
	}},
	{"find-table", "500,000 rows of the table, and ten times as many", 3, func() []entrant {
		var entrants []entrant
		for _, work := range [][]string{{"--odd", "20"}, {"--state", "empty"}} {
			for _, rows := range []int{500_000, 5_000_000} {
				name := fmt.Sprint(work[0], ", ", rows)
				args := append([]string{"find", firstRows(openImages(5_000_000), rows), "--extent", "0,0,1,1"}, work...)
				entrants = append(entrants, ours(name, args...).on(name))
			}
		}
		return entrants
	}},
	{"photos", "the YOLO folder with a photo beside each file, which are not needed", 11, func() []entrant {
		return []entrant{gridSum("rectsum", yoloWithPhotos())}
	}},
	{"sizes", "that folder, and a result on each photo", 5, func() []entrant {
		folder := yoloWithPhotos()
		both := ours("with results", "stats", folder, resultOnEach(), "--rows", "512", "--cols", "512")
		return []entrant{both, ours("labels alone", "stats", folder).on("labels")}
	}},
	{"outcomes", "500,000 results matched with 35,000 boxes on 5,000 images, from a score of 0.25", 3, func() []entrant {
		return againstCOCOeval("0.25")
	}},
	{"outcomes-all", "the same, with every result", 3, func() []entrant { return againstCOCOeval("0") }},
	{"joined", "the same by input and label, with no matching", 11, func() []entrant {
		return []entrant{ours("rectsum", "count", validation.truth(), validation.results(), "--by", "input,label", "--rows", "512", "--cols", "512")}
	}},
	{"growth", "those outcomes, on ten times the images", 3, func() []entrant {
		tenfold := validation
		tenfold.images *= 10
		return []entrant{
			validation.outcomes("5,000 images", "0"), tenfold.outcomes("50,000 images", "0").on("tenfold"),
		}
	}},
	{"crowded", "outcomes on one image with 100,000 scattered boxes, and as many results", 3, func() []entrant {
		return []entrant{scattered.outcomes("rectsum", "0")}
	}},
	{"tied", "outcomes on one image with 1,000 boxes and 1,000 results, whose IoUs all tie", 3, func() []entrant {
		return []entrant{tiedOutcomes("rectsum")}
	}},
	{"sheet", "a sheet of 48 JPEGs of 12 megapixels, against decoding them", 3, func() []entrant {
		folder := largePhotos()
		decoding := entrant{name: "image/jpeg", command: []string{path("decode"), folder}}
		return []entrant{ours("rectsum", "find", folder, "--sheet", path("ours.png")), decoding.on("decoding")}
	}},
	{"figure", "the judge's largest, written out", 21, func() []entrant {
		file := problemJSON(judge)
		return []entrant{
			ours("NPY", "apply", file, "-o", path("ours.npy")), ours("PNG", "apply", file, "-o", path("ours.png")),
		}
	}},
	{"bare", "250,000 skills on 5000², written out", 3, func() []entrant {
		file := skillsCSV(generate.Problem{Rows: 5000, Cols: 5000, Skills: 250_000, Seed: 1, Shape: "random"})
		return []entrant{
			ours("bare PNG", "apply", file, "--bare", "-o", path("ours.png")),
			ours("NPY", "apply", file, "-o", path("big.npy")),
		}
	}},
	{"histogram", "stats of the judge's largest", 21, func() []entrant {
		file := problemJSON(judge)
		return []entrant{ours("stats", "stats", file), ours("with its histogram", "stats", "--histogram", file)}
	}},
	{"histogram-groups", "stats by label of 2,000 small groups on 512²", 7, func() []entrant {
		args := []string{"stats", smallGroups("small-groups.csv", ""), "--by", "label", "--rows", "512", "--cols", "512"}
		histograms := ours("with histograms", append(args, "--histogram")...)
		return []entrant{ours("by label", args...), histograms.on("histograms")}
	}},
	{"thin", "stats of 10⁶ intervals", 5, func() []entrant {
		return []entrant{
			ours("4·10⁸ × 1", "stats", intervals(1e6, 4e8)),
			ours("10⁸ × 1", "stats", intervals(1e6, 1e8)).on("shorter"),
			ours("10⁷ × 1", "stats", intervals(1e6, 1e7)).on("shortest"),
		}
	}},
	{"sums", "200,000 signed rectangles and as many regions, on a plane of 10⁹ a side", 7, func() []entrant {
		files := func(n int) (string, string) {
			return plane("uniform", n), regions(fmt.Sprintf("regions-%d.txt", n), "", "%d %d %d %d\n", n, 1e9+1)
		}
		sum := func(name string, n int) entrant {
			rectangles, regions := files(n)
			return ours(name, "sum", rectangles, "--fields", "x1,y1,x2,y2,value",
				"--regions", regions, "--region-fields", "x1,y1,x2,y2")
		}
		rectangles, regions := files(200_000)
		return []entrant{
			sum("rectsum", 200_000), cppPeer("sums", rectangles, regions), sum("ten times of both", 2e6).on("tenfold"),
		}
	}},
	{"regions", "the judge's largest, with 1 M regions", 11, func() []entrant {
		file, list := problemJSON(judge), regions("regions.csv", "r1,c1,r2,c2\n", "%d,%d,%d,%d\n", 1e6, 1000)
		return []entrant{ours("rectsum", "sum", file, "--regions", list), pythonPeer("sums", file, list)}
	}},
	{"check", "judging solutions, with the toolchains on the PATH", 3, checks},
	{"union", "the union of 500,000 rectangles on a plane of 10⁹ a side", 5, func() []entrant {
		file := plane("union", 500_000)
		return []entrant{ours("rectsum", "count", "--fields", "x1,y1,x2,y2", file), cppPeer("union").reading(file)}
	}},
	{"signed", "200,000 rectangles of -500 to 500 on that plane", 3, func() []entrant {
		count := func(name, shape string, k int) entrant {
			return ours(name, "count", "--fields", "x1,y1,x2,y2,value", plane(shape, k)).on(name)
		}
		entrants := []entrant{
			count("rectsum", "uniform", 200_000),
			cppPeer("signed").reading(plane("uniform", 200_000)).on("rectsum"),
			count("rectsum, 20,000", "uniform", 20_000),
		}
		for _, shape := range hardShapes {
			entrants = append(entrants, count("rectsum, "+shape, shape, 200_000))
		}
		return entrants
	}},
	{"shapes", "the hard shapes, where signed.cpp checks each answer", 1, func() (entrants []entrant) {
		for _, shape := range hardShapes {
			file := plane(shape, 200_000)
			peer := cppPeer("signed").reading(file).on(shape)
			peer.name += ", " + shape
			rectsum := ours("rectsum, "+shape, "count", "--fields", "x1,y1,x2,y2,value", file)
			entrants = append(entrants, rectsum.on(shape), peer)
		}
		return entrants
	}},
}

func heatmap(file string, flags ...string) []entrant {
	args := []string{"apply", file, "--rows", heatText, "--cols", heatText, "-o", path("ours.npy")}
	rectsum := ours("rectsum", append(args, flags...)...)
	peer := pythonPeer("boxes", file, heatText, path("theirs.npy"))
	rectsum.result, peer.result = path("ours.npy"), path("theirs.npy")
	return []entrant{rectsum, peer, rectsum.plainGo()}
}

func gridSum(name, input string) entrant {
	return ours(name, "stats", input, "--rows", heatText, "--cols", heatText)
}

func byLabel(args ...string) []entrant {
	args = append([]string{"stats"}, args...)
	return []entrant{ours("stats", args...), ours("by label", append(args, "--by", "label")...).on("groups")}
}

func byPair(input string) []entrant {
	return []entrant{
		ours("by label", "stats", input, "--by", "label"),
		ours("by split and label", "stats", input, "--by", "split,label").on("pairs"),
	}
}

func finds(input string) []entrant {
	entrants := []entrant{ours("stats --by label", "stats", input, "--by", "label")}
	for _, flags := range []string{"--state empty", "--in 0.9,0.9,1,1", "--odd 20", "--json"} {
		args := append([]string{"find", input}, strings.Fields(flags)...)
		entrants = append(entrants, ours("find "+flags, args...).on(flags))
	}
	return entrants
}

func againstLoop(work string) func() []entrant {
	return func() []entrant {
		return []entrant{
			{name: "library", command: []string{path("loops"), work, "library"}, timesItself: true},
			{name: "plain loop", command: []string{path("loops"), work, "loop"}, timesItself: true},
		}
	}
}
