package table

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/place"
	"github.com/rectsum/rectsum/internal/grid/board"
	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/read/roles"
	"github.com/rectsum/rectsum/internal/testkit"
)

func read(t *testing.T, text, fieldsFlag string, options place.Options, upTo int) string {
	t.Helper()
	return readAs(t, Read, text, fieldsFlag, options, upTo)
}

func readAs(t *testing.T, reader func(*source.Input, roles.Fields, boxes.Sink) error, text, fieldsFlag string, options place.Options, upTo int) string {
	t.Helper()
	fields, err := roles.ParseFields(fieldsFlag)
	if fieldsFlag == "" {
		fields = roles.Fields{}
	} else if err != nil {
		return err.Error()
	}
	read := func(in *source.Input, to boxes.Sink) error { return reader(in, fields, to) }
	return testkit.Reading{Options: options, Read: read}.EveryWay(t, text, upTo)
}

func TestSameRectanglesHoweverWritten(t *testing.T) {
	const want = "[{2 1 4 3 -5} {0 0 1 10 7}]"
	for name, c := range map[string]struct{ text, fields, note string }{
		"skills":                         {text: "1,2,1,3,2,5\n2,0,0,0,9,7\n"},
		"CR and trailing commas":         {text: "1,2,1,3,2,5,\r2,0,0,0,9,7,\r"},
		"spaces and a comment":           {text: "  1  2 1\t3 2 5 \r\n\r\n# a comment, \"with a quote\n2 0 0 0 9 7"},
		"spelt numbers and an empty row": {text: "1, 2, 1, 3, 2, +5.0\n,,,,,\n2, 0, 0, 0, 9, 7e0\n"},
		"a loose header":                 {text: "Degree\tTYPE\tr_1\tC 1\tr2\tc2\n5\t1\t2\t1\t3\t2\n7\t2\t0\t0\t0\t9\n"},
		"semicolons and a minus sign":    {text: "r1;c1;r2;c2;value\n2;1;3;2;−5,0\n0;0;0;9;\"7\"\n"},
		"a header in a comment":          {text: "# x1 y1 x2 y2 weight\n1,2,3,4,-5\n0,0,10,1,7\n"},
		"a header after a hash":          {text: "#x,y,w,h,value\n1,2,2,2,-5\n0,0,10,1,7\n"},
		"a column called hash":           {text: "#\tx\ty\tw\th\tvalue\n1\t1\t2\t2\t2\t-5\n2\t0\t0\t10\t1\t7\n"},
		"pandas' index":                  {text: ",left,top,width,height,value\n0,1,2,2,2,-5\n1,0,0,10,1,7\n"},
		"decimal commas":                 {text: "left top right bottom value\n1,2 2 3 4 -5\n0 0 9,6 1 7\n"},
		"a header's trailing comma":      {text: "x_center,y_center,w,h,value,\n2,3,2,2,-5\n5,0.5,10,1,7\n"},
		"quotes":                         {text: "note,x,y,w,h,value\n\"a,\"\"b\"\"\n0,0,9,9,9,9\n\",1,2,2,2,-5\n5\" nail,0,0,10,1,7\n"},
		"corners before centres":         {text: "cx,cy,w,h,x1,y1,x2,y2,value\n9,9,9,9,1,2,3,4,-5\n9,9,9,9,0,0,10,1,7\n"},
		"sure points":                    {text: "x;y;w;h;value\n1.000;2.000;2.000;2.000;-5\n0.000;0.000;10.000;1.000;7\n"},
		"a packed centre":                {text: "cxcywh,value\n\"[2, 3, 2, 2]\",-5\n\"[5, 0.5, 10, 1]\",7\n"},
		"both spellings of centre":       {text: "center_X,centre_y,width,height,value\n2,3,2,2,-5\n5,0.5,10,1,7\n"},
		"bbox_ names":                    {text: "bbox_x,bbox_y,bbox_width,bbox_height,value\n1,2,2,2,-5\n0,0,10,1,7\n"},
		"names of one family":            {text: "bbox_x,bbox_y,w,h,bbox_width,bbox_height,value\n1,2,9,9,2,2,-5\n0,0,9,9,10,1,7\n"},
		"the preferred name":             {text: "xmin,x1,y1,x2,y2,weight,value\n9,1,2,3,4,9,-5\n9,0,0,10,1,9,7\n"},
		"packed in brackets":             {text: "id,xywh,value\na,\"[1.0, 2.0, 2, 2]\",-5\nb,[0. 0. 10.  1.],7\n", fields: "xywh=xywh"},
		"packed in a tuple":              {text: "a\t(1, 2, 3, 4)\t-5\nb\t0,0,10,1\t7\n", fields: "_,xyxy,value"},
		"packed and named":               {text: "width,height,box,value\n2,2,\"[1,2,2,2]\",-5\n10,1,\"[0,0,10,1]\",7\n", fields: "xywh=box"},
		"pandas' numbered header":        {text: ",0,1,2,3,4\n0,1,2,2,2,-5\n1,0,0,10,1,7\n", fields: "_,x,y,w,h,value"},
		"spaces between tabs":            {text: "a b\t1\t2\t2\t2\t-5\nc d e\t0\t0\t10\t1\t7\n", fields: "_,x,y,w,h,value"},
		"images with no box":             {text: "n,,,,,\na,1,2,2,2,-5\nb,,,,,\nc,0,0,10,1,7\n", fields: "_,x,y,w,h,value", note: "4 read: 2 added, 2 empty"},
		"a row in a comment":             {text: "x,y,w,h,value\n1,2,2,2,-5\n# 5,5,1,1,1\n0,0,10,1,7\n", note: "in:3: passed over a comment that reads as a row"},
		"a total that is no sum":         {text: "n,x,y,w,h,value\na,1,2,2,2,-5\n\"Total:\",0,0,10,1,7\n,,,,,\n\n"},
		"a row of sums":                  {text: "x,y,w,h,value,n\n1,2,2,2,-5,a\n0,0,10,1,7,total\n1,2,12,3,2,합계\n,,,,,\n# end\n", note: "in:4: passed over the last row"},
		"no total":                       {text: "n,x,y,w,h,value\ntotal,1,2,2,2,-5\nsummit,0,0,10,1,7\n"},
		"a row in a comment above":       {text: "n x y w h value\n# 5 5 1 1 1\na 1 2 2 2 -5\nb 0 0 10 1 7\n", note: "in:2: passed over a comment that reads"},
		"a size line":                    {text: "9 9 2\n1,2,2,2,-5\n0,0,10,1,7\n", fields: "x,y,w,h,value", note: "used a grid of 4 x 10 {size}"},
		"fields by name":                 {text: "West,South,x2,y2,x1,n\n1,2,3,4,99,-5\n0,0,10,1,99,7\n", fields: "x1=west,y1=South,value=n"},
		"fields over usual names":        {text: "a,b,c,d,x1,y1,x2,y2,value\n1,2,2,2,0,0,0,0,-5\n0,0,10,1,0,0,0,0,7\n", fields: "x=a,y=b,w=c,h=d"},
		"columns left out":               {text: "a b 1 2 2 2 -5 z\na b 0 0 10 1 7 z\n", fields: "_,_,x,y,w,h,value"},
		"fields over any header":         {text: "p,q,r,s,t\n1,2,2,2,-5\n0,0,10,1,7\n", fields: "x,y,w,h,value"},
		"a line of counts":               {text: "2 10\n1 2 1 3 2 5\n2 0 0 0 9 7\n", note: `in:1: passed over "2 10"`},
		"a title":                        {text: "Round 3,,,,,\n\n1,2,1,3,2,5\n2,0,0,0,9,7\n", note: "passed over"},
		"Excel's sep line":               {text: "sep=;\nx;y;w;h;value\n1;2;2;2;-5\n0;0;10;1;7\n", note: "passed over"},
		"the box's own size":             {text: "width,height,xmin,ymin,xmax,ymax,value\n3,3,1,2,3,4,-5\n11,2,0,0,10,1,7\n"},
	} {
		t.Run(name, func(t *testing.T) {
			got := read(t, c.text, c.fields, place.Options{}, 40)
			if !strings.HasPrefix(got, want) || !strings.Contains(got, c.note) || c.note == "" && got != want {
				t.Errorf("%q\ngave %s", c.text, got)
			}
		})
	}
}

