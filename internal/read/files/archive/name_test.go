package archive

import "testing"

func TestCleanName(t *testing.T) {
	for name, want := range map[string]string{
		`a\b.txt`: "a/b.txt", `a\`: "", "../../a/./b.txt": "a/b.txt", `사진\a.txt`: "사진/a.txt",
		"\xb0\xed\\a.txt":         "%B0%ED/a.txt",      // Korean, and then a separator
		"s/\x95\x5c.txt":          "s/%95%5C.txt",      // 表 in Shift-JIS
		"\xb3\x5c\\\xa5\x5c.txt":  "%B3%5C/%A5%5C.txt", // 許 and 功 in Big5  // UTF-8 by chance
		"\x83\x41\\100%\x83A.txt": "%83A/100%25%83A.txt",
	} {
		if got := cleanName(name); got != want {
			t.Errorf("%q gave %q, want %q", name, got, want)
		}
	}
}
