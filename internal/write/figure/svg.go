package figure

import (
	"bufio"
	"cmp"
	"encoding/base64"
	"fmt"
	"html"
	"image"
	"io"
)

func (d *drawing) writeSVG(out io.Writer) error {
	w := bufio.NewWriter(out) // it keeps its first error
	fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" `+
		`width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" fill="#222" `+
		`font-family="Go, Helvetica, Arial, 'Liberation Sans', sans-serif">`+"\n", d.size.X, d.size.Y)
	fmt.Fprintln(w, `<rect width="100%" height="100%" fill="#fff"/>`)
	for _, r := range d.rules {
		fmt.Fprintf(w, "<rect %s/>\n", attributes(r))
	}
	for _, p := range d.pictures {
		fmt.Fprintf(w, `<image %s style="image-rendering:pixelated" xlink:href="data:image/png;base64,`,
			attributes(p.at))
		encoded := base64.NewEncoder(base64.StdEncoding, w)
		if err := cmp.Or(encodePNG(encoded, p.image), encoded.Close()); err != nil {
			return err
		}
		fmt.Fprintln(w, `"/>`)
	}
	for _, t := range d.texts {
		t.writeSVG(w)
	}
	fmt.Fprintln(w, "</svg>")
	return w.Flush()
}

func attributes(r image.Rectangle) string {
	return fmt.Sprintf(`x="%d" y="%d" width="%d" height="%d"`, r.Min.X, r.Min.Y, r.Dx(), r.Dy())
}

func (t *text) writeSVG(w io.Writer) {
	anchor := [...]string{"start", "middle", "end"}[int(2*t.anchor)]
	fmt.Fprintf(w, `<text x="%d" y="%d" font-size="%d" text-anchor="%s"`,
		t.at.X, t.at.Y+t.face.baseline(), t.face.size, anchor)
	if t.isUpright {
		fmt.Fprintf(w, ` transform="rotate(-90 %d %d)"`, t.at.X, t.at.Y)
	}
	if t.isFaint {
		fmt.Fprint(w, ` fill="#5d5d5d"`)
	}
	fmt.Fprintf(w, ">%s", html.EscapeString(t.line))
	if t.whole != "" {
		fmt.Fprintf(w, "<title>%s</title>", html.EscapeString(t.whole))
	}
	fmt.Fprintln(w, "</text>")
}