func TestFaults(t *testing.T) {
	for _, c := range []struct{ text, fields, want string }{
		{"x,y,w,h\n0,0,1,1\n0,0,1\n", "", "in:3:1: this row has 3 fields"},
		{"x,y,w,h\r0,0,1,1\r0,0,q,1\r", "", `in:3:5: w "q" is not a number`},
		{"n,x,y,w,h\n\"가\n나\",0,0,1,1\n다,0,0,1,\n", "", `in:4:9: h "" is empty`},
		{"x,y,w,h\n0,0,\"1,000\",1\n", "", "group thousands"},
		{"x;y;w;h\n0;0;1.000;1\n0;0;20;1\n", "", "group thousands"},
		{"x;y;w;h\n0,5;0;1.000;1\n", "", "group thousands"},
		{"x,y,w,h,n\n0,0,1,1,\"a\n0,0,1,1,b\n", "", "in:2:9: the quote"},
		{"x,y,w,h,n\n0,0,1,1,\"a\n0,0,1,1,\"b\n", "", "text follows the quote"},
		{"x,y,w,h,value\n0,0,1,1,0.5\n", "", "{decimals}"},
		{"x1,y1,x2,y2\n5,0,4,1\n", "", "x2 is 4, less than x1, which is 5"},
		{"x,y,w,h\n0,0,1,-2.5\n", "", "the height is -2.5"},
		{"x,y,w,h\n0,0,2e10,1\n", "", "limit on coordinates"},
		{"x,y,w,h\n0,0,2e9,1\n", "", "2000000000"},
		{"x,y,w,h\n0.1,0.2,0.5,0.5\n", "", "{extent 0,0,1,1}"},
		{"x,y,w,h,iw,ih\n0,0,5,5,0,9\n", "", "the image is 0 by 9"},
		{"r1,c1,r2,c2\n-1,0,0,0\n", "", "r1 is -1"},
		{"r1,c1,r2,c2\n0,0,0.5,0\n", "", "not a whole number"},
		{"3,0,0,0,0,1\n", "", "type is 3"},
		{"1,0,0,0,0,-1\n", "", "degree is -1"},
		{"1,0,x,0,0,1\n1,0,0,0,0,1\n", "", "in:1:5"},
		{"1 0 0 0 0 1\n1,0,0,0,0,1\n1,0,0,0,0,1\n", "", "{roles}"},
		{"3 2\n4 4\n1 0 0 0 0 1\n", "", "in:2"},
		{"x,y,w,h,extra\n0,0,1,1\n", "", "in:2:1: this row has 4 fields"},
		{"# x y w h\n7 0 0 1 1\n", "", "in:2:1: this row has 5 fields"},
		{"1,1,3,3\n", "", "{roles r1,c1,r2,c2 or x1,y1,x2,y2 or x,y,w,h or cx,cy,w,h}"},
		{"a.jpg,cat,0.9,5,5,3,3\n", "", "{roles image,label,score,x,y,w,h or image,label,score,cx,cy,w,h}"},
		{"a.jpg 1,1,3,3,0\n", "", "{roles}"},
		{"x,y,w,h\n0\n", "", "has 1 field,"},
		{"a.jpg,1,1,3,4,5\nb.jpg,1,1,3,4,5\n", "", "first column is text, unlike a skill's {roles image,x1,y1,x2,y2,_ or image,x,y,w,h,_ or"},
		{"x,0,0,0,0,1\n1,0,0,0,0,1\n", "", `in:1:1: type "x"`},
		{"708,471,74,33,1,4,0,1\n", "", "{table x,y,w,h,score,label,_,_}"},
		{"Car 0 0 -1.5 2 1 5 3 1.6 1.6 3.6 -0.6 1.7 46.7 -1.5 0.9\n", "", "{table label,_,_,_,x1,y1,x2,y2,_,_,_,_,_,_,_,score}"},
		{"a,b,c,d,e,f\n1,0,0,0,0,1\n", "", "{roles}"},
		{"a,b,c,1\n0,0,1,1\n", "x,y,w,h", `x "a" is not a number`},
		{"x1,X1,y1,x2,y2\n", "", "both have the role x1 {roles x1,_,y1,x2,y2 or _,x1,y1,x2,y2}"},
		{"x;y;w;h;value\n1;2;2;2;-5.000\n", "", "{mark . or ,}"},
		{"x;y;w;h\n0;0;950;1\n0;1;1,200;1\n", "", "{mark . or ,}"},
		{"x\ty\tw\th\n" + strings.Repeat("0\t0\t950\t1\n", 50) + "0\t1\t1.200\t1\n", "", `in:52:5: w "1.200" is ambiguous`},
		{"x;y;w;h\n0;0;1.200,5;1\n", "", "{mark ,}"},
		{"0,1,2,3\n5,5,1,1\n", "x,y,w,h", "{header}"},
		{"xywh\n\"[1,2,3,4]\"\n", "", "{roles xywh=xywh or cxcywh=xywh}"},
		{"type,r1,c1,r2,c2,damage\n1,0,0,0,0,5\n", "", "{roles degree=damage or _=type}"},
		{"path,kind,note,n\na.jpg,cat,big,1\nb.jpg,dog,small,2\n", "", `the header ("path", "kind"`},
		{"x,x,y,w,h\n", "", "{roles x,_,y,w,h or _,x,y,w,h}"},
		{"x,y,w,h,degree\n", "", "no type"},
		{"type,x,y,w,h,degree,value\n", "", "both degree and value"},
		{"x,y,w,h,iw\n", "", "both iw and ih"},
		{"x,y,w,h\n0,0,1,1\n", "x1,y1,x2,y2", "the header calls it \"w\""},
		{"a,b,c,d,y\n0,0,1,1,1\n", "x,y,w,h", "the header calls it \"y\""},
		{"a,b\n", "x1=West", "neither a table"},
		{"x,y,w,h\n", "value=mass", `"mass"`},
		{"0,0,1,1\n", "x=a", "no header"},
		{"0,0,1,1\n", "_,x,y,w,h", "roles for 5 columns"},
		{"x,y,w,h\r0,0,1,1\r\n0,0,1,1\n\r0,0,q,1\n", "", "in:5:5"},
		{"0\t0\t1 500\t1 200\n", "x,y,w,h", `in:1:5: w "1 500" is a number only if thousands are grouped {mark . or ,}`},
		{"x\ty\tw\th\n0\t0\t1 500\t1 200\n0\t0\t2 500\t3 200\n", "", `w "1 500" is a number only if thousands are grouped {mark . or ,}`},
		{"n,bbox\na,\"[1,2,3,4]\"\n", "", "{roles xyxy=bbox or xywh=bbox or cxcywh=bbox}"},
		{"n,\"a,b\"\na,\"[5,2,3,4]\"\n", "", "{roles _,xywh or _,cxcywh}"},
		{"n,xywh\na,\"[1,2,3,4]\"\nb,\"[1,2,3]\"\n", "xywh=xywh", "in:3:4: xywh \"[1,2,3]\" is not four numbers"},
		{"n,x,y,w,h,value\na,1,1,1,1,1\nb,,,,,5\n", "", `x "" is empty`},
		{"n,x,y,w,h\na,1,1,1,1\nb,,,1,\n", "", `x "" is empty`},
		{"", "x,y,w,q", "no role"},
		{"", "x,y,w,x", "two columns"},
		{"", "x,y,w", "no rectangle"},
		{"", "x,y=a", "every field"},
	} {
		t.Run(c.want, func(t *testing.T) {
			if got := read(t, c.text, c.fields, place.Options{}, 30); !strings.Contains(got, c.want) {
				t.Errorf("%q with fields %q\ngave %s\nwant %s", c.text, c.fields, got, c.want)
			}
		})
	}
}

