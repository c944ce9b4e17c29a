package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/rectsum/rectsum/internal/teach/harness"
)

const (
	tutorPackage = "github.com/rectsum/rectsum/web/wasm"
	tutorFile    = "rectsum.wasm"
)

//go:embed site java bundle.js package.json package-lock.json
var own embed.FS

// builder gathers the files of the site, by their paths in it. It keeps its first error.
type builder struct {
	ctx     context.Context
	scratch string
	files   map[string][]byte
	err     error
}

// build writes nothing unless it has the whole site.
func build(ctx context.Context, folder string) error {
	if _, err := exec.LookPath("npm"); err != nil {
		return errors.New("npm is not on the PATH, and is needed to fetch the editor, Pyodide and Clang; it comes with Node.js, from https://nodejs.org")
	}
	entries, _ := os.ReadDir(folder) // writing tells what is wrong with it
	if _, err := os.Stat(filepath.Join(folder, tutorFile)); err != nil && len(entries) > 0 {
		return fmt.Errorf("%s holds other files, which the site might replace; name a new or an empty folder", folder)
	}
	scratch, err := os.MkdirTemp("", "rectsum-web-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	b := &builder{ctx: ctx, scratch: scratch, files: map[string][]byte{}}
	log.Print("building the page, and fetching its packages with npm")
	b.install()
	bundled := b.addScripts()
	b.addTutor()
	b.addLanguages()
	b.addLicences(bundled)
	for name, content := range b.files {
		b.write(filepath.Join(folder, name), content)
	}
	return b.err
}

// install copies the sources as they lie in a clone, since the workers import the command's harnesses, and runs npm there.
func (b *builder) install() {
	b.err = errors.Join(os.CopyFS(b.inWeb(), own), os.CopyFS(filepath.Join(b.scratch, "internal", "teach", "harness", "files"), harness.Files))
	b.runInWeb("npm", "ci", "--omit=dev", "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund")
}

// addScripts returns the packages that the scripts contain.
func (b *builder) addScripts() (bundled []string) {
	bundled = strings.Fields(b.runInWeb("node", "bundle.js", "out"))
	for _, pattern := range []string{"site/*.html", "site/*.css", "site/*.svg", "out/*.*", "out/workers/*"} {
		paths, _ := fs.Glob(os.DirFS(b.inWeb()), pattern) // the patterns are sound
		for _, path := range paths {
			_, name, _ := strings.Cut(path, "/")
			b.files[name] = b.read(b.inWeb(path))
		}
	}
	return bundled
}

func (b *builder) inWeb(path ...string) string {
	return filepath.Join(b.scratch, "web", filepath.Join(path...))
}

func (b *builder) runInWeb(name string, args ...string) string {
	command := exec.CommandContext(b.ctx, name, args...)
	command.Dir = b.inWeb()
	return b.run(command)
}

func (b *builder) addTutor() {
	built := filepath.Join(b.scratch, tutorFile)
	b.goTool("build", "-trimpath", "-ldflags=-s -w", "-o", built, tutorPackage)
	b.files[tutorFile] = b.read(built)
	b.files["workers/wasm_exec.js"] = b.read(b.goTool("env", "GOROOT"), "lib", "wasm", "wasm_exec.js")
}

func (b *builder) addLanguages() {
	for _, name := range []string{"pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip"} {
		b.files["pyodide/"+name] = b.read(b.inWeb("node_modules", "pyodide", name))
	}
	for _, name := range []string{"llvm.core.wasm", "llvm.core2.wasm", "llvm.core3.wasm", "llvm.core4.wasm", "llvm-resources.tar"} {
		// Some servers would announce a .gz as an encoding, and the browser would unpack it first.
		b.files["clang/"+name+".packed"] = gzipped(b.read(b.inWeb("node_modules", "@yowasp", "clang", "gen", name)))
	}
}

func gzipped(data []byte) []byte {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, _ = packer.Write(data) // a buffer cannot fail
	_ = packer.Close()
	return packed.Bytes()
}

// goTool runs it for WebAssembly, and returns what it printed.
func (b *builder) goTool(args ...string) string {
	command := exec.CommandContext(b.ctx, "go", args...)
	command.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	return b.run(command)
}

func (b *builder) run(command *exec.Cmd) string {
	if b.err != nil {
		return ""
	}
	command.Stderr = os.Stderr
	printed, err := command.Output()
	if err != nil {
		b.err = fmt.Errorf("%s %s failed: %w", command.Args[0], command.Args[1], err)
	}
	return strings.TrimSpace(string(printed))
}

func (b *builder) read(path ...string) []byte { return b.checked(os.ReadFile(filepath.Join(path...))) }

func (b *builder) write(path string, content []byte) {
	if b.err == nil {
		b.err = errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, content, 0o666))
	}
}

func (b *builder) checked(content []byte, err error) []byte {
	if b.err == nil {
		b.err = err
	}
	return content
}
