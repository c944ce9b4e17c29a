package figure

import (
	"fmt"
	"slices"

	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/base/remedy"
)

// textChoice replaces the texts that cannot be drawn, and tells of them.
type textChoice struct {
	fontOnly bool
	lacking  []string
}

// choose returns the first of some texts that can be drawn, made harmless.
func (c *textChoice) choose(texts ...string) string {
	for i, text := range texts {
		if printable := phrase.Printable(text); !c.fontOnly || canDraw(printable) {
			return printable
		}
		if i == 0 && !slices.Contains(c.lacking, phrase.Quote(text)) {
			c.lacking = append(c.lacking, phrase.Quote(text))
		}
	}
	return ""
}

func (c *textChoice) note(tell func(error)) {
	if c.lacking != nil {
		err := fmt.Errorf("the font of PNG figures cannot draw %s, so other text stands in", phrase.List(c.lacking, 3))
		tell(remedy.WriteSVG.For(err))
	}
}
