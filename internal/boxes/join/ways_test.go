package join

import (
	"slices"
	"testing"

	"github.com/rectsum/rectsum/internal/boxes/match"
)

func joinBy(key Key) func(*Options) { return func(o *Options) { o.JoinBy = key } }

// idOrName has one result image "1". By id it has so many overlaps, and by name so many.
func idOrName(name string, byID, byName int, options func(*Options), want string) scene {
	return scene{
		name: name, truthFormat: coco, predictionFormat: results, want: want,
		truth:       whole(row(byID, spot{image: "0.jpg", id: "1"}), row(byName, spot{image: "1.jpg", id: "2"})),
		predictions: whole(row(max(byID, byName), spot{image: "1", id: "1", score: .9})),
		options: func(o *Options) {
			o.Matching.OnlyPredicted = new(true)
			if options != nil {
				options(o)
			}
		},
	}
}

func TestIDsAndNames(t *testing.T) {
	both := whole(row(1, spot{image: "a.jpg", id: "1"}), row(1, spot{image: "b.jpg", id: "2", slot: 1}))
	playAll(t, []scene{
		idOrName("a lead of five wins", 6, 1, nil, "6 0 0 0"),
		idOrName("a lead of four does not", 5, 1, nil, "key [id name]"),
		idOrName("twice as many wins", 6, 12, nil, "12 0 0 0"),
		idOrName("less than twice does not", 6, 11, nil, "key [id name]"),
		idOrName("a tie is a doubt", 9, 9, nil, "key [id name]"),
		idOrName("the user's key settles a doubt", 5, 1, joinBy(ByID), "5 0 0 0"),
		idOrName("the user's key wins over the overlaps", 6, 1, joinBy(ByName), "1 0 0 5"),
		{
			name: "a way that finds more images needs no overlaps", truthFormat: coco, predictionFormat: results,
			truth:       whole(row(1, spot{image: "2.jpg", id: "1"}), row(1, spot{image: "b.jpg", id: "2"})),
			predictions: whole(row(1, spot{image: "1", id: "1", score: .9}), row(1, spot{image: "2", id: "2", score: .9})), want: "2 0 0 0",
		},
		{
			name: "a file name comes before an id", truthFormat: coco, predictionFormat: results, truth: both,
			predictions: whole(row(1, spot{image: "b.jpg", id: "1", slot: 1, score: .9})), want: "1 0 1 0",
		},
		{
			name: "unless the user says id", truthFormat: coco, predictionFormat: results, truth: both, options: joinBy(ByID),
			predictions: whole(row(1, spot{image: "b.jpg", id: "1", slot: 1, score: .9})), want: "0 0 2 1",
		},
		{name: "a table's image may be an id", truthFormat: coco, truth: both, predictions: whole(row(1, spot{image: "1"})), want: "1 0 1 0"},
		{
			name: "a label file's name is no id", truthFormat: coco, predictionFormat: yolo, truth: both,
			predictions: whole(row(1, spot{image: "1"})), want: "name none of the images",
		},
		{name: "no images", truth: both, predictions: whole(row(1, spot{})), want: "name no images"},
	})
}

// splitsThatStartAgain has the image "a" in val and in test, with so many overlaps in each. wanted may be "".
func splitsThatStartAgain(name string, inVal, inTest int, wanted, want string) scene {
	of := func(split string, n int) piece {
		return piece{split: split, isUnwanted: wanted != "" && wanted != split, spots: row(n, spot{image: "a"})}
	}
	return scene{
		name: name, want: want, truth: []piece{of("val", inVal), of("test", inTest)}, predictions: whole(row(7, spot{image: "a"})),
		options: func(o *Options) { o.Splits = without([]string{wanted}, func(s string) bool { return s == "" }) },
	}
}

func TestSplits(t *testing.T) {
	truth := []piece{{split: "val", spots: row(1, spot{image: "a"})}, {split: "test", isUnwanted: true, spots: row(1, spot{image: "b"})}}
	onlyVal := func(o *Options) { o.Splits = []string{"val"} }
	playAll(t, []scene{
		splitsThatStartAgain("the overlaps tell the split", 7, 2, "", "7 0 0 0"),
		splitsThatStartAgain("or else the user must", 7, 3, "", "split [val test]"),
		splitsThatStartAgain("a wanted split settles a doubt", 7, 3, "test", "3 0 0 4"),
		splitsThatStartAgain("a wanted split cannot take another's predictions", 7, 2, "test", "and not for test; split [val]"),
		{
			name: "predictions for another split are filtered", truth: truth, options: onlyVal,
			predictions: whole([]spot{{image: "a"}, {image: "b"}}), want: "1 0 0 0",
		},
		{
			name: "an image that no split has is not hidden", truth: truth, options: onlyVal,
			predictions: whole([]spot{{image: "a"}, {image: "c"}}), want: `p0:2: its image "c" is not among`,
		},
		{
			name: "only the predicted splits are compared", predictions: whole(row(1, spot{image: "a"})), want: "1 0 0 0",
			truth: []piece{truth[0], {split: "train", spots: row(5, spot{image: "t"})}},
		},
	})
}

