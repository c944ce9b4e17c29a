package solution

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/rectsum/rectsum/internal/teach/run"
)

// findJava takes the first java that can start the harness. The one on the PATH is often
// missing, or older than the compiler, which every run would otherwise show as the learner's crash.
func (s *Solution) findJava(ctx context.Context) error {
	compiler, _ := filepath.EvalSymlinks(s.words["TOOL"]) // it has just run
	var messages []string
	for _, name := range []string{
		"java",
		filepath.Join(filepath.Dir(compiler), "java"),
		filepath.Join(cmp.Or(os.Getenv("JAVA_HOME"), s.scratch), "bin", "java"),
	} {
		java, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		var stdout, stderr head
		trial := append([]string{java}, expand(s.language.run, s.words)[1:]...) // with no result file it only says that it is ready
		p := process{command: trial, folder: s.scratch, env: s.env, stdout: &stdout, stderr: &stderr}
		if _, err := p.run(ctx, ofTools); err == nil && strings.Contains(stdout.String(), "ready") {
			s.words["java"] = java
			return nil
		}
		if messages == nil {
			messages = append([]string{java + ":"}, run.FirstLines(stderr.String())...)
		}
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case messages == nil:
		return noToolchain.With(s.source.Path, s.language.name, "java")
	}
	unfit := unfitJava.With(s.source.Path, s.language.tools[0])
	unfit.Messages = messages
	return unfit
}
