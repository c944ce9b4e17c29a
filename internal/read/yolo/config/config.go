// Package config reads the YAML in which Ultralytics describes a data set.
package config

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/splits"
	"github.com/rectsum/rectsum/internal/read/files"
)

// MaxBytes is the limit on a file, and on all its names together, which aliases can repeat.
const MaxBytes = 1 << 20

// IsName reports whether a path has the extension of a YAML file.
func IsName(path string) bool {
	return files.Extension(path) == ".yaml" || files.Extension(path) == ".yml"
}

// File is what one says.
type File struct {
	Classes   *boxes.Classes // nil if it gives no names
	Keypoints int            // the values that follow each box; 0 if it does not say

	input *source.Input
	// values is by key. Nodes keep each as it is written, and leave aliases unexpanded.
	values map[string]*yaml.Node
}

// Entry is a path that it gives for a split.
type Entry struct {
	Split, Path string
	At          source.Position
}

// Read reads the names and the keypoints.
func Read(in *source.Input) (*File, error) {
	text, err := in.Peek(MaxBytes + 1)
	if err != nil {
		return nil, err
	}
	if len(text) > MaxBytes {
		return nil, in.Errorf("the YAML is longer than the limit of 1 MiB")
	}
	var document yaml.Node
	if err := yaml.Unmarshal(bytes.ToValidUTF8(text, []byte(string(utf8.RuneError))), &document); err != nil {
		return nil, explain(in, err)
	}
	f := &File{input: in, values: map[string]*yaml.Node{}}
	for _, top := range document.Content {
		if top.Kind != yaml.MappingNode && top.Tag != "!!null" {
			return nil, in.ErrorAt(positionOf(top), "this YAML cannot be read: it is not a map of keys")
		}
		f.takeKeys(top, true)
	}
	return f, cmp.Or(f.readKeypoints(), f.readNames())
}

// takeKeys keeps the last of a repeated key, as PyYAML does. One that is not there in lower
// case may be in any other, as CVAT writes Train. One that is merged in with << comes last.
func (f *File) takeKeys(top *yaml.Node, mayMerge bool) {
	pairs := slices.Collect(slices.Chunk(top.Content, 2))
	for _, spell := range []func(string) string{strings.Clone, strings.ToLower} {
		for _, pair := range slices.Backward(pairs) {
			if key := spell(pair[0].Value); f.values[key] == nil {
				f.values[key] = pair[1]
			}
		}
	}
	if merged := f.value("<<"); mayMerge && merged != nil && merged.Kind == yaml.MappingNode {
		f.takeKeys(merged, false)
	}
}

// value returns nil for a key that is missing or null.
func (f *File) value(key string) *yaml.Node { return resolve(f.values[key]) }

func resolve(node *yaml.Node) *yaml.Node {
	if node != nil && node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if node == nil || node.Tag == "!!null" {
		return nil
	}
	return node
}

func (f *File) readKeypoints() error {
	node := f.value("kpt_shape")
	if node == nil {
		return nil
	}
	var shape [2]uint16
	isPair := len(node.Content) == 2 && node.Decode(&shape) == nil
	if !isPair || shape[1] < 2 || shape[1] > 3 {
		return f.input.ErrorAt(positionOf(node), "kpt_shape should be the number of keypoints and 2 or 3, such as [17, 3]")
	}
	f.Keypoints = int(shape[0]) * int(shape[1])
	return nil
}

func (f *File) readNames() (err error) {
	names := f.value("names")
	if names == nil || len(names.Content) == 0 {
		return nil
	}
	f.Classes = new(boxes.Classes)
	size := 0
	for i := 0; i < len(names.Content); i++ {
		id := i
		if names.Kind == yaml.MappingNode {
			id, err = strconv.Atoi(cmp.Or(names.Content[i].Alias, names.Content[i]).Value)
			i++
		}
		name, at := cmp.Or(names.Content[i].Alias, names.Content[i]), positionOf(names.Content[i])
		if err != nil || name.Kind != yaml.ScalarNode {
			return f.input.ErrorAt(at, "names should be a list of names, or a map from class numbers to names")
		}
		if size += len(name.Value); size > MaxBytes {
			return f.input.ErrorAt(at, "the names are longer than the limit of 1 MiB")
		}
		var notText error
		if strings.ContainsRune(name.Value, utf8.RuneError) {
			notText = f.input.ErrorAt(at, "this name is not UTF-8; save the file as UTF-8")
		}
		f.Classes.Name(strconv.Itoa(id), name.Value, notText)
	}
	return nil
}

// CheckNames returns an error if the key names gives none, unless it names one of the files beside the YAML.
func (f *File) CheckNames(beside []string) error {
	written := f.values["names"]
	if written == nil || f.Classes != nil || slices.Contains(beside, path.Base(written.Value)) {
		return nil
	}
	return f.input.ErrorAt(positionOf(written), "names gives no names; it should be a list, or lines such as 0: cat, with a space")
}

// HasTrain tells the YAML of a data set from one that only has names in it.
func (f *File) HasTrain() bool { return f.values["train"] != nil }

// Path returns the folder that the entries start from, or "".
func (f *File) Path() string { return cmp.Or(f.value("path"), new(yaml.Node)).Value }

// Entries returns those of all the splits in order, and each once.
func (f *File) Entries() (entries []Entry, err error) {
	val := cmp.Or(f.value("val"), f.value("validation"), f.value("valid"))
	for i, node := range []*yaml.Node{f.value("train"), val, f.value("test")} {
		nodes := []*yaml.Node{node}
		if node != nil && node.Kind == yaml.SequenceNode {
			nodes = node.Content
		}
		isTaken := map[*yaml.Node]bool{nil: true}
		for _, written := range nodes {
			switch node := resolve(written); {
			case isTaken[node]:
			case node.Kind != yaml.ScalarNode:
				return nil, f.input.ErrorAt(positionOf(written), "%s should be a path, or a list of paths", splits.All[i])
			case node.Value != "":
				isTaken[node] = true
				entries = append(entries, Entry{splits.All[i], node.Value, positionOf(node)})
			}
		}
	}
	return entries, nil
}

func positionOf(node *yaml.Node) source.Position {
	return source.Position{Line: node.Line, Column: node.Column}
}

// explain takes the line out of the library's message.
func explain(in *source.Input, err error) error {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	var at source.Position
	if _, err := fmt.Sscanf(message, "line %d:", &at.Line); err == nil {
		_, message, _ = strings.Cut(message, ": ")
	}
	return in.ErrorAt(at, "this YAML cannot be read: %.100s", message)
}
