// Package names reads the files that name YOLO's classes, and finds those that apply to a folder of labels.
package names

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/read/dataset"
	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/read/yolo/config"
)

// maxListBytes is the limit on a list of names.
const maxListBytes = 16 << 20

// A Kind is a sort of file that names classes. Of two YAMLs or two lists in one folder, the lower is preferred.
type Kind int

const (
	DataYAML Kind = iota
	OtherYAML
	ClassesList
	DarknetList
	LabelsList // which is as likely to hold boxes
	NoKind
)

// KindOf goes by a file's name.
func KindOf(name string) Kind {
	is := func(stem string) bool { return strings.EqualFold(files.Stem(name), stem) }
	switch extension := files.Extension(name); {
	case extension == ".txt" && is("classes"):
		return ClassesList
	case extension == ".txt" && is("labels"):
		return LabelsList
	case extension == ".txt":
		return NoKind
	case extension == ".names" || (extension == ".labels" && is("_darknet")):
		return DarknetList
	case config.IsName(name) && is("data"):
		return DataYAML
	case config.IsName(name):
		return OtherYAML
	}
	return NoKind
}

// IsName reports whether a file of this name may tell of labels.
func IsName(name string) bool { return KindOf(name) != NoKind }

// MayBeLabels is false for a name that tells of them, or is a document's.
func MayBeLabels(name string) bool {
	return dataset.NamingOf(name) != dataset.Customary && !IsName(name)
}

// Read reads a list or a YAML that the user gave, which must name some classes.
func Read(path string) (dataset.Names, error) {
	in, err := source.Open(path, source.Config{})
	if err != nil {
		return dataset.Names{}, err
	}
	defer in.Close()
	given := dataset.Names{File: in.Name}
	if config.IsName(path) {
		var yaml *config.File
		if yaml, err = config.Read(in); err == nil {
			given.Classes = yaml.Classes
		}
	} else {
		given.Classes, err = readList(in)
	}
	if err == nil && given.Classes == nil {
		err = in.Errorf("it gives no class names")
	}
	return given, err
}

// otherLanguageError is for a file whose lines would be taken for names, and are none.
type otherLanguageError struct{ error }

// readList reads a name from each line, the first for class 0. It returns nil if there are none.
func readList(in *source.Input) (classes *boxes.Classes, err error) {
	text, err := in.Peek(maxListBytes + 1)
	if len(text) > maxListBytes {
		return nil, in.Errorf("this list of names is longer than the limit of 16 MiB")
	}
	if other := otherLanguage(text); other != "" {
		return nil, otherLanguageError{in.Errorf("this is %s, and no list with a class name on each line", other)}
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
			classes = cmp.Or(classes, new(boxes.Classes))
			classes.Name(strconv.Itoa(id), string(name), notText)
		}
	}
	return classes, err
}

// otherLanguage names that of a text which is no list, or else returns "".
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
