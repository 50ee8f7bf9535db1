package wire

import (
	"bytes"
	"errors"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/exact"
	"github.com/tiqtaq/tiqtaq/pkg/game"
)

func TestTaskKeepsItsExactGoal(t *testing.T) {
	bound := game.Value{Win: exact.Surd(10, -1, 14)}
	data, err := Encode("me", Task{ID: 1<<64 - 1, Goal: game.Goal{Enough: [2]*game.Value{nil, &bound}}})
	var got Task
	if err = errors.Join(err, Decode(data, &got)); err != nil || got.ID != 1<<64-1 || got.Goal.Enough[0] != nil || !got.Goal.Enough[1].Equal(bound) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestOtherVersionIsToldFromDamage(t *testing.T) {
	for text, other := range map[string]bool{
		`{"wire":1,"from":"them","body":[]}`:                                                                            true,
		`{"wire":9,"from":"them","body":{"outcome":{"result":{"value":{"win":"?"}}}}}`:                                  true,
		`{"body":{"worker":"w","role":"serving"}}`:                                                                      false,
		`{"wire":3,"body":null}`:                                                                                        false,
		`{"wire":3,"body":{"worker":"a.>","role":"serving"}}`:                                                           false,
		`{"wire":3,"body":{"worker":"w","role":"serving","stats":{"threads":-1}}}`:                                      false,
		`{"wire":3,"body":{"worker":"w","role":"serving","outcome":{}}}`:                                                false,
		`{"wire":3,"body":{"worker":"w","role":"serving","outcome":{"result":{"floor":true,"for":2}}}}`:                 false,
		`{"wire":3,"body":{"worker":"w","role":"serving","search_states":{"0":{"line":[{"proved":{"1":{"for":2}}}]}}}}`: false,
	} {
		err := Decode([]byte(text), new(Report))
		if version := new(VersionError); err == nil || errors.As(err, &version) != other || other && version.From != "them" {
			t.Errorf("%s gave %v", text, err)
		}
	}
}

func TestBatchOpensOnlyWholeAndUnderItsOwnRules(t *testing.T) {
	sealed := Batch(nil).Add([]byte("a"), []byte("one")).Add([]byte("b"), nil).Seal("rules")
	batch, err := OpenBatch("rules", sealed)
	var seen string
	err = errors.Join(err, batch.Each(func(key, value []byte) error {
		seen += string(key) + "=" + string(value) + ";"
		return nil
	}))
	if err != nil || seen != "a=one;b=;" {
		t.Fatalf("got %q, %v", seen, err)
	}
	if _, err := OpenBatch("other rules", sealed); err == nil {
		t.Error("it opened under other rules")
	}
	for i := range sealed {
		changed := bytes.Clone(sealed)
		changed[i]++
		for _, data := range [][]byte{changed, sealed[:i]} {
			if _, err := OpenBatch("rules", data); err == nil {
				t.Errorf("%q opened", data)
			}
		}
	}
	if batch[:3].Each(func(_, _ []byte) error { return nil }) == nil {
		t.Error("half an entry was read")
	}
}
