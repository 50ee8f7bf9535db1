package words

import (
	"fmt"
	"math"
	"strconv"

	"github.com/dustin/go-humanize"
)

// Whole writes a number with commas: "2,048".
func Whole[N int | uint64](n N) string { return humanize.Comma(int64(n)) }

// Count writes a number of things: "1 task", "2,048 tasks".
func Count[N int | uint64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Whole(n) + " " + noun
}

// Large writes a count or a rate in three digits: "897 k", "4.27 M".
func Large(n float64) string {
	for _, unit := range []string{"", " k", " M", " G", " T"} {
		if n < 999.5 {
			return strconv.FormatFloat(n, 'g', 3, 64) + unit
		}
		n /= 1000
	}
	return strconv.FormatFloat(n*1e15, 'e', 1, 64)
}

// Bytes writes a size of any length: "512 MiB".
func Bytes[N int64 | float64](n N) string {
	if float64(n) >= 1<<63 {
		return Large(float64(n)/(1<<60)) + " EiB"
	}
	return humanize.IBytes(uint64(n))
}

// Duration writes a time no more finely than people care for: "0.21 s", "6 min 35 s".
func Duration(seconds float64) string {
	const minute, hour, day, year = 60, 3600, 24 * 3600, 365.25 * 24 * 3600
	switch whole := int64(math.Round(seconds)); {
	case seconds > 2*year:
		return Large(seconds/year) + " years"
	case seconds < 10 && seconds != float64(whole):
		return fmt.Sprintf("%.2f s", seconds)
	case whole < minute:
		return fmt.Sprintf("%d s", whole)
	case whole < hour:
		return fmt.Sprintf("%d min %d s", whole/minute, whole%minute)
	case whole < 2*day:
		return fmt.Sprintf("%d h %d min", whole/hour, whole%hour/minute)
	default:
		return fmt.Sprintf("%d days", whole/day)
	}
}

// Roughly writes a time that is known only to its order of size: "minutes", "years".
func Roughly(seconds float64) string {
	for _, unit := range []struct {
		name   string
		ofNext float64
	}{{"seconds", 60}, {"minutes", 60}, {"hours", 24}, {"days", 30}, {"months", 12}, {"years", 100}} {
		if seconds /= unit.ofNext; seconds < 1 {
			return unit.name
		}
	}
	return "centuries"
}

// Fraction writes a measured share, or a dash if it is unknown. It rounds down,
// so that only what is complete reads 100%.
func Fraction(share *float64) string {
	if share == nil {
		return "–"
	}
	return fmt.Sprintf("%.1f%%", math.Floor(*share*1000)/10)
}
