package main

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

var update = flag.Bool("update", false, "rewrite the golden files in the scripts")

// TestMain puts this program on the PATH as rectsum.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"rectsum": mainOrTrial}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/script",
		UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Setenv(triesHints, "yes")
			return os.CopyFS(env.WorkDir, os.DirFS("../../examples"))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"fails": fails, "recode": recode, "pngsize": pngSize, "photo": drawPhoto, "colours": colours},
	})
}

// fails STATUS TEXT ARG... runs rectsum, which must end with that status, print no
// result, and say TEXT in its last message.
func fails(ts *testscript.TestScript, _ bool, args []string) {
	exit, ok := errors.AsType[*exec.ExitError](ts.Exec("rectsum", args[2:]...))
	last := lastMessage(ts.ReadFile("stderr"))
	if !ok || strconv.Itoa(exit.ExitCode()) != args[0] || ts.ReadFile("stdout") != "" || !strings.HasPrefix(last, "rectsum: ") || !strings.Contains(last, args[1]) {
		ts.Fatalf("ended with %v", exit)
	}
}

// recode HOW FROM TO saves a file, or for zip a folder, another way.
func recode(ts *testscript.TestScript, _ bool, args []string) {
	if args[0] == "zip" {
		var packed bytes.Buffer
		w := zip.NewWriter(&packed)
		ts.Check(errors.Join(w.AddFS(os.DirFS(ts.MkAbs(args[1]))), w.Close(), os.WriteFile(ts.MkAbs(args[2]), packed.Bytes(), 0o666)))
		return
	}
	data := []byte(ts.ReadFile(args[1]))
	var err error
	switch args[0] {
	case "latin-1":
		data, err = charmap.ISO8859_1.NewEncoder().Bytes(data)
	case "gzip":
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		_, _ = w.Write(data)
		err, data = w.Close(), packed.Bytes()
	case "cut":
		data = data[:len(data)-3]
	case "utf-8-bom":
		data, err = unicode.UTF8BOM.NewEncoder().Bytes(data)
	case "utf-16le", "utf-16be":
		data, err = unicode.UTF16(args[0] == "utf-16le", unicode.UseBOM).NewEncoder().Bytes(data)
	case "utf-16-bare":
		data, err = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().Bytes(data)
	}
	ts.Check(errors.Join(err, os.WriteFile(ts.MkAbs(args[2]), data, 0o666)))
}

// pngsize FILE prints the size of a picture.
func pngSize(ts *testscript.TestScript, _ bool, args []string) {
	img, err := png.Decode(strings.NewReader(ts.ReadFile(args[0])))
	ts.Check(err)
	fmt.Fprintln(ts.Stdout(), img.Bounds().Dx(), img.Bounds().Dy())
}

var patchColours = map[string]color.RGBA{"rose": {200, 60, 140, 255}, "sand": {210, 180, 90, 255}, "teal": {10, 130, 120, 255}}

// photo FILE WIDTH HEIGHT [COLOUR LEFT TOP RIGHT BOTTOM]... writes a grey PNG with patches.
func drawPhoto(ts *testscript.TestScript, _ bool, args []string) {
	number := func(i int) int {
		n, err := strconv.Atoi(args[i])
		ts.Check(err)
		return n
	}
	photo := image.NewRGBA(image.Rect(0, 0, number(1), number(2)))
	draw.Draw(photo, photo.Rect, image.NewUniform(color.Gray{128}), image.Point{}, draw.Src)
	for i := 3; i < len(args); i += 5 {
		patch := image.Rect(number(i+1), number(i+2), number(i+3), number(i+4))
		draw.Draw(photo, patch, image.NewUniform(patchColours[args[i]]), image.Point{}, draw.Src)
	}
	var file bytes.Buffer
	path := ts.MkAbs(args[0])
	ts.Check(errors.Join(png.Encode(&file, photo), os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, file.Bytes(), 0o666)))
}

// colours FILE prints those of the patches that a picture shows.
func colours(ts *testscript.TestScript, _ bool, args []string) {
	picture, err := png.Decode(strings.NewReader(ts.ReadFile(args[0])))
	ts.Check(err)
	isShown := map[color.Color]bool{}
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			isShown[color.RGBAModel.Convert(picture.At(x, y))] = true
		}
	}
	isHidden := func(name string) bool { return !isShown[patchColours[name]] }
	fmt.Fprintln(ts.Stdout(), strings.Join(slices.DeleteFunc(slices.Sorted(maps.Keys(patchColours)), isHidden), " "))
}
