package jsonwalk

// Outline is the keys that the start of a JSON input shows: those of its object, or of
// the objects in its list.
type Outline struct {
	IsList  bool
	Records int // whole objects, in the list or one after another
	// Keys has each key in lower case, with its first value as it is written, or "" if that is cut.
	Keys map[string]string
	// Err is nil if the text is whole and holds nothing but objects.
	Err error
}

// OutlineOf looks at text, which may be the start of an input.
func OutlineOf(text []byte) Outline {
	c := &Cursor{Text: text}
	o := Outline{IsList: c.Peek() == '[', Keys: map[string]string{}}
	if o.IsList {
		c.At++
		for c.More(']', o.Records == 0) {
			o.addObject(c)
		}
	}
	for !o.IsList && c.Peek() != 0 {
		o.addObject(c)
	}
	o.Err = c.Err
	return o
}

func (o *Outline) addObject(c *Cursor) {
	const mostKeys, longestValue = 1000, 64
	c.Open('{', "an item")
	for isFirst := true; c.More('}', isFirst); isFirst = false {
		key := c.Key()
		if key == nil {
			return
		}
		value := c.Value()
		if _, seen := o.Keys[string(key)]; !seen && len(o.Keys) < mostKeys {
			o.Keys[string(key)] = string(value[:min(len(value), longestValue)])
		}
	}
	if c.Err == nil {
		o.Records++
	}
}

// Has reports whether any of these keys is there.
func (o *Outline) Has(keys ...string) bool {
	for _, key := range keys {
		if _, found := o.Keys[key]; found {
			return true
		}
	}
	return false
}
