package yolo

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/read/source"
)

// Limits on the files that describe a data set.
const (
	MaxYAMLBytes  = 1 << 20
	MaxNamesBytes = 16 << 20
)

// Description is what a file beside the labels says of them.
type Description struct {
	Classes   *place.Classes // nil if it gives no names
	Keypoints int            // the values that follow each box; 0 if it does not say
}

// ReadNames reads a file with a name on each line, the first for class 0.
func ReadNames(in *source.Input) (Description, error) {
	text, err := in.Peek(MaxNamesBytes + 1)
	if len(text) > MaxNamesBytes {
		return Description{}, in.Errorf("this list of names is longer than the limit of 16 MiB")
	}
	classes := new(place.Classes)
	for id := 0; len(text) > 0; id++ {
		var name []byte
		name, text = source.CutLine(text)
		if len(bytes.TrimSpace(name)) > 0 {
			classes.Name(strconv.Itoa(id), string(name))
		}
	}
	return Description{Classes: classes}, err
}

// ReadYAML reads Ultralytics' names and kpt_shape.
func ReadYAML(in *source.Input) (d Description, err error) {
	text, err := in.Peek(MaxYAMLBytes + 1)
	switch {
	case err != nil:
		return d, err
	case len(text) > MaxYAMLBytes:
		return d, in.Errorf("the YAML is longer than the limit of 1 MiB")
	case !utf8.Valid(text):
		return d, in.ErrorAt(firstInvalid(text), "this text is not UTF-8; save the file as UTF-8")
	}
	// Nodes keep each name as it is written, and leave aliases unexpanded.
	var keys struct {
		Names     yaml.Node `yaml:"names"`
		Keypoints yaml.Node `yaml:"kpt_shape"`
	}
	if err := yaml.Unmarshal(text, &keys); err != nil {
		return d, explainYAML(in, err)
	}
	fail := func(node *yaml.Node, message string) error {
		return in.ErrorAt(source.Position{Line: node.Line, Column: node.Column}, "%s", message)
	}
	if !keys.Keypoints.IsZero() && keys.Keypoints.Tag != "!!null" {
		var shape [2]uint16
		isPair := len(resolve(&keys.Keypoints).Content) == 2 && keys.Keypoints.Decode(&shape) == nil
		if !isPair || shape[1] < 2 || shape[1] > 3 {
			return d, fail(&keys.Keypoints, "kpt_shape should be the number of keypoints and 2 or 3, such as [17, 3]")
		}
		d.Keypoints = int(shape[0]) * int(shape[1])
	}
	names := resolve(&keys.Names)
	for i := 0; i < len(names.Content); i++ {
		id := i
		if names.Kind == yaml.MappingNode {
			id, err = strconv.Atoi(resolve(names.Content[i]).Value)
			i++
		}
		name := resolve(names.Content[i])
		if err != nil || name.Kind != yaml.ScalarNode {
			return d, fail(names.Content[i], "names should be a list of names, or a map from class numbers to names")
		}
		d.Classes = cmp.Or(d.Classes, new(place.Classes))
		d.Classes.Name(strconv.Itoa(id), name.Value)
	}
	return d, nil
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
