// Package sidecar reads the files beside YOLO labels that tell of them: lists of class names,
// and the YAML, which may also give keypoints and say where each split lies.
package sidecar

import (
	"bytes"
	"cmp"
	"hash/maphash"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/phrase"
	"github.com/rectsum/rectsum/internal/source"
)

// maxNamesBytes is the limit on a list of names.
const maxNamesBytes = 16 << 20

// A kind is a sort of file that names classes. Of two in one folder the lower is preferred.
type kind int

const (
	classesList kind = iota
	dataYAML
	darknetList
	otherYAML
	labelsList // which is as likely to hold boxes, and so comes after all else
	noKind
)

// The lists of names that have the extension of labels.
const (
	ClassesName = "classes.txt"
	LabelsName  = "labels.txt"
)

func kindOf(name string) kind {
	name = strings.ToLower(name)
	switch {
	case name == ClassesName:
		return classesList
	case name == "data.yaml", name == "data.yml":
		return dataYAML
	case name == "_darknet.labels", path.Ext(name) == ".names":
		return darknetList
	case path.Ext(name) == ".yaml", path.Ext(name) == ".yml":
		return otherYAML
	case name == LabelsName:
		return labelsList
	}
	return noKind
}

// IsName reports whether a file of this name may tell of labels.
func IsName(name string) bool { return kindOf(name) != noKind }

func (k kind) isYAML() bool { return k == dataYAML || k == otherYAML }

// File is what a file beside the labels says of them.
type File struct {
	name   string // for messages
	folder string
	kind   kind

	classes   *boxes.Classes // nil if it gives no names
	digest    uint64         // of the classes
	keypoints int            // the values that follow each box; 0 if it does not say
	splits    *splitEntries  // if it is a YAML

	fault error // why it cannot be read
	doubt error // about an entry that gives no names

	lacking atomic.Int64 // the least class that it was asked for and has no name for, plus 1
}

var digestSeed = maphash.MakeSeed()

// ReadNames reads a list or a YAML that the user gave, which must name some classes.
func ReadNames(path string) (*File, error) {
	in, err := source.Open(path, source.Config{})
	if err != nil {
		return nil, err
	}
	defer in.Close()
	given := &File{name: in.Name, kind: classesList}
	if IsYAMLName(path) {
		given.kind = dataYAML
	}
	if err := given.read(in); err != nil {
		return nil, err
	}
	if given.classes == nil {
		return nil, cmp.Or(given.doubt, in.Errorf("it gives no class names"))
	}
	return given, nil
}

// Name returns what messages call the file, or for nil "".
func (n *File) Name() string {
	if n == nil {
		return ""
	}
	return n.name
}

// Classes returns the names that the file gives, or for nil none.
func (n *File) Classes() *boxes.Classes {
	if n == nil {
		return nil
	}
	return n.classes
}

// AgreedClasses returns the names of some files, if all that are not nil give the same.
func AgreedClasses(all []*File) *boxes.Classes {
	all = slices.DeleteFunc(all, func(n *File) bool { return n == nil })
	if len(all) == 0 || all[0].rivalAmong(all) != nil {
		return nil
	}
	return all[0].classes
}

// read fills in what a file of its kind says, or else the fault.
func (n *File) read(in *source.Input) error {
	if n.kind.isYAML() {
		n.fault = n.readYAML(in)
	} else {
		n.fault = n.readList(in)
	}
	if n.fault != nil {
		n.classes, n.keypoints = nil, 0
	}
	if n.classes != nil {
		n.digest = maphash.String(digestSeed, n.classes.String())
	}
	return n.fault
}

// readList reads a name from each line, the first for class 0.
func (n *File) readList(in *source.Input) error {
	text, err := in.Peek(maxNamesBytes + 1)
	if len(text) > maxNamesBytes {
		return in.Errorf("this list of names is longer than the limit of 16 MiB")
	}
	if other := otherLanguage(text); other != "" {
		n.doubt = in.Errorf("this is %s, and no list with a class name on each line", other)
		return nil
	}
	for id := 0; len(text) > 0; id++ {
		var name []byte
		name, text = source.CutLine(text)
		var notText error
		if !utf8.Valid(name) {
			notText = in.ErrorAt(source.Position{Line: id + 1}, "the name %s is not UTF-8; save this file as UTF-8",
				phrase.Quote(name))
		}
		if len(bytes.TrimSpace(name)) > 0 {
			n.give(id, string(name), notText)
		}
	}
	return err
}

// otherLanguage knows the files whose lines would be taken for names, and are none. Otherwise it returns "".
func otherLanguage(text []byte) string {
	line, _ := source.CutLine(bytes.TrimSpace(text))
	start := strings.ReplaceAll(string(line[:min(len(line), 40)]), " ", "")
	startsWith := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(start, prefix) })
	}
	switch {
	case start == "{" || start == "[" || startsWith(`{"`, `["`, "[{", "[[", "{}", "[]"):
		return "JSON"
	case startsWith("{'", "['", "{0:"):
		return "Python"
	case startsWith("<?xml", "<annotation"):
		return "XML"
	case startsWith("item{"):
		return "TensorFlow's label map"
	case startsWith("names:") || bytes.Contains(text, []byte("\nnames:")):
		return "YAML without the extension .yaml"
	}
	return ""
}

func (n *File) give(id int, name string, notText error) {
	if n.classes == nil {
		n.classes = new(boxes.Classes)
	}
	n.classes.Name(strconv.Itoa(id), name, notText)
}

// Label labels a box with a class, which it spells in room. A nil File has no names.
func (n *File) Label(box *boxes.Box, class int64, room []byte) {
	id := strconv.AppendInt(room, class, 10)
	if n == nil {
		box.Label = id
		return
	}
	if n.classes.Label(box, id) {
		return
	}
	for least := n.lacking.Load(); least == 0 || class+1 < least; least = n.lacking.Load() {
		n.lacking.CompareAndSwap(least, class+1)
	}
}

// Lack returns a note if Label was given a class that the file does not name.
func (n *File) Lack() error {
	if n == nil || n.lacking.Load() == 0 {
		return nil
	}
	return source.Errorf(n.name, "it has no name for class %d, which is shown by its number", n.lacking.Load()-1)
}