func TestLostImages(t *testing.T) {
	truth := whole(row(1, spot{image: "a"}))
	predictions := whole([]spot{{image: "a", score: .9}, {image: "b", score: .1}, {image: "b", score: .1}})
	playAll(t, []scene{
		{name: "a low score does not excuse it", truth: truth, predictions: predictions, want: "several of them; photos []; skip []."},
		{name: "it can be skipped", truth: truth, predictions: predictions, options: func(o *Options) { o.SkipInvalid = true }, want: "1 0 0 0"},
	})
}

func TestFolders(t *testing.T) {
	images := func(names ...string) (pieces []piece) {
		var spots []spot
		for slot, name := range names {
			spots = append(spots, spot{image: name, slot: slot})
		}
		return whole(spots)
	}
	labelFiles := func(folders ...string) (pieces []piece) {
		for slot, folder := range folders {
			pieces = append(pieces, piece{folder: folder, spots: []spot{{image: "0", slot: slot}}})
		}
		return pieces
	}
	const lost = "is not among the images"
	playAll(t, []scene{
		{name: "namesakes pair by their folders", truth: images("a/1", "b/1"), predictions: images("out/a/1", `c:\out\b\1`), want: "2 0 0 0"},
		{name: "if some folders match, all must", truth: images("a/1", "a/2"), predictions: images("a/1", "b/2"), want: lost},
		{name: "also further out", truth: images("x/a/1", "x/a/2"), predictions: images("x/a/1", "y/a/2"), want: lost},
		{name: "if none match, names are enough", truth: images("a/1", "a/2"), predictions: images("b/1", "c/2"), want: "2 0 0 0"},
		{name: "a path may be shorter", truth: images("a/1", "a/2"), predictions: images("a/1", "2"), want: "2 0 0 0"},
		{name: "trees may have other tops", truth: images("in/a/1", "in/b/c/2"), predictions: images("out/a/1", "out/b/c/2"), want: "2 0 0 0"},
		{name: "two folders cannot claim one image", truth: images("1", "2"), predictions: images("a/1", "a/2", "b/1"), want: lost},
		{
			name: "label files pair without the word labels", truthFormat: yolo, predictionFormat: yolo,
			truth: labelFiles("video1/labels", "video2/labels"), predictions: labelFiles("video1", "video2"), want: "2 0 0 0",
		},
		{
			name: "valid is val", truthFormat: yolo, predictionFormat: yolo,
			truth: labelFiles("train", "valid"), predictions: labelFiles("training", "val"), want: "2 0 0 0",
		},
		{
			name: "a split folder tells files of several splits apart", predictions: images("train/1", "val/1"), want: "2 0 0 0",
			truth: []piece{{split: "train", spots: []spot{{image: "1"}}}, {split: "val", spots: []spot{{image: "1", slot: 1}}}},
		},
	})
}

func TestTooFewOverlaps(t *testing.T) {
	sharing := func(name string, truth, predictions, overlaps int, options func(*Options), want string) scene {
		return scene{
			name: name, options: options, want: want, truth: whole(row(truth, spot{image: "a"})),
			predictions: whole(row(predictions, spot{image: "a", slot: truth - overlaps, score: .25})),
		}
	}
	narrow := func(name string, width int64, iou match.Share, want string) scene {
		return scene{
			name: name, want: want, truth: whole(row(10, spot{image: "a"})), predictions: whole(row(10, spot{image: "a", width: width})),
			options: func(o *Options) { o.Matching.IoU = iou },
		}
	}
	playAll(t, []scene{
		sharing("a quarter is enough", 12, 40, 3, nil, "3 0 9 37"),
		sharing("less is not", 13, 40, 3, nil, "accept [name]"),
		sharing("ten predictions are judged", 40, 10, 0, nil, "accept [name]"),
		sharing("nine are not", 40, 9, 0, nil, "0 0 40 9"),
		sharing("nor are nine boxes of truth", 9, 40, 0, nil, "0 0 9 40"),
		sharing("the user may accept them", 13, 40, 3, joinBy(ByName), "3 0 10 37"),
		sharing("predictions below the least score do not count", 40, 10, 0, func(o *Options) { o.MinScore++ }, "0 0 40 0"),
		{
			name: "nor does a low score that is held", want: "0 0 40 9", truth: whole(row(40, spot{image: "a"})),
			predictions: whole([]spot{{image: "a", score: .1}}, row(9, spot{image: "a", slot: 40, score: .9})),
		},
		narrow("an overlap needs a half, whatever a match needs", 5, match.Whole, "0 0 10 10"),
		narrow("and no less", 4, match.Whole, "accept [name]"),
		narrow("unless a match needs less", 4, match.Whole*2/5, "10 0 0 0"),
		{
			name: "crowds are not counted", want: "0 0 9 10", predictions: whole(row(10, spot{image: "a", slot: 50})),
			truth: whole(slices.Concat(row(9, spot{image: "a"}), row(9, spot{image: "a", slot: 9, isCrowd: true}))),
		},
	})
}
