package voc

import (
	"encoding/xml"
	"fmt"
	"strings"
	"testing"

	"github.com/rectsum/rectsum/internal/boxes/place"
	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/testkit"
)

// read also holds the scanner to its twin.
func read(text string, options place.Options) string {
	reading := testkit.Reading{Options: options, Grid: geom.Rect{Bottom: 10, Right: 10}, Read: Read}
	both := func() string { return reading.Once(text, 1) + "\x00" + Root([]byte(text)) }
	scanned := both()
	scansPlainFiles = false
	defer func() { scansPlainFiles = true }()
	if decoded := both(); decoded != scanned {
		panic(fmt.Sprintf("%q: the scanner gives %q, and the library %q", text, scanned, decoded))
	}
	result, _, _ := strings.Cut(scanned, "\x00")
	return result
}

var spell = strings.NewReplacer(
	"$SIZE", "<size><width>100</width><height>10</height><depth>3</depth></size>",
	"$BOX", "<bndbox><xmin>11</xmin><ymin>3</ymin><xmax>50</xmax><ymax>6</ymax></bndbox>",
).Replace

func TestFiles(t *testing.T) {
	const box = "{2 1 6 5 1}"
	for _, c := range []struct{ name, body, want string }{
		{"an entity", "$SIZE<object><name>R&amp;D</name>$BOX</object>", "[" + box + "]"},
		{"CDATA and a comment", "<object>$BOX<name><![CDATA[R&D]]></name></object><!-- <object/> -->$SIZE", "[" + box + "]"},
		{"a part", "$SIZE<object><name> R&#38;D\n</name><part><name>head</name>$BOX</part>$BOX</object>", "[" + box + "]"},
		{"two boxes", "$SIZE<owner><name>x</name></owner><object><name>R&amp;D</name>$BOX$BOX</object>", "[" + box + " " + box + "]"},
		{"a filtered object", "$SIZE<object><name>R&amp;D</name>$BOX</object><object><name>cat</name><bndbox/></object>", "[" + box + "]; 2 read: 1 added, 1 filtered"},
		{"no box", "$SIZE\n<object><name>R&amp;D</name></object>", "in:2:1: this object has no <bndbox>"},
		{"no size", "<object><name>R&amp;D</name>$BOX</object>", "<size>, by which this object is placed, has no <width>"},
		{"a size of zero", "<size>\n<width>0</width><height>0</height></size><object><name>R&amp;D</name>$BOX</object>", "in:2:1: the image is 0 by 0"},
		{"a word for a number", "$SIZE<object><name>R&amp;D</name><bndbox>\r <xmin>a</xmin></bndbox></object>", `in:2:2: xmin "a" is not a number`},
		{"two sizes", "$SIZE$SIZE<object><name>R&amp;D</name>$BOX</object>", "twice"},
		{"nested objects", "$SIZE<objects><object>$BOX</object></objects>", "within <objects>"},
		{"a bare ampersand", "$SIZE<object><name>R&D</name></object>", "this is not XML"},
		{"an open tag", "$SIZE<object><name>a</object>", "does not close"},
		{"bytes that are not text", "$SIZE<path>\xff\x08</path><object><name>R&amp;D</name>$BOX</object>", "[" + box + "]"},
		{"half a turn", "$SIZE<object><name>R&amp;D</name>$BOX<rotation>180</rotation></object>", "[" + box + "]"},
		{"CVAT's rotation", "$SIZE<object><name>R&amp;D</name>$BOX<attributes><attribute><name>rotation</name><value>9</value></attribute></attributes></object>", "1 of the boxes are rotated"},
		{"other attributes", "$SIZE<object><name>R&amp;D</name>$BOX<attributes><attribute><name>age</name><value>9<a/></value></attribute></attributes></object>", "[" + box + "]"},
		{"too deep", strings.Repeat("<a>", maxDepth), "limit of 64"},
		{"too long", strings.Repeat(" ", maxBytes), "16 MiB"},
	} {
		t.Run(c.name, func(t *testing.T) {
			text := `<?xml version="1.0" encoding="GB2312"?><annotation verified="yes">` + spell(c.body) + "</annotation>\n"
			got := read(text, place.Options{Labels: []string{"R&D"}})
			if !strings.Contains(got, c.want) || c.want[0] == '[' && got != c.want {
				t.Errorf("%.200s\ngave %s\nwant %s", c.body, got, c.want)
			}
		})
	}
}

