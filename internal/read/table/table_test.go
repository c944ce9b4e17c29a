package table

import (
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rectsum/rectsum/internal/decimal"
	"github.com/rectsum/rectsum/internal/engine/board"
	"github.com/rectsum/rectsum/internal/geom"
	"github.com/rectsum/rectsum/internal/intake"
	"github.com/rectsum/rectsum/internal/testkit"
)

// read returns the patches and then the notes, or the error. It reads with every
// kernel and chunk size, which must all agree.
func read(t *testing.T, text, fieldsFlag string, options intake.Options, upTo int) (result string) {
	t.Helper()
	var fields Fields
	if fieldsFlag != "" {
		var err error
		if fields, err = ParseFields(fieldsFlag); err != nil {
			return err.Error()
		}
	}
	for kernel := range testkit.Kernels() {
		for size := range testkit.ChunkSizes(upTo) {
			var patches testkit.Patches
			var notes string
			options.Threads, options.Note = 1+size%3, func(format string, args ...any) { notes += "; " + fmt.Sprintf(format, args...) }
			to := intake.New(options, geom.Rect{}, &patches)
			err := Read(testkit.Input(text), fields, to)
			if err == nil {
				err = to.Finish()
			}
			got := fmt.Sprint(patches) + notes
			if err != nil {
				got = err.Error()
			}
			if result != "" && got != result {
				t.Fatalf("%q\nwith the %s kernel and chunks of %d: %s\notherwise: %s", text, kernel, size, got, result)
			}
			result = got
		}
	}
	return result
}

func TestSameRectanglesHoweverWritten(t *testing.T) {
	const want = "[{2 1 4 3 -5} {0 0 1 10 7}]"
	for _, c := range []struct{ text, fields, note string }{
		{text: "1,2,1,3,2,5\n2,0,0,0,9,7\n"},
		{text: "1,2,1,3,2,5,\r2,0,0,0,9,7,\r"},
		{text: "  1  2 1\t3 2 5 \r\n\r\n# a comment, \"with a quote\n2 0 0 0 9 7"},
		{text: "1, 2, 1, 3, 2, +5.0\n,,,,,\n2, 0, 0, 0, 9, 7e0\n"},
		{text: "Degree\tTYPE\tr_1\tC 1\tr2\tc2\n5\t1\t2\t1\t3\t2\n7\t2\t0\t0\t0\t9\n"},
		{text: "r1;c1;r2;c2;value\n2;1;3;2;−5,0\n0;0;0;9;\"7\"\n"},
		{text: "# x1 y1 x2 y2 weight\n1,2,3,4,-5\n0,0,10,1,7\n"},
		{text: "#x,y,w,h,value\n1,2,2,2,-5\n0,0,10,1,7\n"},
		{text: "#\tx\ty\tw\th\tvalue\n1\t1\t2\t2\t2\t-5\n2\t0\t0\t10\t1\t7\n"},
		{text: ",left,top,width,height,value\n0,1,2,2,2,-5\n1,0,0,10,1,7\n"},
		{text: "left top right bottom value\n1,2 2 3 4 -5\n0 0 9,6 1 7\n"},
		{text: "x_center,y_center,w,h,value,\n2,3,2,2,-5\n5,0.5,10,1,7\n"},
		{text: "note,x,y,w,h,value\n\"a,\"\"b\"\"\n0,0,9,9,9,9\n\",1,2,2,2,-5\n5\" nail,0,0,10,1,7\n"},
		{text: "cx,cy,w,h,x1,y1,x2,y2,value\n9,9,9,9,1,2,3,4,-5\n9,9,9,9,0,0,10,1,7\n"},
		{text: "x;y;w;h;value\n1.000;2.000;2.000;2.000;-5\n0.000;0.000;10.000;1.000;7\n"},
		{text: "West,South,x2,y2,x1,n\n1,2,3,4,99,-5\n0,0,10,1,99,7\n", fields: "x1=west,y1=South,value=n"},
		{text: "a,b,c,d,x1,y1,x2,y2,value\n1,2,2,2,0,0,0,0,-5\n0,0,10,1,0,0,0,0,7\n", fields: "x=a,y=b,w=c,h=d"},
		{text: "a b 1 2 2 2 -5 z\na b 0 0 10 1 7 z\n", fields: "_,_,x,y,w,h,value"},
		{text: "p,q,r,s,t\n1,2,2,2,-5\n0,0,10,1,7\n", fields: "x,y,w,h,value"},
		{text: "2 10\n1 2 1 3 2 5\n2 0 0 0 9 7\n", note: `in:1: passed over "2 10"`},
		{text: "Round 3,,,,,\n\n1,2,1,3,2,5\n2,0,0,0,9,7\n", note: "passed over"},
		{text: "sep=;\nx;y;w;h;value\n1;2;2;2;-5\n0;0;10;1;7\n", note: "passed over"},
		{text: "width,height,xmin,ymin,xmax,ymax,value\n9,9,1,2,3,4,-5\n9,9,0,0,10,1,7\n", note: "iw=width,ih=height"},
	} {
		got := read(t, c.text, c.fields, intake.Options{}, 40)
		if !strings.HasPrefix(got, want) || !strings.Contains(got, c.note) || c.note == "" && got != want {
			t.Errorf("%q\ngave %s", c.text, got)
		}
	}
}

