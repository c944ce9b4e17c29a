package scan

// plain is the twin of vector. It may leave the numbers of an unfinished row.
func (r *Rows) plain(text []byte) {
	opener, closer := text[0], Closer(text[0])
	for i := 0; i < len(text); {
		before := len(r.Numbers)
		if r.Numbers, i = appendRow(r.Numbers, text, i+1); byteAt(text, i) != closer {
			return
		}
		if i = skipSpace(text, i+1); byteAt(text, i) != ',' {
			return
		}
		if i = skipSpace(text, i+1); i < len(text) && text[i] != opener {
			return
		}
		if before == 0 {
			r.Width = len(r.Numbers)
		} else if len(r.Numbers)-before != r.Width {
			return
		}
		r.Len, r.Size = r.Len+1, i
	}
}

// appendRow reads numbers with commas between them from text[i:]. It returns
// the offset of what follows them, or len(text) if a number is not plain.
func appendRow(numbers []int32, text []byte, i int) ([]int32, int) {
	for {
		sign := int32(1)
		if byteAt(text, i)-'0' > 9 {
			if i = skipSpace(text, i); byteAt(text, i) == '-' {
				sign, i = -1, i+1
			}
		}
		first, value := i, int32(0)
		for ; uint(i) < uint(len(text)) && text[i]-'0' <= 9; i++ {
			value = 10*value + int32(text[i]-'0')
		}
		if uint(i-first-1) >= maxDigits || text[first] == '0' && i-first > 1 {
			return numbers, len(text)
		}
		numbers = append(numbers, sign*value)
		if byteAt(text, i) != ',' {
			if i = skipSpace(text, i); byteAt(text, i) != ',' {
				return numbers, i
			}
		}
		i++
	}
}

func byteAt(text []byte, i int) byte {
	if uint(i) < uint(len(text)) {
		return text[i]
	}
	return 0
}

func skipSpace(text []byte, i int) int {
	for i < len(text) && (text[i] == ' ' || text[i] == '\n' || text[i] == '\t' || text[i] == '\r') {
		i++
	}
	return i
}
