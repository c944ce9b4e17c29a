//go:build unix

package main

import (
	"strconv"

	"github.com/rectsum/rectsum/internal/teach/generate"
)

// race is entrants to time side by side. Ratios are to the first.
type race struct {
	name, about string
	rounds      int
	entrants    func() []entrant
}

const heatSide = 1000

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
			{name: "rectsum, purego", command: []string{path("rectsum-purego"), "count", file}},
			ours("rectsum, one thread", "count", "--threads", "1", file),
			ours("rectsum, spaced", "count", respaced(file, "spaced", ", ")),
			ours("rectsum, indented", "count", respaced(file, "indented", ",\n      ")),
			ours("rectsum --version", "--version").on("nothing"),
		}
	}},
	{"solve", "the same problem as [][]int", 5, func() []entrant {
		file := problemJSON(judge)
		return []entrant{
			{name: "rectsum.Solve", command: []string{path("port"), file, "library"}, timesItself: true},
			{name: "Go port", command: []string{path("port"), file, "usual"}, timesItself: true},
		}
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
			ours("rectsum, 100,000² and 1 M skills", "count", "--rows", "100000", "--cols", "100000", "--fill", "500", skillsCSV(boardless)).on("boardless"),
		}
	}},
	{"table", "5 M rows shaped like Open Images, to a 1000² NPY", 7, func() []entrant {
		return heatmap(openImages(5_000_000), "--extent", "0,0,1,1")
	}},
	{"coco", "COCO with polygons, 300,000 boxes, to a 1000² NPY", 5, func() []entrant {
		return heatmap(coco(300_000))
	}},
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
			entrants = append(entrants, ours("rectsum, "+shape, "count", "--fields", "x1,y1,x2,y2,value", file).on(shape), peer)
		}
		return entrants
	}},
}

func heatmap(file string, flags ...string) []entrant {
	side := strconv.Itoa(heatSide)
	rectsum := ours("rectsum", append([]string{"apply", file, "--rows", side, "--cols", side, "-o", path("ours.npy")}, flags...)...)
	peer := pythonPeer("boxes", file, side, path("theirs.npy"))
	rectsum.result, peer.result = path("ours.npy"), path("theirs.npy")
	return []entrant{rectsum, peer}
}
