package roles

import (
	"bytes"
	"errors"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/boxes"
)

var errNotPacked = errors.New("is not four numbers, such as [834, 222, 56, 36]")

// Unpack reads the four coordinates in one field, as Python, NumPy or JSON writes them.
func Unpack(field []byte) (numbers [4]int64, err error) {
	isSeparator := func(r rune) bool { return r == ',' || r == ' ' || r == ';' }
	count := 0
	for text := range bytes.FieldsFuncSeq(bytes.Trim(field, "[]() \t"), isSeparator) {
		if count < len(numbers) && err == nil {
			numbers[count], err = boxes.Parse(text, decimal.Spelling{})
		}
		count++
	}
	if count != len(numbers) || err == decimal.ErrSyntax {
		return numbers, errNotPacked
	}
	return numbers, err
}

// IsBracketedBox reports whether a field is four numbers in brackets.
func IsBracketedBox(field []byte) bool {
	if len(field) == 0 || (field[0] != '[' && field[0] != '(') {
		return false
	}
	_, err := Unpack(field)
	return err == nil
}
