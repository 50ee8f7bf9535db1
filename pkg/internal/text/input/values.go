package input

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

var (
	grouped = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[1-9]\d{0,2}([,_'’\pZ]\d{3})+$`) })
	scaled  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\d+)\s?(k|K|M|[eE]\d)$`) })
	timed   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\d*\.?\d+)\s*(\pL+)\s*`) })
)

// Digits rewrites a whole number such as 1,000, 10k or 1e6 in digits alone. It
// leaves any other text as it is, such as 1.000 or 1,5, which could mean two things.
func Digits(text string) string {
	text = strings.TrimSpace(text)
	if grouped().MatchString(text) {
		return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' }), "")
	}
	if m := scaled().FindStringSubmatch(text); m != nil {
		zeros := map[string]int{"k": 3, "K": 3, "M": 6}[m[2]]
		if zeros == 0 {
			zeros = int(m[2][1] - '0')
		}
		return m[1] + strings.Repeat("0", zeros)
	}
	return text
}

var timeUnits = map[string]time.Duration{
	"ms": time.Millisecond, "msec": time.Millisecond, "millisecond": time.Millisecond,
	"s": time.Second, "sec": time.Second, "second": time.Second,
	"m": time.Minute, "min": time.Minute, "minute": time.Minute,
	"h": time.Hour, "hr": time.Hour, "hour": time.Hour,
	"d": 24 * time.Hour, "day": 24 * time.Hour,
}

// Duration reads a time as Go writes it, as this program does, or in words:
// 1m30s, "1 min 30 s", "2 hours".
func Duration(text string) (time.Duration, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	if d, err := time.ParseDuration(text); err == nil {
		return d, nil
	}
	notATime, sum := errors.New("give a time with its unit, such as 30s, 5min or 1.5h"), 0.0
	for {
		m := timed().FindStringSubmatch(text)
		if m == nil {
			return 0, notATime
		}
		unit, known := timeUnits[m[2]]
		if !known {
			unit, known = timeUnits[strings.TrimSuffix(m[2], "s")]
		}
		count, err := strconv.ParseFloat(m[1], 64)
		if sum += count * float64(unit); !known || err != nil || sum >= math.MaxInt64 {
			return 0, notATime
		}
		if text = text[len(m[0]):]; text == "" {
			return time.Duration(sum), nil
		}
	}
}