func TestLabelColumns(t *testing.T) {
	for _, c := range []struct{ name, text, fields, want string }{
		{"a name before an id", "x,y,w,h,class_id,category_name\n0,0,1,1,2,cat", "", "[{0 0 1 1 1}]"},
		{"an id alone", "x,y,w,h,class_id\n0,0,1,1,cat", "", "[{0 0 1 1 1}]"},
		{"the usual name first", "x,y,w,h,class_name,class\n0,0,1,1,dog,cat", "", "[{0 0 1 1 1}]"},
		{"the user's choice first", "x,y,w,h,class_name,kind\n0,0,1,1,dog,cat", "label=kind", "[{0 0 1 1 1}]"},
		{"a column that is passed over", "x,y,w,h,class_name,class_id\n0,0,1,1,dog,cat", "_=class_name", "[{0 0 1 1 1}]"},
		{"text is offered", "id,x,y,w,h,name,type\n1,0,0,1,1,a,cat", "", "{roles label=name or label=type}"},
		{"else numbers", "a,y,w,h,kind\n0,0,1,1,3", "x=a", "{roles x=a,label=kind}"},
		{"by position", "0,0,1,1,cat,7", "x,y,w,h", "{roles x,y,w,h,label,_}"},
		{"no column is left", "x,y,w,h\n0,0,1,1", "", "it needs labels {roles}"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := read(t, c.text, c.fields, place.Options{Labels: []string{"cat"}}, 0); !strings.HasSuffix(got, c.want) {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestATotalThatIsSkippedIsNotSaidToBeRead(t *testing.T) {
	got := read(t, "n,x,y,w,h\na,0,0,1,1\nTotal,,,1,1\n", "", place.Options{SkipInvalid: true}, 30)
	if want := "[{0 0 1 1 1}]; 2 read: 1 added, 1 invalid"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestEveryRowIsAccountedFor(t *testing.T) {
	text := "label,x,y,w,h\ncafe\u0301,0,0,2,2\n café ,0,0,0,2\ndog,0,0,2,2\ncafé,0,0,-1,2\ncafé,0\n"
	got := read(t, text, "", place.Options{Labels: []string{"café"}, SkipInvalid: true}, 30)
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
	if got := read(t, text.String(), "", place.Options{}, 6); got != fmt.Sprint(want) {
		t.Errorf("got %.200s", got)
	}
}

// The fast path takes a line's end whole, and no more.
func TestLongRowsWithEveryLineEnd(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		text, want := "r1,c1,r2,c2,note"+end, testkit.Patches{}
		for i := range 4000 {
			text += fmt.Sprintf("%d,1,%d,2,%s%s", 10+i, 5000+i, strings.Repeat("x", i%70), end)
			want = append(want, geom.Rect{Top: 10 + i, Left: 1, Bottom: 5001 + i, Right: 3}.With(1))
		}
		if got := read(t, text, "", place.Options{}, 0); got != fmt.Sprint(want) {
			t.Errorf("%q: got %.200s", end, got)
		}
		if got := read(t, text+"0,0,q,0,"+end, "", place.Options{}, 0); !strings.HasPrefix(got, "in:4002:5: ") {
			t.Errorf("%q: got %.200s", end, got)
		}
	}
}

type endless string

func (e endless) Read(p []byte) (int, error) {
	return copy(p, strings.Repeat(string(e), len(p)/len(e)+1)[:len(p)]), nil
}

func TestAnEndlessRowIsRefusedByItsLimit(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads 200 MB")
	}
	open := func(start string) *source.Input {
		in, _ := source.New("in", io.MultiReader(strings.NewReader(start), endless("1234567,")), testkit.Input("").Config)
		return in
	}
	for _, start := range []string{"", "x,y,w,h\n0,0,1,1\n0,0,1,1\n"} {
		read := func(_ *source.Input, to boxes.Sink) error { return Read(open(start), roles.Fields{}, to) }
		if got := (testkit.Reading{Read: read}).Once("", 2); !strings.Contains(got, "64 MiB") {
			t.Errorf("after %q: %s", start, got)
		}
	}
	if _, err := ReadBoard(open(""), decimal.Scale{}); !errors.Is(err, source.ErrLongRow) {
		t.Errorf("as a board: %v", err)
	}
}

func TestMOT(t *testing.T) {
	scores := place.Options{Scores: true, Scale: decimal.ToPlaces(1)}
	for _, c := range []struct {
		text    string
		options place.Options
		want    string
	}{
		{"1,1,1,1,3,2,1,1,1.0\n1,2,3,2,6,3,1,3,0.5\n", place.Options{Labels: []string{"3"}}, "[{1 2 4 8 1}]; 2 read: 1 added, 1 filtered"},
		{"1,1,1,1,3,2,1,1,1.0,\n1,2,3,2,6,3,1,3,0.5,\n", place.Options{Labels: []string{"3"}}, "[{1 2 4 8 1}]; 2 read"},
		{"Night run,,,,,,\n,,,,,,\n1,1,1,1,3,2,1\n", place.Options{}, `passed over "Night run`},
		{"1,1,1,1,3,2,1,1,1,1\n", place.Options{Labels: []string{"1"}}, "does not apply"},
		{"1,1,1,1,3,2,-1,-1,-1,-1\n", place.Options{}, "[{0 0 2 3 1}]"},
		{"1,1,1,1,3,2,-1,-1,-1,-1\n", scores, "-1 stands for no score"},
		{"1,1,1,1,3,2,-1,-1,-1,-1\n", place.Options{MinScore: new(int64(0))}, "-1 stands for no score"},
		{"1,1,1,1,3,2,-1,-1,-1,-1\n1,1,1,1,3,2,0.5,-1,-1,-1\n", scores, "[{0 0 2 3 -10} {0 0 2 3 5}]"},
	} {
		if got := readAs(t, ReadMOT, c.text, "", c.options, 30); !strings.Contains(got, c.want) {
			t.Errorf("%q gave %s, want %s", c.text, got, c.want)
		}
	}
}

func TestMatrix(t *testing.T) {
	for text, want := range map[string]string{
		`[[1,2,3,4,"cat"], [0,0,"1",1.0,"dog"],[5,5,1,1,"c\u0061t"]]`: "[{2 1 6 4 1} {5 5 6 6 1}]; 3 read: 2 added, 1 filtered",
		"[[1,2,3,4,\"cat\"],\n [1,2,3,4]]":                            "in:2:2: this row has 4 fields",
		`[[1,2,3,4]]`:                                                 "roles for 5 columns",
		`[[1,2,null,4,"cat"]]`:                                        `w "" is empty`,
		`[[1,2,3,4,"cat"]`:                                            "cut short",
		`[[1,2,3,4,"cat"]] [[1]]`:                                     "more after",
		`[[1,2,3,4,"cat"],{"a":"b"}]`:                                 "a row should start with [",
		"[" + strings.Repeat(`[0,0,1,1,"dog"],`, 600) + `[0,0,1,1,"cat"]]`: "601 read: 1 added",
	} {
		if got := readAs(t, ReadMatrix, text, "x,y,w,h,label", place.Options{Labels: []string{"cat"}}, 20); !strings.Contains(got, want) {
			t.Errorf("%.99s gave %s, want %s", text, got, want)
		}
	}
}

func TestReadBoard(t *testing.T) {
	for text, want := range map[string]string{
		"1 2\n3 4": "[[1 2] [3 4]]", "1\n2\n": "[[1] [2]]", "# saved\n1;2,0;\n\n3;4;\n;;\n": "[[1 2] [3 4]]", "0,1\n5,6\n": "[[0 1] [5 6]]$", "0,1,2,3\n5,6,7,8\n": "pandas", "0,1,2,3\n": "[[0 1 2 3]]$",
		"a,b\n1,2\n": "in:1:1", "1,2\n3,\n": "in:2:3", "1,,2\n": "is empty", "1,2,\n3,4,5\n": "has 3 cells", "1,2\n3\n": "has 1 cell,",
		"1,2\n,\n3,4\n": "in:3:1: a row of empty cells", "1,2.5\n": "{decimals}", "# nothing\n": "empty",
		"5\n\"\"\n7\n": `in:2:2: the cell "" is empty`, "5\n\n7\n": "in:2: in a board of one column", "\n5\n7\n\n": "[[5] [7]]$",
		"10,20,30,40,50,60\r\n1,2,3,4,5,6\r\n": "[[10 20 30 40 50 60] [1 2 3 4 5 6]]$", "10, 20 , 30,40,\n1,2,3,4,": "[[10 20 30 40] [1 2 3 4]]in: passed over the sep",
		" 10  20 30\t40 \r1 2 3 4 ": "[[10 20 30 40] [1 2 3 4]]$", "10,20,30,,40\n": "in:1:10", "10,20,30,# 40\n": "is not a number",
		"\"1,0\",\"2,0\",\"3,0\",\"4,0\"\n": "[[1 2 3 4]]$", "1,2,3,4,5,6,7\n1,2,3,4,5,6\n": "in:2:1: this row has 6 cells",
		"1 500\t2 300\n": "{mark . or ,}", "1.000\n500\n": "{mark . or ,}",
	} {
		for size := range testkit.ChunkSizes(12) {
			var notes string
			in := testkit.Input(text)
			in.Config.Note = func(note error) { notes += note.Error() }
			store, err := ReadBoard(in, decimal.Scale{})
			got := testkit.Describe(err)
			if err == nil {
				cells, _ := board.Load(store)
				got = fmt.Sprint(cells, notes, "$")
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
		plain := record{text: padded}
		err := plain.splitAny(separator, true)
		for kernel := range testkit.Kernels() {
			fast := record{text: padded, fields: slices.Grow(plain.fields[:0:0], len(padded))}
			if fast.splitBare(separator) && (err != nil || fast.size != plain.size || !slices.Equal(fast.names(), plain.names())) {
				t.Fatalf("the %s kernel gave %v, not %v (%v)", kernel, fast.fields, plain.fields, err)
			}
		}
		library := csv.NewReader(strings.NewReader(string(padded)))
		library.Comma = rune(separator)
		want, libraryErr := library.Read()
		if libraryErr != nil || separator == spaces || plain.comment || source.IsLineEnd(padded[0]) || strings.Contains(text, "\r") {
			return // where the two are meant to differ
		}
		for i := range want {
			want[i] = strings.TrimSpace(want[i])
		}
		if got := plain.names(); err != nil || !slices.Equal(got, want) {
			t.Errorf("got %q, %v; encoding/csv gives %q", got, err, want)
		}
	})
}

func FuzzRead(f *testing.F) {
	f.Add("Title\n# x y\nx;y;w;h;value\n1,5;2;3;4;\"5\"\r\n", "", false)
	f.Add("2\n1 0 0 1 1 5\n", "_,x1,y1,x2,y2", true)
	f.Add("a,b,c,d\n1,2,3,4\n", "cx=a,cy=b,w=c,h=d", true)
	f.Add("[[1,2,3,4],[\"1\",null,3,4]]", "x,y,w,h", true)
	f.Fuzz(func(t *testing.T, text, fields string, skip bool) {
		read(t, text, fields, place.Options{SkipInvalid: skip}, 7)
		LookAt([]byte(text), skip)
		if fields != "" {
			readAs(t, ReadMatrix, text, fields, place.Options{SkipInvalid: skip}, 7)
		}
		if store, err := ReadBoard(testkit.Input(text), decimal.Scale{}); (store == nil) == (err == nil) {
			t.Errorf("ReadBoard gave %v and %v", store, err)
		}
	})
}

func TestOnlyZeroScoresInMOTAreNone(t *testing.T) {
	const zero, one = "1,1,1,1,2,2,0,-1,-1,-1\n", "1,1,3,3,1,1,1,-1,-1,-1\n"
	many := strings.Repeat(zero, 2*headBytes/len(zero))
	if got := readAs(t, ReadMOT, zero+zero, "", place.Options{}, 30); got != "[{0 0 2 2 1} {0 0 2 2 1}]" {
		t.Errorf("all zeros gave %s", got)
	}
	if got := readAs(t, ReadMOT, many+one, "", place.Options{}, 0); !strings.HasPrefix(got, "[{2 2 3 3 1}]") {
		t.Errorf("a late score gave %.99s", got)
	}
}
