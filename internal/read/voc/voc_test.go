package voc

import (
	"encoding/xml"
	"fmt"
	"strings"
	"testing"

	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/read/source"
	"github.com/rectsum/rectsum/internal/testkit"
)

func read(text string, options place.Options) string {
	read := func(in *source.Input, to *place.Placer) error {
		file, err := Begin(in.Name, to)
		if err != nil {
			return err
		}
		return Read(in, file)
	}
	return testkit.Reading{Options: options, Grid: geom.Rect{Bottom: 10, Right: 10}, Read: read}.Once(text, 1)
}

var spell = strings.NewReplacer(
	"$SIZE", "<size><width>100</width><height>10</height><depth>3</depth></size>",
	"$BOX", "<bndbox><xmin>11</xmin><ymin>3</ymin><xmax>50</xmax><ymax>6</ymax></bndbox>",
).Replace

func TestFiles(t *testing.T) {
	const box = "{2 1 6 5 1}"
	for body, want := range map[string]string{
		"$SIZE<object><name>R&amp;D</name>$BOX</object>":                                             "[" + box + "]",
		"<object>$BOX<name><![CDATA[R&D]]></name></object><!-- <object/> -->$SIZE":                   "[" + box + "]",
		"$SIZE<object><name> R&#38;D\n</name><part><name>head</name>$BOX</part>$BOX</object>":        "[" + box + "]",
		"$SIZE<owner><name>x</name></owner><object><name>R&amp;D</name>$BOX$BOX</object>":            "[" + box + " " + box + "]",
		"$SIZE<object><name>R&amp;D</name>$BOX</object><object><name>cat</name><bndbox/></object>":   "[" + box + "]; 2 read: 1 added, 1 filtered",
		"$SIZE\n<object><name>R&amp;D</name></object>":                                               "in:2:1: this object has no <bndbox>",
		"<object><name>R&amp;D</name>$BOX</object>":                                                  "<size>, by which this object is placed, has no <width>",
		"<size>\n<width>0</width><height>0</height></size><object><name>R&amp;D</name>$BOX</object>": "in:2:1: the image is 0 by 0",
		"$SIZE<object><name>R&amp;D</name><bndbox>\r <xmin>a</xmin></bndbox></object>":               `in:2:2: xmin "a" is not a number`,
		"$SIZE$SIZE<object><name>R&amp;D</name>$BOX</object>":                                        "twice",
		"$SIZE<objects><object>$BOX</object></objects>":                                              "within <objects>",
		"$SIZE<object><name>R&D</name></object>":                                                     "this is not XML",
		"$SIZE<object><name>a</object>":                                                              "does not close",
		"\n<object><name>\xb0\xed</name></object>":                                                   "in:2:15: this text is not UTF-8",
		strings.Repeat("<a>", maxDepth):                                                              "limit of 64",
		strings.Repeat(" ", MaxBytes):                                                                "16 MiB",
	} {
		text := `<?xml version="1.0" encoding="GB2312"?><annotation verified="yes">` + spell(body) + "</annotation>\n"
		got := read(text, place.Options{Labels: []string{"R&D"}})
		if !strings.Contains(got, want) || want[0] == '[' && got != want {
			t.Errorf("%.200s\ngave %s\nwant %s", body, got, want)
		}
	}
}

func TestACutFileIsAnError(t *testing.T) {
	whole := spell("<annotation>$SIZE<object>$BOX</object></annotation>")
	for n := range len(whole) {
		if got := read(whole[:n], place.Options{SkipInvalid: true}); !strings.HasPrefix(got, "in:1:") {
			t.Errorf("%s gave %s", whole[:n], got)
		}
	}
}

// Whatever is read holds as many boxes as xml.Unmarshal finds.
func FuzzRead(f *testing.F) {
	f.Add(spell("$SIZE<object><name>a</name><part>$BOX</part>$BOX</object><object>$BOX$BOX</object>"))
	f.Fuzz(func(t *testing.T, body string) {
		text := "<annotation>" + strings.ToLower(body) + "</annotation>"
		got := read(text, place.Options{})
		if strings.HasPrefix(got, "in:") || strings.Count(text, "annotation") > 2 || strings.Contains(text, "<?") {
			return
		}
		var library struct {
			Boxes []struct{} `xml:"object>bndbox"`
		}
		err := xml.Unmarshal([]byte(text), &library)
		patches, _, _ := strings.Cut(got, ";")
		n := len(library.Boxes)
		if err != nil || strings.Count(patches, "{") != n && !strings.Contains(got, fmt.Sprintf("; %d read", n)) {
			t.Errorf("got %s; the library finds %d boxes, %v", got, n, err)
		}
	})
}
