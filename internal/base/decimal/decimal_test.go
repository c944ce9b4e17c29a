package decimal

import (
	"math"
	"math/big"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

const grammar = `[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?`

var (
	isNumber     = regexp.MustCompile(`^` + grammar + `$`)
	hugeExponent = regexp.MustCompile(`[eE][-+]?\d{4}`)
)

func oracle(text string, places int, rounding Rounding) (int64, error) {
	if !isNumber.MatchString(text) {
		return 0, ErrSyntax
	}
	r, _ := new(big.Rat).SetString(text)
	r.Mul(r, big.NewRat(powers[places], 1))
	floor := func(r *big.Rat) *big.Int { return new(big.Int).Div(r.Num(), r.Denom()) }
	n := floor(r)
	switch half := new(big.Rat).Sub(r, new(big.Rat).SetInt(n)).Cmp(big.NewRat(1, 2)); {
	case r.IsInt():
	case rounding == Exact:
		return 0, ErrFraction
	case rounding == Up, rounding == Nearest && (half > 0 || half == 0 && r.Sign() > 0):
		n.Add(n, big.NewInt(1))
	}
	if !n.IsInt64() {
		return 0, ErrRange
	}
	return n.Int64(), nil
}

func agree(t interface{ Fatalf(string, ...any) }, text string, places int, rounding Rounding) {
	want, wantErr := oracle(text, places, rounding)
	for _, parse := range []func([]byte, int, Rounding) (int64, error){Parse, parseAny} {
		if got, err := parse([]byte(text), places, rounding); got != want || err != wantErr {
			t.Fatalf("%q to %d places, rounding %d: got %d, %v; want %d, %v", text, places, rounding, got, err, want, wantErr)
		}
	}
	if got, ok := ParseWord([]byte(text+"9.9.9.9."), len(text), places); ok && (got != want || wantErr != nil) {
		t.Fatalf("ParseWord(%q, %d) = %d; want %d, %v", text, places, got, want, wantErr)
	}
}

func TestParseAgreesWithBig(t *testing.T) {
	numbers := rapid.OneOf(
		rapid.StringMatching(`[-+]?\d{0,20}\.?\d{0,12}(e[-+]?\d\d?)?`),
		rapid.StringMatching(`[0-9.]{1,8}`),
		rapid.StringMatching(`-?922337203685477580[6-9](\.[0459])?`),
	)
	rapid.Check(t, func(t *rapid.T) {
		for range 30 {
			agree(t, numbers.Draw(t, "text"), rapid.IntRange(0, MaxPlaces).Draw(t, "places"), Rounding(rapid.IntRange(0, 3).Draw(t, "rounding")))
		}
	})
}

func TestHugeExponents(t *testing.T) {
	for text, want := range map[string]error{"1e99999999999999999999": ErrRange, "0e99999999999999999999": nil, "1e-99999999999999999999": ErrFraction} {
		if _, err := Parse([]byte(text), 0, Exact); err != want {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestWritingReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v, scale := rapid.OneOf(rapid.Int64(), rapid.Just[int64](math.MinInt64)).Draw(t, "v"), ToPlaces(rapid.IntRange(0, MaxPlaces).Draw(t, "places"))
		exact := big.NewRat(v, scale.One())
		wantFloat, _ := exact.Float64()
		if got := strings.TrimPrefix(string(scale.Append([]byte("x"), v)), "x"); got != exact.FloatString(scale.Places) || scale.Float(v) != wantFloat {
			t.Fatalf("%d is written %s, or %v", v, got, scale.Float(v))
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"0.29", "-.5e1", "12345678", "1.", ".", "1_0", "\xb1\xb2", "9223372036854775807.5"} {
		f.Add(seed, byte(2), byte(1))
	}
	f.Fuzz(func(t *testing.T, text string, places, rounding byte) {
		if !hugeExponent.MatchString(text) {
			agree(t, text, int(places%10), Rounding(rounding%4))
		}
	})
}

func TestAStatedMark(t *testing.T) {
	for _, c := range []struct {
		text         string
		point, comma int64 // in tenths, or -1 for an error
	}{
		{"1.000", 10, 10_000},
		{"1,200", 12_000, 12},
		{"1.234.567,8", -1, 12_345_678},
		{"1,234.5", 12_345, -1},
		{"12\u00a0500", 125_000, 125_000},
		{"0.5", 5, -1},
		{"1,20", -1, 12},
		{"1234,567", -1, 12_346},
	} {
		for mark, want := range map[byte]int64{'.': c.point, ',': c.comma} {
			got, err := Spelling{Mark: mark}.Parse([]byte(c.text), 1, Nearest)
			if (err != nil) != (want < 0) || (err == nil && got != want) {
				t.Errorf("%s with %c gave %d, %v", c.text, mark, got, err)
			}
		}
	}
}
