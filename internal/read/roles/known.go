package roles

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/rectsum/rectsum/internal/base/remedy"
)

// Recognise returns the roles of a row with no header, if it is like those of a well-known data set, or else nil.
func Recognise(fields []string) *remedy.Error {
	known := func(title, roles string) *remedy.Error {
		err := errors.New("the rows look like " + title + "'s")
		return &remedy.Error{Kind: remedy.ReadAsTable, Examples: []string{roles}, Err: err}
	}
	if len(fields) == 0 {
		return nil
	}
	_, firstErr := strconv.ParseFloat(fields[0], 64)
	rest, areNumbers := parseAll(fields[1:])
	const kitti = "label,_,_,_,x1,y1,x2,y2,_,_,_,_,_,_,_"
	switch {
	case !areNumbers:
		return nil
	case firstErr == nil && isVisDrone(rest):
		return known("VisDrone", "x,y,w,h,score,label,_,_")
	case firstErr != nil && len(fields) == 15 && isKITTI(rest):
		return known("KITTI", kitti)
	case firstErr != nil && len(fields) == 16 && isKITTI(rest):
		return known("KITTI", kitti+",score")
	}
	return nil
}

func parseAll(fields []string) (numbers []float64, ok bool) {
	for _, field := range fields {
		v, err := strconv.ParseFloat(strings.TrimSpace(field), 64)
		if err != nil {
			return nil, false
		}
		numbers = append(numbers, v)
	}
	return numbers, true
}

// isVisDrone takes what follows x: y, w, h, a score, a class up to 11, truncation and occlusion.
func isVisDrone(n []float64) bool {
	if len(n) != 7 {
		return false
	}
	score, class, degrees := n[3], n[4], []float64{-1, 0, 1, 2}
	isClass := 0 <= class && class <= 11 && class == float64(int(class))
	return 0 <= score && score <= 1 && isClass && slices.Contains(degrees, n[5]) && slices.Contains(degrees, n[6])
}

// isKITTI takes what follows the class: truncation, occlusion, an angle, two corners and more.
func isKITTI(n []float64) bool { return n[3] <= n[5] && n[4] <= n[6] }