func TestFaults(t *testing.T) {
	for _, c := range []struct{ text, fields, want string }{
		{"x,y,w,h\n0,0,1,1\n0,0,1\n", "", "in:3:1: this row has 3 fields"},
		{"x,y,w,h\r0,0,1,1\r0,0,q,1\r", "", `in:3:5: w "q" is not a number (--skip-invalid`},
		{"n,x,y,w,h\n\"가\n나\",0,0,1,1\n다,0,0,1,\n", "", `in:4:9: h "" is empty`},
		{"x,y,w,h\n0,0,\"1,000\",1\n", "", "group thousands"},
		{"x;y;w;h\n0;0;1.000;1\n0;0;20;1\n", "", "group thousands"},
		{"x;y;w;h\n0,5;0;1.000;1\n", "", "group thousands"},
		{"x,y,w,h,n\n0,0,1,1,\"a\n0,0,1,1,b\n", "", "in:2:9: the quote"},
		{"x,y,w,h,n\n0,0,1,1,\"a\n0,0,1,1,\"b\n", "", "text follows the quote"},
		{"x,y,w,h,value\n0,0,1,1,0.5\n", "", "--decimals"},
		{"x1,y1,x2,y2\n5,0,4,1\n", "", "x2 is 4, less than x1, which is 5"},
		{"x,y,w,h\n0,0,1,-2.5\n", "", "the height is -2.5"},
		{"x,y,w,h\n0,0,2e10,1\n", "", "limit on coordinates"},
		{"x,y,w,h\n0,0,2e9,1\n", "", "2000000000"},
		{"x,y,w,h\n0.1,0.2,0.5,0.5\n", "", "--extent"},
		{"x,y,w,h,iw,ih\n0,0,5,5,0,9\n", "", "the image is 0 by 9"},
		{"r1,c1,r2,c2\n-1,0,0,0\n", "", "r1 is -1"},
		{"r1,c1,r2,c2\n0,0,0.5,0\n", "", "not a whole number"},
		{"3,0,0,0,0,1\n", "", "type is 3"},
		{"1,0,0,0,0,-1\n", "", "degree is -1"},
		{"1,0,x,0,0,1\n1,0,0,0,0,1\n", "", "in:1:5"},
		{"1 0 0 0 0 1\n1,0,0,0,0,1\n1,0,0,0,0,1\n", "", "--fields"},
		{"3 2\n4 4\n1 0 0 0 0 1\n", "", "in:2"},
		{"x,y,w,h,extra\n0,0,1,1\n", "", "in:2:1: this row has 4 fields"},
		{"# x y w h\n7 0 0 1 1\n", "", "in:2:1: this row has 5 fields"},
		{"1,1,3,3\n", "", "--fields"},
		{"a,b,c,d,e,f\n1,0,0,0,0,1\n", "", "--fields"},
		{"a,b,c,1\n0,0,1,1\n", "x,y,w,h", `x "a" is not a number`},
		{"x1,xmin,y1,x2,y2\n", "", "both have the role x1"},
		{"x,y,w,h,degree\n", "", "no type"},
		{"type,x,y,w,h,degree,value\n", "", "both degree and value"},
		{"x,y,w,h,iw\n", "", "both iw and ih"},
		{"x,y,w,h\n0,0,1,1\n", "x1,y1,x2,y2", "the header calls it \"w\""},
		{"a,b,c,d,y\n0,0,1,1,1\n", "x,y,w,h", "the header calls it \"y\""},
		{"a,b\n", "x1=West", "neither a table"},
		{"x,y,w,h\n", "value=mass", `"mass"`},
		{"0,0,1,1\n", "x=a", "no header"},
		{"0,0,1,1\n", "_,x,y,w,h", "gives 5 columns"},
		{"", "x,y,w,q", "no role"},
		{"", "x,y,w,x", "two columns"},
		{"", "x,y,w", "no rectangle"},
		{"", "x,y=a", "every field"},
	} {
		if got := read(t, c.text, c.fields, intake.Options{}, 30); !strings.Contains(got, c.want) {
			t.Errorf("%q with fields %q\ngave %s\nwant %s", c.text, c.fields, got, c.want)
		}
	}
}

func TestEveryRowIsAccountedFor(t *testing.T) {
	text := "label,x,y,w,h\ncafe\u0301,0,0,2,2\n café ,0,0,0,2\ndog,0,0,2,2\ncafé,0,0,-1,2\ncafé,0\n"
	got := read(t, text, "", intake.Options{Labels: []string{"café"}, SkipInvalid: true}, 30)
	if want := "[{0 0 2 2 1}]; 5 read: 1 added, 1 empty, 2 invalid, 1 filtered"; got != want {
		t.Errorf("got %s", got)
	}
}

