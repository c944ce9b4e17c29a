package voc

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"strings"
)

// Root returns the name of the first element in text, in lower case, or "" if it is not XML.
func Root(text []byte) string {
	if startsPlainly(text) {
		return schema.name
	}
	decoder := newDecoder(text)
	for {
		token, err := decoder.RawToken()
		if err != nil {
			return ""
		}
		switch token := token.(type) {
		case xml.StartElement:
			return strings.ToLower(token.Name.Local)
		case xml.CharData:
			if len(bytes.TrimSpace(token)) > 0 {
				return ""
			}
		}
	}
}

// newDecoder takes text as it is, whatever its declaration says.
func newDecoder(text []byte) *xml.Decoder {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	return decoder
}

// decodeNext parses the next annotation, or returns io.EOF. It is the twin of scan: it reads any XML, and
// says what is wrong with the rest. Raw tokens are twice as fast as checked ones.
func (p *parser) decodeNext(decoder *xml.Decoder) error {
	p.reset()
	for {
		p.offset = int(decoder.InputOffset())
		token, err := decoder.RawToken()
		if err == io.EOF && len(p.open) > 0 {
			return fmt.Errorf("the XML ends before <%.48s> is closed; is it cut short?", p.innermost().tag)
		}
		switch token := token.(type) {
		case xml.StartElement:
			err = p.start(tagOf(token.Name), []byte(strings.ToLower(token.Name.Local)))
		case xml.CharData:
			if p.reading != nil {
				p.reading.text = append(p.reading.text, token...)
			}
		case xml.EndElement:
			err = p.end(tagOf(token.Name))
			if err == nil && len(p.open) == 0 {
				return nil
			}
		}
		if err != nil {
			return err
		}
	}
}

func tagOf(name xml.Name) []byte {
	if name.Space == "" {
		return []byte(name.Local)
	}
	return []byte(name.Space + ":" + name.Local)
}
