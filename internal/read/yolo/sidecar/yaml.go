package sidecar

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/rectsum/rectsum/internal/source"
)

const maxYAMLBytes = 1 << 20

// splitEntries is where a YAML says that its images are. Nodes keep each value as it is
// written, and leave aliases unexpanded.
type splitEntries struct {
	Path       yaml.Node `yaml:"path"`
	Train      yaml.Node `yaml:"train"`
	Val        yaml.Node `yaml:"val"`
	Valid      yaml.Node `yaml:"valid"`
	Validation yaml.Node `yaml:"validation"`
	Test       yaml.Node `yaml:"test"`
}

// readYAML reads the keys that Ultralytics gives a data set.
func (n *File) readYAML(in *source.Input) error {
	text, err := in.Peek(maxYAMLBytes + 1)
	mayMatter := bytes.Contains(text, []byte("names")) || bytes.Contains(text, []byte("kpt_shape"))
	switch {
	case err != nil:
		return err
	case n.kind == otherYAML && !mayMatter:
		return nil
	case len(text) > maxYAMLBytes:
		return in.Errorf("the YAML is longer than the limit of 1 MiB")
	case !utf8.Valid(text):
		return in.ErrorAt(firstInvalid(text), "this text is not UTF-8; save the file as UTF-8")
	}
	var keys struct {
		Names     yaml.Node    `yaml:"names"`
		Keypoints yaml.Node    `yaml:"kpt_shape"`
		Splits    splitEntries `yaml:",inline"`
	}
	var document yaml.Node
	err = yaml.Unmarshal(text, &document)
	if err == nil && len(document.Content) > 0 {
		settleKeys(document.Content[0], n.kind == dataYAML)
		err = document.Decode(&keys)
	}
	if err != nil {
		return explainYAML(in, err)
	}
	n.splits = new(keys.Splits)
	if hasValue(&keys.Keypoints) {
		var shape [2]uint16
		isPair := len(resolve(&keys.Keypoints).Content) == 2 && keys.Keypoints.Decode(&shape) == nil
		if !isPair || shape[1] < 2 || shape[1] > 3 {
			const badShape = "kpt_shape should be the number of keypoints and 2 or 3, such as [17, 3]"
			return in.ErrorAt(positionOf(&keys.Keypoints), badShape)
		}
		n.keypoints = int(shape[0]) * int(shape[1])
	}
	return n.readNamesEntry(in, resolve(&keys.Names))
}

// settleKeys keeps only the last of a repeated key, as PyYAML does. With anyCase, a key that is
// not there in lower case may be in any other, as CVAT writes Train.
func settleKeys(top *yaml.Node, anyCase bool) {
	if top.Kind != yaml.MappingNode {
		return
	}
	pairs := slices.Collect(slices.Chunk(top.Content, 2))
	isWritten := map[string]bool{}
	for _, pair := range pairs {
		isWritten[pair[0].Value] = true
	}
	top.Content = nil
	isKept := map[string]bool{}
	for _, pair := range slices.Backward(pairs) {
		key := pair[0]
		if lower := strings.ToLower(key.Value); anyCase && !isWritten[lower] {
			key.Value = lower
		}
		if !isKept[key.Value] {
			top.Content = append(top.Content, pair...)
		}
		isKept[key.Value] = true
	}
}

func (n *File) readNamesEntry(in *source.Input, names *yaml.Node) (err error) {
	const should = "names should be a list of names, or a map from class numbers to names"
	if !names.IsZero() && len(names.Content) == 0 {
		n.doubt = in.ErrorAt(positionOf(names), "this entry gives no names; "+should)
	}
	for i := 0; i < len(names.Content); i++ {
		id := i
		if names.Kind == yaml.MappingNode {
			id, err = strconv.Atoi(resolve(names.Content[i]).Value)
			i++
		}
		name := resolve(names.Content[i])
		if err != nil || name.Kind != yaml.ScalarNode {
			return in.ErrorAt(positionOf(names.Content[i]), should)
		}
		n.give(id, name.Value, nil)
	}
	return nil
}

func hasValue(node *yaml.Node) bool { return !node.IsZero() && resolve(node).Tag != "!!null" }

func positionOf(node *yaml.Node) source.Position {
	return source.Position{Line: node.Line, Column: node.Column}
}

func resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func firstInvalid(text []byte) source.Position {
	valid := 0
	for {
		c, size := utf8.DecodeRune(text[valid:])
		if c == utf8.RuneError && size <= 1 {
			return source.Start.After(text[:valid])
		}
		valid += size
	}
}

// explainYAML takes the line out of the library's message.
func explainYAML(in *source.Input, err error) error {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if several, ok := errors.AsType[*yaml.TypeError](err); ok {
		message = several.Errors[0]
	}
	var at source.Position
	if _, err := fmt.Sscanf(message, "line %d:", &at.Line); err == nil {
		_, message, _ = strings.Cut(message, ": ")
	}
	if strings.HasPrefix(message, "cannot unmarshal") {
		message = "it is not a map of keys"
	}
	return in.ErrorAt(at, "this YAML cannot be read: %.100s", message)
}
