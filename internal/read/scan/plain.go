package scan

// plain is the twin of vector.
func (r *Rows) plain(text []byte) (mayBreak bool) {
	opener, closer := text[0], Closer(text[0])
	numbers := r.Numbers[:cap(r.Numbers)]
	for i, n := 0, 0; i < len(text); {
		var width int
		width, i = readRow(numbers[n:], text, i+1)
		isRagged := n > 0 && width != r.Width
		if byteAt(text, i) != closer || isRagged {
			break
		}
		i = skipSpace(text, i+1)
		if byteAt(text, i) != ',' {
			break
		}
		i = skipSpace(text, i+1)
		if i < len(text) && text[i] != opener {
			break
		}
		r.Len++
		r.Width, r.Size = width, i
		n += width
	}
	return true
}

// readRow reads numbers with commas between them from text[i:]. It returns their
// count and the offset of what follows, which is len(text) if a number is not plain.
func readRow(numbers []int32, text []byte, i int) (n, next int) {
	for {
		// Most numbers are this short. Spelling out their digits is twice as fast as a loop.
		for i+4 <= len(text) {
			b := (*[4]byte)(text[i : i+4])
			value := int32(b[0]) - '0'
			if uint32(value-1) > 8 {
				break
			}
			after := int32(b[1]) - '0'
			i += 2
			if uint32(after) <= 9 {
				value, after = 10*value+after, int32(b[2])-'0'
				i++
				if uint32(after) <= 9 {
					value, after = 10*value+after, int32(b[3])-'0'
					i++
					if uint32(after) <= 9 {
						i -= 4
						break
					}
				}
			}
			numbers[n] = value
			n++
			if after != ','-'0' {
				i = skipSpace(text, i-1)
				if byteAt(text, i) != ',' {
					return n, i
				}
				i++
			}
			if byteAt(text, i) == ' ' {
				i++
			}
		}
		numbers[n], i = readNumber(text, skipSpace(text, i))
		n++
		i = skipSpace(text, i)
		if byteAt(text, i) != ',' {
			return n, i
		}
		i = skipSpace(text, i+1)
	}
}

// readNumber returns the number at i and its end, which is len(text) if it is not plain.
func readNumber(text []byte, i int) (value int32, end int) {
	sign := int32(1)
	if byteAt(text, i) == '-' {
		sign, i = -1, i+1
	}
	for end = i; byteAt(text, end)-'0' <= 9; end++ {
		value = 10*value + int32(text[end]-'0')
	}
	digits := end - i
	hasLeadingZero := digits > 1 && text[i] == '0'
	if digits == 0 || digits > maxDigits || hasLeadingZero {
		return 0, len(text)
	}
	return sign * value, end
}

func byteAt(text []byte, i int) byte {
	if uint(i) < uint(len(text)) {
		return text[i]
	}
	return 0
}

func skipSpace(text []byte, i int) int {
	for uint(i) < uint(len(text)) && text[i] <= ' ' &&
		(text[i] == ' ' || text[i] == '\n' || text[i] == '\t' || text[i] == '\r') {
		i++
	}
	return i
}
