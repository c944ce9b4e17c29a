package intake

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/rectsum/rectsum/internal/read/source"
)

// listedLabels bounds memory and the message when the labels are all different.
const listedLabels = 100

// labelSet is the labels met so far: all wanted ones, and the first others.
type labelSet map[string]bool

func (s labelSet) add(label []byte, wanted bool) {
	if (wanted || len(s) <= listedLabels) && !s[string(label)] {
		s[string(label)] = true
	}
}

func (s labelSet) String() string {
	if len(s) == 0 {
		return "the input has none"
	}
	labels := slices.Sorted(maps.Keys(s))
	for i, label := range labels {
		labels[i] = source.Quote(label)
	}
	if len(labels) > listedLabels {
		labels = append(labels[:listedLabels], "and more")
	}
	return "the labels present are " + strings.Join(labels, ", ")
}

// canonical makes labels that look the same equal: macOS stores 고양이 and café
// decomposed.
func canonical(label []byte) []byte { return norm.NFC.Bytes(bytes.TrimSpace(label)) }
