// Package tutor answers the three views of the page. It holds their logic and their sentences, and knows no browser.
package tutor

import (
	"fmt"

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
		var p page.Page
		write(&p, code)
		pages[code] = p
	}
	return pages
}

func say(p *page.Page, code string, phrase run.Phrase, args ...any) {
	format := phrase.English
	if code == "ko" {
		format = phrase.Korean
	}
	p.Say(fmt.Sprintf(format, args...))
}

func saying(phrase run.Phrase, args ...any) Pages {
	return inEachLanguage(func(p *page.Page, code string) { say(p, code, phrase, args...) })
}
