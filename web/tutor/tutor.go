// Package tutor answers the two views of the page. It holds their logic and their sentences, and knows no browser.
package tutor

import (
	"fmt"
	"strings"

	"github.com/rectsum/rectsum/internal/teach/check"
	"github.com/rectsum/rectsum/internal/teach/page"
	"github.com/rectsum/rectsum/internal/teach/run"
)

// maxTextBytes bounds a solution or a problem that is pasted.
const maxTextBytes = 1 << 20

// Pages is one text in each language, by its code, so that the switch between them asks for nothing.
type Pages map[string]page.Page

func inEachLanguage(write func(p *page.Page, code string)) Pages {
	pages := Pages{}
	for code := range check.Languages {
		p := page.Page{}
		write(&p, code)
		pages[code] = inColour(p)
	}
	return pages
}

func wordsOf(phrase run.Phrase, code string, args ...any) string {
	if code == "ko" {
		return fmt.Sprintf(phrase.Korean, args...)
	}
	return fmt.Sprintf(phrase.English, args...)
}

func saying(phrase run.Phrase, args ...any) Pages {
	return inEachLanguage(func(p *page.Page, code string) { p.Say(wordsOf(phrase, code, args...)) })
}

// inColour drops the brackets that mark cells in a terminal, and has the sentences name the colours instead.
func inColour(p page.Page) page.Page {
	colours := strings.NewReplacer("in angle brackets", "in yellow", "in square brackets", "in red", "< >로", "노란색으로", "[ ]로", "빨간색으로")
	for i := range p {
		p[i].Text = colours.Replace(p[i].Text)
		for _, captioned := range p[i].Tables {
			for _, row := range captioned.Table {
				for col := range row {
					row[col].Text = strings.Trim(row[col].Text, "<>[] ")
				}
			}
		}
	}
	return p
}
