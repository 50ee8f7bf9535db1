package exact

import (
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

// maxText bounds what Parse reads, so that stray input cannot cost much time.
const maxText = 4096

// String writes x in lowest terms: "0", "19/32", "3√2/4" or "(10 - √2)/14".
func (x Number) String() string {
	if a, b, c := x.words(); x.large == nil && b == 0 {
		return strings.TrimSuffix(strconv.FormatInt(a, 10)+"/"+strconv.FormatInt(c, 10), "/1")
	}
	a, b, c := x.parts()
	root := "√2"
	if b.CmpAbs(bigOne) != 0 {
		root = new(big.Int).Abs(b).String() + root
	}
	var top string
	switch {
	case b.Sign() == 0:
		top = a.String()
	case a.Sign() == 0 && b.Sign() > 0:
		top = root
	case a.Sign() == 0:
		top = "-" + root
	case b.Sign() > 0:
		top = a.String() + " + " + root
	default:
		top = a.String() + " - " + root
	}
	switch {
	case c.Cmp(bigOne) == 0:
		return top
	case a.Sign() != 0 && b.Sign() != 0:
		return "(" + top + ")/" + c.String()
	default:
		return top + "/" + c.String()
	}
}

// Decimal writes x with that many decimal places, rounding halves away from zero.
func (x Number) Decimal(places int) string {
	scale := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(places)), nil)
	size := x
	if x.Sign() < 0 {
		size = x.Neg()
	}
	units := size.Mul(FromParts(scale, bigZero, bigOne)).Add(Ratio(1, 2)).floor()
	if x.Sign() < 0 {
		units.Neg(units)
	}
	return new(big.Rat).SetFrac(units, scale).FloatString(places)
}

// Percent writes x as a percentage with two decimal places: 17/32 is "53.13%".
func (x Number) Percent() string { return x.Mul(Int(100)).Decimal(2) + "%" }

var numberText = regexp.MustCompile(`^(?:(-?\d+)|\(?(?:(-?\d+)([+-])|(-?))(\d*)(√2)\)?)(?:/(\d+))?$`)

// Parse reads what String writes. Spaces are optional.
func Parse(text string) (Number, error) {
	if len(text) > maxText {
		return Number{}, fmt.Errorf("a number of %d bytes is over the limit of %d", len(text), maxText)
	}
	compact := strings.ReplaceAll(text, " ", "")
	m := numberText.FindStringSubmatch(compact)
	// Without its brackets, 1 + √2/2 would be read as (1 + √2)/2.
	if m == nil || m[2] != "" && m[7] != "" && !(strings.HasPrefix(compact, "(") && strings.Contains(compact, ")")) {
		return Number{}, fmt.Errorf("%q is not a number like 19/32 or (10 - √2)/14", text)
	}
	a, b, c := wholeOr(m[1]+m[2], 0), new(big.Int), wholeOr(m[7], 1)
	if m[6] != "" {
		b = wholeOr(m[5], 1)
	}
	if m[3]+m[4] == "-" {
		b.Neg(b)
	}
	if c.Sign() == 0 {
		return Number{}, fmt.Errorf("%q divides by zero", text)
	}
	return reduce(a, b, c), nil
}

func wholeOr(digits string, absent int64) *big.Int {
	if n, ok := new(big.Int).SetString(digits, 10); ok {
		return n
	}
	return big.NewInt(absent)
}

// MarshalText writes x as String does.
func (x Number) MarshalText() ([]byte, error) { return []byte(x.String()), nil }

// UnmarshalText reads x as Parse does.
func (x *Number) UnmarshalText(text []byte) (err error) {
	*x, err = Parse(string(text))
	return err
}
