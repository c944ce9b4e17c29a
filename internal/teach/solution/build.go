package solution

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The stem of the name under which a solution is copied. No user's text holds it by chance.
const copyStem = "rectsum_solution"

const (
	buildLimit     = 3 * time.Minute
	maxSourceBytes = 64 << 20
)

// OfFile builds the source file at path, whose extension gives its language.
func OfFile(ctx context.Context, path string) (*Solution, error) {
	source, err := readSource(path)
	if err != nil {
		return nil, err
	}
	language, err := languageOf(path)
	if err != nil {
		return nil, err
	}
	s := &Solution{language: language, path: path}
	if err := s.makeScratch(); err != nil {
		return nil, err
	}
	if err := s.build(ctx, source); err != nil {
		_ = s.Close()
		return nil, err
	}
	return s, nil
}

// readSource returns UTF-8. Bytes of another encoding are replaced, which does no harm in comments and prints.
func readSource(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %w", path, errors.Unwrap(err))
	}
	defer file.Close()
	decoded := transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	text, err := io.ReadAll(io.LimitReader(decoded, maxSourceBytes+1))
	switch {
	case err != nil:
		return "", fmt.Errorf("cannot read %s: %w", path, cmp.Or(errors.Unwrap(err), err))
	case len(text) > maxSourceBytes:
		return "", fmt.Errorf("%s is past the limit of %d MiB for a solution", path, maxSourceBytes>>20)
	}
	return string(text), nil
}

func (s *Solution) build(ctx context.Context, source string) error {
	l := s.language
	words, err := s.placeholders()
	if err != nil {
		return err
	}
	if l.adapt != nil {
		adapted, hasSolution := l.adapt(source)
		if !hasSolution {
			return missingError(s.path)
		}
		source = adapted
	}
	harness, _ := harnesses.ReadFile("harness/" + l.harness) // a test reads them all
	err = cmp.Or(
		os.WriteFile(words["COPY"], []byte(source), 0o600),
		os.WriteFile(words["HARNESS"], harness, 0o600),
	)
	if err != nil {
		return err
	}
	s.env = append(s.env, l.env...)
	copyName := filepath.Base(words["COPY"])
	s.names = strings.NewReplacer(
		words["COPY"], s.path, filepath.ToSlash(words["COPY"]), s.path,
		"./"+copyName, s.path, `.\`+copyName, s.path, copyName, s.path,
		s.scratch+string(filepath.Separator), "",
	)
	if l.locate != "" {
		// In the user's own folder, where a version manager finds its settings.
		printed, err := s.runTool(ctx, "", expand(l.locate, words))
		if err != nil {
			return err
		}
		words["TOOL"] = cmp.Or(strings.TrimSpace(printed), words["TOOL"])
	}
	if l.compile != "" {
		if _, err := s.runTool(ctx, s.scratch, expand(l.compile, words)); err != nil {
			return err
		}
	}
	s.command = expand(l.run, words)
	return nil
}

// placeholders returns what the capitalised words in the table's commands stand for.
func (s *Solution) placeholders() (map[string]string, error) {
	l := s.language
	words := map[string]string{
		"COPY":    filepath.Join(s.scratch, copyStem+l.extensions[0]),
		"HARNESS": filepath.Join(s.scratch, l.harness),
		"PROGRAM": filepath.Join(s.scratch, "solution.exe"),
		"SCRATCH": s.scratch,
	}
	original, err := filepath.Abs(s.path)
	if err != nil {
		return nil, err
	}
	words["ORIGINAL"] = original
	words["FOLDER"] = filepath.Dir(original)
	for _, name := range l.tools {
		if found, err := exec.LookPath(name); err == nil {
			words["TOOL"] = found
			return words, nil
		}
	}
	return nil, fmt.Errorf("%s: %s needs %s on the PATH", s.path, l.name, strings.Join(l.tools, " or "))
}

func expand(command string, words map[string]string) (expanded []string) {
	for word := range strings.FieldsSeq(command) {
		expanded = append(expanded, cmp.Or(words[word], word))
	}
	return expanded
}

// runTool returns what a part of the toolchain printed, or a BuildError with its messages.
func (s *Solution) runTool(ctx context.Context, folder string, command []string) (string, error) {
	var stdout, stderr head
	p := process{command: command, folder: folder, env: s.env, stdout: &stdout, stderr: &stderr}
	end, err := p.run(ctx, buildLimit)
	switch {
	case err != nil:
		return "", err
	case end.timedOut:
		return "", fmt.Errorf("%s was not built after %v", s.path, buildLimit)
	case !end.state.Success():
		messages := firstLines(s.names.Replace(stderr.String()+stdout.String()), shownLines)
		return "", &BuildError{fmt.Sprintf("%s cannot be built by %s", s.path, filepath.Base(command[0])), messages}
	}
	return stdout.String(), nil
}