func TestEncodings(t *testing.T) {
	for _, c := range []struct{ declared, written, label, want string }{
		{"EUC-KR", "\xc2\xf7", "차", "[{"}, {"euc-kr", "\xc3\xa5", "책", "[{"}, {"GB2312", "\xc3\xa8\xb9\xb7", "猫狗", "[{"},
		{"Shift_JIS", "\x95\x5c", "表", "[{"}, {"ISO-8859-1", "caf\xe9", "café", "[{"},
		{"ISO-8859-1", "café", "cafÃ©", "[{"}, {"UTF-16", "café", "café", "[{"}, {"none", "차", "차", "[{"},
		{"UTF-8", "\ufffd", "\ufffd", "[{"}, {"UTF-8", "\xc2\xf7", "차", "not text in UTF-8"}, {"EUC-KR", "\xff", "차", "not text in UTF-8"},
	} {
		text := spell(`<?xml version="1.0" encoding="` + c.declared + `"?><annotation>$SIZE<object><name>` + c.written + "</name>$BOX</object></annotation>")
		if got := read(text, place.Options{Labels: []string{c.label}}); !strings.Contains(got, c.want) {
			t.Errorf("%q in %s gave %s", c.written, c.declared, got)
		}
		if got := read(text, place.Options{}); got != "[{2 1 6 5 1}]" {
			t.Errorf("%q in %s, where labels are not read, gave %s", c.written, c.declared, got)
		}
	}
}

func TestEachWriterCountsInItsOwnWay(t *testing.T) {
	const classic, edges, plusOne = "[{2 1 6 5 1}]", "[{3 1 6 5 1}]", "[{2 1 5 5 1}]"
	database := func(name string) string { return "<source><database>" + name + "</database></source>" }
	for _, c := range []struct {
		name, header string
		geometry     place.Geometry
		want         string
	}{
		{name: "the challenge", header: database("The VOC2007 Database"), want: classic},
		{name: "Roboflow", header: database("roboflow.com"), want: plusOne},
		{name: "labelImg", header: database("Unknown"), want: edges},
		{name: "makesense", header: database(" Unspecified "), want: edges},
		{name: "Label Studio", header: database("MyDatabase") + "<owner><name>Label Studio</name></owner>", want: edges},
		{name: "another object at 0", header: "<object><bndbox><xmin>0.0</xmin><ymin>1</ymin><xmax>0</xmax><ymax>1</ymax></bndbox></object>", want: edges},
		{"the user's origin", database("Unknown"), place.Geometry{Origin: new(int64(1))}, plusOne},
		{"and far corner", database("Unknown"), place.Geometry{Origin: new(int64(1)), Inclusive: new(true)}, classic},
		{"edges on request", "", place.Geometry{Origin: new(int64(0)), Inclusive: new(false)}, edges},
	} {
		text := spell("<annotation>$SIZE<object>$BOX</object>" + c.header + "</annotation>")
		if got := read(text, place.Options{Geometry: c.geometry}); !strings.HasPrefix(got, c.want) {
			t.Errorf("%s gave %s, want %s", c.name, got, c.want)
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

const plainFile = `<?xml version="1.0" encoding="utf-8"?>
<annotation verified="yes">\r
	<filename>a 1.jpg</filename><Path/><Segmented >0</Segmented>$SIZE
	<object><name>고양이</name><pose></pose>$BOX<attributes><attribute><name>rotation</name><value>0</value>
	</attribute></attributes></object>
</annotation>
`

// Every slip of one byte in a plain file is left to the library, or read as the library would.
func TestTheScannerIsItsTwin(t *testing.T) {
	text := strings.ReplaceAll(spell(plainFile), `\r`, "\r")
	if p := new(parser); !p.scan([]byte(text), true) || !startsPlainly([]byte(text)) || len(p.annotation.objects) != 1 {
		t.Fatalf("it is not scanned: %+v", p)
	}
	options := place.Options{Labels: []string{"고양이", "ninebytes"}}
	for i := range len(text) {
		if i%2 == 1 {
			text = strings.Replace(text, "고양이", "ninebytes", 1) // which needs no decoding
		} else {
			text = strings.Replace(text, "ninebytes", "고양이", 1)
		}
		for _, slip := range []string{"", "<", ">", "/", " ", "\r", "&", "]]>", ":", `"`, "'", "=", "1", "X", "\xff", "\x01", "<a/>", "<!---->"} {
			read(text[:i]+slip+text[i:], options)
			read(text[:i]+slip+text[i+1:], options)
		}
	}
}

func FuzzScanner(f *testing.F) {
	f.Add(spell(plainFile))
	f.Fuzz(func(_ *testing.T, text string) {
		read(text, place.Options{SkipInvalid: true, Labels: []string{"a", "고양이"}})
	})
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
		decoded, _ := decode([]byte(text))
		err := xml.Unmarshal(decoded, &library)
		patches, _, _ := strings.Cut(got, ";")
		n := len(library.Boxes)
		if err != nil || strings.Count(patches, "{") != n && !strings.Contains(got, fmt.Sprintf("; %d read", n)) {
			t.Errorf("got %s; the library finds %d boxes, %v", got, n, err)
		}
	})
}
