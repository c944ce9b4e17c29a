package main

import (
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

//go:embed site package.json package-lock.json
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
		return errors.New("npm is not on the PATH, and is needed to fetch Pyodide; it comes with Node.js, from https://nodejs.org")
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
	log.Print("building the page, and fetching Pyodide with npm")
	b.addOwnFiles()
	b.addTutor()
	b.addPyodide()
	b.addLicences()
	for name, content := range b.files {
		b.write(filepath.Join(folder, name), content)
	}
	return b.err
}

func (b *builder) addOwnFiles() {
	b.err = fs.WalkDir(own, "site", func(path string, entry fs.DirEntry, err error) error {
		isForTypes := strings.HasSuffix(path, ".d.ts") || strings.HasSuffix(path, "tsconfig.json")
		if err == nil && !entry.IsDir() && !isForTypes {
			b.files[strings.TrimPrefix(path, "site/")], err = own.ReadFile(path)
		}
		return err
	})
	for _, name := range []string{"rectsum_harness.py", "rectsum_harness.cjs"} {
		b.files["workers/"+name] = b.checked(fs.ReadFile(harness.Files, name))
	}
}

func (b *builder) addTutor() {
	built := filepath.Join(b.scratch, tutorFile)
	b.goTool("build", "-trimpath", "-ldflags=-s -w", "-o", built, tutorPackage)
	b.files[tutorFile] = b.read(built)
	b.files["workers/wasm_exec.js"] = b.read(b.goTool("env", "GOROOT"), "lib", "wasm", "wasm_exec.js")
}

func (b *builder) addPyodide() {
	for _, name := range []string{"package.json", "package-lock.json"} {
		b.write(filepath.Join(b.scratch, name), b.checked(own.ReadFile(name)))
	}
	install := exec.CommandContext(b.ctx, "npm", "ci", "--omit=dev", "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund")
	install.Dir = b.scratch
	b.run(install)
	for _, name := range []string{"pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip"} {
		b.files["pyodide/"+name] = b.read(b.scratch, "node_modules", "pyodide", name)
	}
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
