package input

import (
	"testing"
	"time"
)

func TestDigits(t *testing.T) {
	for text, want := range map[string]string{
		"1,000": "1000", "1 000\u202f000": "1000000", "20_000": "20000", "10k": "10000", "2M": "2000000", "1e6": "1000000", " 7 ": "7",
		"1.000": "1.000", "1,5": "1,5", "0,500": "0,500", "1,0000": "1,0000", "5m": "5m",
	} {
		if got := Digits(text); got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}

func TestDuration(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"1min": time.Minute, "1 min 30 s": 90 * time.Second, "1m30s": 90 * time.Second, "1.5 Hours": 90 * time.Minute,
		"250 ms": 250 * time.Millisecond, "2d": 48 * time.Hour, "30 secs": 30 * time.Second,
		"": 0, "30": 0, "1,5h": 0, "1 month": 0, "1min 30": 0, "999999 days": 0,
	} {
		if got, err := Duration(text); got != want || (err != nil) != (want == 0) {
			t.Errorf("%q gave %v, %v, want %v", text, got, err, want)
		}
	}
}
