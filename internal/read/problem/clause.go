package problem

import "bytes"

// role is a set of the two parts that a matrix can play.
type role uint8

const (
	boardRole role = 1 << iota
	skillRole
	bothRoles = boardRole | skillRole
)

func (r role) String() string {
	if r == boardRole {
		return "board"
	}
	return "skill"
}

func roleOf(name []byte) role {
	switch name = bytes.TrimSpace(name); {
	case bytes.EqualFold(name, []byte("board")):
		return boardRole
	case bytes.EqualFold(name, []byte("skill")), bytes.EqualFold(name, []byte("skills")):
		return skillRole
	}
	return 0
}

// clause is what the tokens since the last separator say about a matrix that
// might come next. With no name, and not foreign, that matrix is bare.
type clause struct {
	name     role
	binder   byte // that gave it a name, ours or not
	isKey    bool // the name was in quotes
	foreign  bool // it has another name, or is not data
	computed bool // it is an operand

	first, mentioned role // our names since the last binder
	last             kind // of the token before, decoration aside
	lastName         role
	lastWraps        bool // that token was array, as in np.array(…)
}

// see takes in any token but a bracket. inBrackets is the innermost open bracket.
func (c *clause) see(t token, text []byte, inBrackets byte) {
	var name role
	switch t.kind {
	case other:
		return
	case word, quoted:
		if name = roleOf(text); c.first == 0 {
			c.first = name
		}
		c.mentioned |= name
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
		c.name, c.foreign = 0, true
	}
	c.last, c.lastName = t.kind, name
	c.lastWraps = t.kind == word && (string(text) == "array" || string(text) == "asarray")
}

func (c *clause) bind(char, inBrackets byte) {
	bound := clause{binder: char, computed: c.last == operator} // as in +=
	switch {
	case char == ':':
		bound.name, bound.isKey = c.lastName, c.last == quoted
	case c.first != 0: // int board[4][5] =
		bound.name = c.first
	case c.binder == ':': // board: list =, and board :=
		bound.name = c.name
	}
	isCaption := char == ':' && !bound.isKey && inBrackets == 0 // Input: …
	bound.foreign = bound.name == 0 && !isCaption
	*c = bound
}

// startLine ends the clause at a line break before t, unless it plainly goes on.
func (c *clause) startLine(t token, inBrackets byte) {
	switch {
	case c.last == opening, t.kind == binder, t.kind == separator, t.kind == closing:
	case c.last == binder && (c.binder == '=' || c.isKey || t.kind == opening):
	case c.last == operator && inBrackets != 0:
	case t.kind == opening && t.char == '{' && c.binder != 0: // new int[][] ⏎ {
	case t.kind == opening && c.binder == 0: // a name on a line of its own
		c.foreign, c.computed = false, false
	default:
		*c = clause{}
	}
}

// forValue returns the clause as it applies to the value that the bracket t opens.
func (c clause) forValue(t token) clause {
	if t.char == '[' && !t.spaced && (c.last == word || c.last == quoted || c.last == closing) {
		return clause{foreign: true} // a subscript
	}
	if c.name == 0 && c.binder == 0 && !c.foreign && c.lastName == c.mentioned {
		c.name = c.lastName // board{…}, but not under the header "board skill"
	}
	return c
}

// inside returns the clause that starts within the bracket t, and whether the
// bracket merely wraps the value, as in board(…) and board = np.array(…).
func (c clause) inside(t token) (inner clause, wraps bool) {
	if t.char != '(' {
		return clause{}, false
	}
	value := c.forValue(t)
	wraps = c.lastWraps || value.name != 0 && (c.last == binder || c.binder == 0)
	if !wraps && value.name == 0 {
		return clause{}, false // the arguments of a call
	}
	return clause{name: value.name, binder: c.binder, foreign: value.foreign, computed: c.computed || !wraps}, wraps
}
