package release

import (
	"encoding/json"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tiqtaq/tiqtaq/pkg/wire"
)

// speaksReleasedWire is to be made false when wire.Version rises. The released
// messages must then be refused, with their version and their sender.
const speaksReleasedWire = false

func TestOutsideProgramKeepsItsIDsAndMessages(t *testing.T) {
	t.Parallel()
	program, err := filepath.Abs(fixture("outsider", "main.go"))
	must(t, err)
	today := parse(t, runIn(t, sourceDir(t), "go", "run", program)).(map[string]any)
	if *remake {
		write(t, fixture("outsider.json"), format(t, today))
	}
	text := read(t, fixture("outsider.json"))
	kept := parse(t, text).(map[string]any)
	if !speaksReleasedWire {
		kept = map[string]any{"id": kept["id"], "rules_id": kept["rules_id"]}
	}
	for _, loss := range losses("", kept, today) {
		t.Error(loss)
	}

	var released struct {
		RulesID  string `json:"rules_id"`
		Batch    []byte
		Messages map[string]json.RawMessage
	}
	must(t, json.Unmarshal([]byte(text), &released))
	checkBatch(t, released.RulesID, released.Batch)
	for name, into := range map[string]any{
		"announcement": new(wire.Announcement), "task": new(wire.Task), "cancel": new(wire.Cancel),
		"report": new(wire.Report), "report of a failure": new(wire.Report), "snapshot": new(wire.Snapshot),
	} {
		t.Run(name, func(t *testing.T) { checkMessage(t, released.Messages[name], into) })
	}
}

func checkMessage(t *testing.T, released []byte, into any) {
	err := wire.Decode(released, into)
	if !speaksReleasedWire {
		if refusal, ok := errors.AsType[*wire.VersionError](err); !ok || refusal.Version != 1 || refusal.From != "sender" {
			t.Errorf("it is not refused for its version: %v", err)
		}
		return
	}
	must(t, err)
	again, err := wire.Encode("sender", into)
	must(t, err)
	for _, loss := range losses("", parse(t, string(released)), parse(t, string(again))) {
		t.Errorf("after reading it, %s", loss)
	}
}

func checkBatch(t *testing.T, rulesID string, released []byte) {
	batch, err := wire.OpenBatch(rulesID, released)
	if (err == nil) != speaksReleasedWire {
		t.Errorf("opening the batch gave the error %v", err)
	}
	var entries []string
	must(t, batch.Each(func(key, value []byte) error {
		entries = append(entries, string(key)+"="+string(value))
		return nil
	}))
	if got := strings.Join(entries, " "); speaksReleasedWire && got != "a=one b=" {
		t.Errorf("the batch holds %q", got)
	}
}