// Rows long enough for the vector paths, with breaks inside quotes that look like rows.
func TestManyRowsAgreeWithEncodingCSV(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var text strings.Builder
	var want testkit.Patches
	w := csv.NewWriter(&text)
	_ = w.Write([]string{"note", "r1", "c1", "r2", "c2", "value"})
	for range 3000 {
		r := geom.Rect{Top: random.IntN(100), Left: random.IntN(9), Bottom: 101 + random.IntN(1e6), Right: 10 + random.IntN(1e9)}
		want = append(want, r.With(random.Int64N(2000)-1000))
		note := []string{"", strings.Repeat("x", random.IntN(150)), "a\nx,1,1,1,1,1\nb", `"`}[random.IntN(40)%13%4]
		_ = w.Write(append([]string{note}, strings.Fields(fmt.Sprint(r.Top, r.Left, r.Bottom-1, r.Right-1, want[len(want)-1].Value))...))
	}
	w.Flush()
	if got := read(t, text.String(), "", intake.Options{}, 6); got != fmt.Sprint(want) {
		t.Errorf("got %.200s", got)
	}
}

func TestReadBoard(t *testing.T) {
	for text, want := range map[string]string{
		"1 2\n3 4": "[[1 2] [3 4]]", "1\n2\n": "[[1] [2]]", "# saved\n1;2,0;\n\n3;4;\n;;\n": "[[1 2] [3 4]]", "0,1\n5,6\n": "pandas",
		"a,b\n1,2\n": "in:1:1", "1,2\n3,\n": "in:2:3", "1,,2\n": "is empty", "1,2,\n3,4,5\n": "has 3 cells", "1,2\n3\n": "has 1 cells",
		"1,2\n,\n3,4\n": "in:3:1: a row of empty cells", "1,2.5\n": "--decimals", "# nothing\n": "empty",
	} {
		for size := range testkit.ChunkSizes(12) {
			var notes string
			store, err := ReadBoard(testkit.Input(text), decimal.Scale{}, 2, func(format string, _ ...any) { notes += format })
			got := fmt.Sprint(err)
			if err == nil {
				cells, _ := board.Load(store)
				got = fmt.Sprint(cells, notes)
			}
			if !strings.Contains(got, want) {
				t.Errorf("%q in chunks of %d gave %s, want %s", text, size, got, want)
			}
		}
	}
}

func FuzzSplit(f *testing.F) {
	f.Add("a,\"b,\"\"c\"\"\n\",,1.5\r\nnext", byte(0))
	f.Add("1 22 333\t4\n", byte(3))
	f.Fuzz(func(t *testing.T, text string, choice byte) {
		separator := ",;\t "[choice%4]
		padded := []byte(text + "\n" + strings.Repeat("x", 80))
		var plain record
		err := plain.splitAny(padded, separator, true)
		for kernel := range testkit.Kernels() {
			fast := record{fields: slices.Grow(plain.fields[:0:0], len(padded))}
			if fast.splitBare(padded, separator) && (err != nil || fast.size != plain.size || !slices.Equal((&line{record: fast}).names(), (&line{record: plain}).names())) {
				t.Fatalf("the %s kernel gave %v, not %v (%v)", kernel, fast.fields, plain.fields, err)
			}
		}
		library := csv.NewReader(strings.NewReader(string(padded)))
		library.Comma = rune(separator)
		want, libraryErr := library.Read()
		if libraryErr != nil || separator == spaces || plain.comment || isLineEnd(padded[0]) || strings.Contains(text, "\r") {
			return // where the two are meant to differ
		}
		for i := range want {
			want[i] = strings.TrimSpace(want[i])
		}
		if got := (&line{record: plain}).names(); err != nil || !slices.Equal(got, want) {
			t.Errorf("got %q, %v; encoding/csv gives %q", got, err, want)
		}
	})
}

func FuzzRead(f *testing.F) {
	f.Add("Title\n# x y\nx;y;w;h;value\n1,5;2;3;4;\"5\"\r\n", "", false)
	f.Add("2\n1 0 0 1 1 5\n", "_,x1,y1,x2,y2", true)
	f.Add("a,b,c,d\n1,2,3,4\n", "cx=a,cy=b,w=c,h=d", true)
	f.Fuzz(func(t *testing.T, text, fields string, skip bool) {
		read(t, text, fields, intake.Options{SkipInvalid: skip}, 7)
		Resembles(testkit.Input(text), Fields{})
		if store, err := ReadBoard(testkit.Input(text), decimal.Scale{}, 1, func(string, ...any) {}); (store == nil) == (err == nil) {
			t.Errorf("ReadBoard gave %v and %v", store, err)
		}
	})
}
