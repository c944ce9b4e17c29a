package problem

import (
	"bytes"
	"strings"
)

// role is a set of the two parts that a matrix can play.
type role uint8

const (
	boardRole role = 1 << iota
	skillRole
	bothRoles = boardRole | skillRole
)

func (r role) String() string {
	return [...]string{0: "matrix", boardRole: "board", skillRole: "skill"}[r]
}

// name is a word that starts with a role's. Those with the same suffix pair up.
type name struct {
	role   role   // 0 for any other word
	suffix string // empty for the plain board, skill and skills
}

func nameOf(text []byte) name {
	text = bytes.TrimSpace(text)
	for _, r := range [...]role{boardRole, skillRole} {
		if len(text) < 5 || !bytes.EqualFold(text[:5], []byte(r.String())) {
			continue
		}
		rest := strings.ToLower(string(text[5:]))
		isPlural := rest == "s" && r == skillRole
		if rest == "" || isPlural {
			return name{role: r}
		}
		return name{r, "_" + strings.TrimLeft(rest, "s_ ")} // so that board_2 goes with skills2
	}
	return name{}
}

// clause is what the tokens since the last separator say about a matrix that
// might come next. With no name, and not foreign, that matrix is bare.
type clause struct {
	name     name
	binder   byte // the = or : that gave it a name, ours or not
	isKey    bool // the name was in quotes
	foreign  bool // it has another name, or is not data
	computed bool // it is an operand
	notType  bool // the tokens are more than a type, such as "new int"

	first     name // the first of our names since the last binder; one with no suffix is preferred
	mentioned role // the roles of all those names
	last      kind // of the token before, decoration aside
	lastName  name // that token, if it is one of our names
	lastWraps bool // that token was array, as in np.array(…)
	lastLists bool // it makes a list of its arguments, as intArrayOf does
}

// see takes in any token but a bracket. inBrackets is the innermost open bracket.
func (c *clause) see(t *token, inBrackets byte) {
	var seen name
	switch t.kind {
	case other:
		return
	case word, quoted:
		seen = nameOf(t.text)
		isPlainer := c.first.suffix != "" && seen.role != 0 && seen.suffix == ""
		if c.first.role == 0 || isPlainer {
			c.first = seen
		}
		c.mentioned |= seen.role
	case binder:
		c.bind(t.char, inBrackets)
	case separator:
		if listsNames := t.char == ',' && c.binder == 0 && inBrackets != '('; listsNames {
			*c = clause{first: c.first, mentioned: c.mentioned} // board, skill = …
		} else {
			*c = clause{}
		}
	case operator:
		c.computed = true
	case keyword:
		c.name, c.foreign = name{}, true
	}
	c.last, c.lastName = t.kind, seen
	c.notType = c.notType || !t.kind.isPartOfName()
	c.lastWraps = t.kind == word && (string(t.text) == "array" || string(t.text) == "asarray")
	c.lastLists = t.kind == word && makesList(strings.ToLower(string(t.text)))
}

func makesList(word string) bool {
	return word == "of" || word == "aslist" || word == "vec" ||
		strings.HasSuffix(word, "arrayof") || strings.HasSuffix(word, "listof")
}

func (c *clause) bind(char, inBrackets byte) {
	bound := clause{binder: char, computed: c.last == operator} // as in +=
	switch {
	case char == ':':
		bound.name, bound.isKey = c.lastName, c.last == quoted
	case c.first.role != 0 && (c.binder != ':' || c.name.role == 0): // int board[4][5] =
		bound.name = c.first
	case c.binder == ':': // board: list =, and board :=
		bound.name = c.name
	}
	isCaption := char == ':' && !bound.isKey && inBrackets == 0 // Input: …
	bound.foreign = bound.name.role == 0 && !isCaption
	*c = bound
}

// startLine ends the clause at a line break before t, unless it plainly goes on.
func (c *clause) startLine(t *token, inBrackets byte) {
	if c.goesOnTo(t, inBrackets) {
		return
	}
	if t.kind == opening && c.binder == 0 { // a name on a line of its own
		c.foreign, c.computed = false, false
		return
	}
	*c = clause{notType: true}
}

func (c *clause) goesOnTo(t *token, inBrackets byte) bool {
	cannotStart := t.kind == binder || t.kind == separator || t.kind == closing
	awaitsValue := c.last == binder && (c.binder == '=' || c.isKey || t.kind == opening)
	awaitsOperand := c.last == operator && inBrackets != 0
	isInitialiser := t.kind == opening && t.char == '{' && c.binder != 0 // new int[][] ⏎ {
	return c.last == opening || cannotStart || awaitsValue || awaitsOperand || isInitialiser
}

// forValue returns the clause as it applies to the value that the bracket t opens.
func (c clause) forValue(t *token) clause {
	if t.char == '[' && !t.spaced && (c.last == word || c.last == quoted || c.last == closing) {
		return clause{foreign: true} // a subscript
	}
	// board{…} and board2(…), but not a call of boardTest, or under the header "board skill"
	isAlone := c.lastName.role == c.mentioned && len(c.lastName.suffix) <= 3
	if c.name.role == 0 && c.binder == 0 && !c.foreign && isAlone {
		c.name = c.lastName
	}
	return c
}

// inside returns the clause that starts within the bracket t, and whether the
// bracket merely wraps the value, as in board(…) and board = np.array(…).
func (c clause) inside(t *token) (inner clause, wraps bool) {
	value := c.forValue(t)
	isNamed := value.name.role != 0
	startsValue := c.last == binder || c.binder == 0
	wraps = c.lastWraps || (isNamed && startsValue)
	isOtherCall := !wraps && !isNamed
	if t.char != '(' || c.lastLists || isOtherCall {
		return clause{}, false // a list, or the arguments of a call
	}
	return clause{name: value.name, binder: c.binder, foreign: value.foreign, computed: c.computed || !wraps}, wraps
}

// opensRow reports whether the bracket t can open a row, alone or after a type.
func (c *clause) opensRow(t *token) bool {
	return !c.last.isPartOfName() || t.char == '{' || c.lastLists
}
