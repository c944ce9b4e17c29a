package solution

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/rectsum/rectsum/internal/teach/harness"
	"github.com/rectsum/rectsum/internal/teach/run"
)

const maxSourceBytes = 64 << 20

var ofTools = limits{time: 10 * time.Minute}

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
	s := &Solution{language: language, source: run.Source{Path: path, Text: source, Language: language.name}}
	if err := s.build(ctx); err != nil {
		_ = s.Close()
		return nil, err
	}
	return s, nil
}

// readSource returns UTF-8. Bytes of another encoding are replaced, which does no harm in comments and prints.
func readSource(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", unreadable.With(path, errors.Unwrap(err))
	}
	defer file.Close()
	decoded := transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	text, err := io.ReadAll(io.LimitReader(decoded, maxSourceBytes+1))
	switch {
	case err != nil:
		return "", unreadable.With(path, cmp.Or(errors.Unwrap(err), err))
	case len(text) > maxSourceBytes:
		return "", tooLong.With(path, maxSourceBytes>>20)
	}
	return string(text), nil
}

// build finds its toolchain, unless it has the toolchain of another solution.
func (s *Solution) build(ctx context.Context) error {
	if err := s.makeScratch(); err != nil {
		return err
	}
	if err := s.setPlaceholders(); err != nil {
		return err
	}
	if s.words["TOOL"] == "" {
		if err := s.findTool(ctx); err != nil {
			return err
		}
	}
	if err := s.writeFiles(); err != nil {
		return err
	}
	if err := s.compile(ctx); err != nil {
		return err
	}
	if strings.HasPrefix(s.language.run, "java ") && s.words["java"] == "" {
		if err := s.findJava(ctx); err != nil {
			return err
		}
	}
	s.command = expand(s.language.run, s.words)
	return nil
}

// ifKnown returns a flag of C++ and a space, or "" if the compiler does not know the flag.
func (s *Solution) ifKnown(ctx context.Context, flag string) string {
	if flag == "" {
		return ""
	}
	if _, err := s.runTool(ctx, s.scratch, expand("TOOL "+flag+" -x c++ -E rectsum_checks.h", s.words)); err != nil {
		return ""
	}
	return flag + " "
}

// compile returns the error of the first build, if none succeeds.
func (s *Solution) compile(ctx context.Context) (firstErr error) {
	flags := s.ifKnown(ctx, s.language.wanted) + s.language.flags
	for _, s.compiler = range s.language.builds {
		_, err := s.runTool(ctx, s.scratch, expand(s.compiler+" "+flags, s.words))
		if err == nil {
			return nil
		}
		firstErr = cmp.Or(firstErr, err)
	}
	if failure, ok := errors.AsType[*run.BuildError](firstErr); ok && harness.FailsOnlyInCall(failure.Messages, s.language.callFile) {
		return s.source.UnfitError()
	}
	return firstErr
}

// writeFiles puts the harness and a copy of the solution in the scratch folder.
func (s *Solution) writeFiles() error {
	l, source := s.language, s.source.Text
	if l.adapt != nil {
		adapted, hasSolution := l.adapt(source)
		if !hasSolution {
			return s.source.MissingError()
		}
		source = adapted
	}
	if err := s.writeHarness(append([]string{l.harness}, l.moreFiles...)...); err != nil {
		return err
	}
	return os.WriteFile(s.words["COPY"], []byte(source), 0o600)
}

func (s *Solution) writeHarness(names ...string) error {
	for _, name := range names {
		text, _ := fs.ReadFile(harness.Files, name) // a test reads them all
		path := filepath.Join(s.scratch, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, text, 0o600)); err != nil {
			return err
		}
	}
	return nil
}

// findTool passes over one that is too old or does not run, such as the link to the shop that Windows calls python3.
func (s *Solution) findTool(ctx context.Context) (firstErr error) {
	l, words := s.language, s.words
	for _, name := range l.tools {
		found, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		words["TOOL"] = found
		if l.locate != "" {
			words["TOOL"], err = s.locateTool(ctx)
		}
		if err == nil {
			return nil
		}
		firstErr = cmp.Or(firstErr, err)
	}
	return cmp.Or(ctx.Err(), firstErr, error(noToolchain.With(s.source.Path, l.name, l.tools[0])))
}

// locateTool runs in the user's own folder, where a version manager finds its settings.
func (s *Solution) locateTool(ctx context.Context) (string, error) {
	l, words := s.language, s.words
	printed, err := s.runTool(ctx, "", expand(l.locate, words))
	if err != nil || printed == "" {
		broken := brokenToolchain.With(s.source.Path, filepath.Base(words["TOOL"]))
		if failure, ok := errors.AsType[*run.BuildError](err); ok {
			broken.Messages = failure.Messages
		}
		return "", broken
	}
	version, path, _ := strings.Cut(printed, "\n")
	var numbers [2]int
	_, err = fmt.Sscanf(version, "%d.%d", &numbers[0], &numbers[1])
	if err == nil && slices.Compare(numbers[:], l.oldest[:]) < 0 {
		return "", oldToolchain.With(s.source.Path, l.name, strings.TrimSpace(version), l.oldest[0], l.oldest[1])
	}
	return cmp.Or(strings.TrimSpace(path), words["TOOL"]), nil
}

// setPlaceholders settles what the capitalised words in the table's commands stand for, but for TOOL.
func (s *Solution) setPlaceholders() error {
	l := s.language
	original, err := filepath.Abs(s.source.Path)
	if err != nil {
		return err
	}
	copyName := run.CopyStem + l.extensions[0]
	copyPath := filepath.Join(s.scratch, copyName)
	s.words = map[string]string{
		"TOOL":      s.words["TOOL"],
		"java":      s.words["java"],
		"COPY":      copyPath,
		"HARNESS":   filepath.Join(s.scratch, l.harness),
		"PROGRAM":   filepath.Join(s.scratch, "solution.exe"),
		"SANITIZED": filepath.Join(s.scratch, "sanitized.exe"),
		"SCRATCH":   s.scratch,
		"ORIGINAL":  original,
		"FOLDER":    filepath.Dir(original),
	}
	s.env = append(s.env, l.env...)
	s.source.Names = strings.NewReplacer(
		copyPath, s.source.Path, filepath.ToSlash(copyPath), s.source.Path,
		"./"+copyName, s.source.Path, `.\`+copyName, s.source.Path, copyName, s.source.Path,
		s.scratch+string(filepath.Separator), "",
	)
	return nil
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
	end, err := p.run(ctx, ofTools)
	switch {
	case err != nil:
		return "", err
	case end.breach == pastTime:
		return "", slowBuild.With(s.source.Path, ofTools.time)
	case !end.succeeded():
		messages := run.FirstLines(s.source.Names.Replace(stderr.String() + stdout.String()))
		return "", s.source.WithMessages(unbuilt.With(s.source.Path, filepath.Base(command[0])), messages)
	}
	return stdout.String(), nil
}
