package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/read/roles"
)

// recognise returns the roles of a table with no header, if it is like a well-known data set's.
func (l *layout) recognise() *remedy.Error {
	if l.header != nil || l.first == nil {
		return nil
	}
	return roles.Recognise(l.first.names()[:l.first.filled()])
}

// sample returns the fields of the first rows.
func (l *layout) sample() (rows [][]string) {
	for _, row := range l.rows {
		if !row.comment && len(row.fields) <= sampleFields {
			rows = append(rows, row.trimmedFields())
		}
	}
	return rows
}

func (l *line) trimmedFields() (fields []string) {
	for i := range l.fields {
		fields = append(fields, string(l.trimmed(i)))
	}
	return fields
}

// askForRoles adds the remedy for a table whose columns are not known: each reading that its rows fit.
func (l *layout) askForRoles(err error, fields roles.Fields) error {
	if known := l.recognise(); known != nil {
		return fmt.Errorf("%w; %w", err, known)
	}
	var examples []string
	for _, reading := range roles.Suggest(l.sample()) {
		column := slices.IndexFunc(reading, roles.Role.IsPacked)
		switch {
		case l.header == nil:
			examples = append(examples, roles.Spell(reading))
		case column >= 0 && column < len(l.header):
			examples = append(examples, l.spellWith(fields, reading[column], column))
		}
	}
	if examples == nil {
		return remedy.GiveRoles.For(err)
	}
	return remedy.PickReading.OneOf(examples, err)
}

// askWhich adds the remedy of giving a role to one of some columns.
func (l *layout) askWhich(err error, fields roles.Fields, role roles.Role, columns ...int) error {
	var examples []string
	for _, column := range columns {
		examples = append(examples, l.spellWith(fields, role, column))
	}
	return remedy.UseRoles.OneOf(examples, err)
}

// spellWith returns the user's fields with a role moved to a column: by its name, if that can be typed.
func (l *layout) spellWith(fields roles.Fields, role roles.Role, column int) string {
	mayAddName := !fields.ByPosition() && !slices.Contains(fields.Roles, role) && l.hasOwnName(column)
	if mayAddName && roles.IndexOfName(fields.Names, l.header[column]) < 0 {
		return fields.With(role, l.header[column]).String()
	}
	assigned, _ := l.assign(fields, true) // it has been checked
	inOrder := make([]roles.Role, max(l.width, len(assigned)))
	for i, other := range assigned {
		if other != role {
			inOrder[i] = other
		}
	}
	inOrder[column] = role
	return roles.Spell(inOrder)
}

func (l *layout) hasOwnName(column int) bool {
	if column >= len(l.header) {
		return false
	}
	name := l.header[column]
	isAlone := roles.IndexOfName(l.header, name) == column && roles.IndexOfName(l.header[column+1:], name) < 0
	return isAlone && strings.TrimSpace(name) != "" && !strings.Contains(name, ",")
}

// offerLabel adds a remedy to the error that the table has no labels: the columns that could hold them.
func (l *layout) offerLabel(err error, fields roles.Fields, c *roles.Columns) error {
	unused, ok := errors.AsType[*remedy.UnusedError](err)
	if !ok || (unused.Setting != remedy.ByLabel && unused.Setting != remedy.Labels) {
		return err
	}
	const most = 4
	var texts, numbers []int
	for column := range min(l.width, sampleFields) {
		isFree := !slices.Contains(c.Index[roles.None+1:], column) || (column == c.Index[roles.Type] && !c.Has(roles.Degree))
		switch {
		case !isFree:
		case l.first != nil && column < len(l.first.fields) && decimal.IsNumber(l.first.trimmed(column)):
			numbers = append(numbers, column)
		default:
			texts = append(texts, column)
		}
	}
	columns := append(texts, numbers...)
	switch {
	case len(texts) > 0 && len(texts) <= most:
		return l.askWhich(err, fields, roles.Label, texts...)
	case len(columns) > 0 && len(columns) <= most:
		return l.askWhich(err, fields, roles.Label, columns...)
	}
	return remedy.NameLabels.For(err)
}

// spare returns the unused columns that could have a role, or nil.
func (l *layout) spare(fields roles.Fields, c *roles.Columns, role roles.Role, mayHold func(column int) bool) *boxes.Spare {
	var spare *boxes.Spare
	passedOver := fields
	for column, name := range l.header[:min(len(l.header), sampleFields)] {
		isUsed := slices.Contains(c.Index[roles.None+1:], column) || roles.IndexOfName(fields.Names, name) >= 0
		if isUsed || !l.hasOwnName(column) || !mayHold(column) {
			continue
		}
		passedOver = passedOver.With(roles.None, name)
		spare = cmp.Or(spare, &boxes.Spare{First: name})
		spare.Uses, spare.PassedOver = append(spare.Uses, l.spellWith(fields, role, column)), passedOver.String()
	}
	return spare
}

// mayHoldLabels is true of text, and of any column with a name such as cls.
func (l *layout) mayHoldLabels(column int) bool {
	isNumberOrBlank := func(text string) bool { return text == "" || decimal.IsNumber([]byte(text)) }
	name := strings.ToLower(l.header[column])
	isNamedSo := slices.ContainsFunc([]string{"cls", "class", "label", "categ"}, func(word string) bool { return strings.Contains(name, word) })
	return l.first != nil && (!l.holdsOnly(column, isNumberOrBlank) || (isNamedSo && !l.mayHoldScores(column)))
}

// mayHoldScores is true of numbers in 0..1, unless they are all whole.
func (l *layout) mayHoldScores(column int) bool {
	anyGraded := false
	isScore := func(text string) bool {
		score, err := boxes.Parse([]byte(text), decimal.Spelling{CommasAreDecimal: true})
		anyGraded = anyGraded || boxes.IsGraded(score)
		return text == "" || (err == nil && 0 <= score && score <= boxes.Unit)
	}
	return l.holdsOnly(column, isScore) && anyGraded
}
