package release

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

// keepsLines checks that every line of a fixture is among today's.
func keepsLines(t *testing.T, name string, today []string) {
	t.Helper()
	if *remake {
		write(t, fixture(name), strings.Join(slices.Compact(slices.Sorted(slices.Values(today))), "\n")+"\n")
	}
	for line := range strings.SplitSeq(strings.TrimSpace(read(t, fixture(name))), "\n") {
		if !slices.Contains(today, line) {
			t.Errorf("%s: this was released, and is gone: %s", name, line)
		}
	}
}

// costs name the fields that differ from run to run, so that only their types are pinned.
var costs = []string{"stats", "seconds", "nodes", "bytes", "memo_bytes", "updated"}

// prose names the fields that hold sentences for people, which may be reworded.
var prose = []string{"guide", "help", "click", "usage", "summary", "note", "own_reading", "error", "text", "looks"}

// keepsJSON checks that today's output holds all that a fixture does. Of the
// costs, the prose and the fields named in varying, it checks only the types.
func keepsJSON(t *testing.T, name, today string, varying ...string) {
	t.Helper()
	path, got := fixture("json", name+".json"), blank(parse(t, today), slices.Concat(costs, prose, varying), false)
	if *remake {
		write(t, path, format(t, got))
	}
	for _, loss := range losses("", parse(t, read(t, path)), got) {
		t.Errorf("%s: %s", name, loss)
	}
}

func parse(t *testing.T, text string) (value any) {
	t.Helper()
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber() // A task's ID needs all of its 64 bits.
	if err := decoder.Decode(&value); err != nil {
		t.Fatalf("%v in %q", err, text)
	}
	return value
}

// format gives a line to each field of an object, and to each item of a list in it.
func format(t *testing.T, value any) string {
	compact := func(value any) string {
		var text strings.Builder
		encoder := json.NewEncoder(&text)
		encoder.SetEscapeHTML(false)
		must(t, encoder.Encode(value))
		return strings.TrimSpace(text.String())
	}
	object, ok := value.(map[string]any)
	if !ok {
		return compact(value) + "\n"
	}
	var fields []string
	for _, name := range slices.Sorted(maps.Keys(object)) {
		text := compact(object[name])
		if list, _ := object[name].([]any); len(list) > 1 {
			var items []string
			for _, item := range list {
				items = append(items, compact(item))
			}
			text = "[\n    " + strings.Join(items, ",\n    ") + "\n  ]"
		}
		fields = append(fields, fmt.Sprintf("  %q: %s", name, text))
	}
	return "{\n" + strings.Join(fields, ",\n") + "\n}\n"
}

// blank leaves only zero values, and the first item of each list, in the varying fields.
func blank(value any, varying []string, varies bool) any {
	switch v := value.(type) {
	case map[string]any:
		for name := range v {
			v[name] = blank(v[name], varying, varies || slices.Contains(varying, name))
		}
		return v
	case []any:
		if varies {
			v = v[:min(len(v), 1)]
		}
		for i := range v {
			v[i] = blank(v[i], varying, varies)
		}
		return v
	}
	if !varies {
		return value
	}
	switch value.(type) {
	case json.Number:
		return json.Number("0")
	case string:
		return ""
	case bool:
		return false
	}
	return nil
}

// growing name the lists to which a later release may add.
var growing = []string{".games", ".options", ".choices"}

// losses describes each part of released that today lacks or has changed.
func losses(path string, released, today any) (found []string) {
	switch was := released.(type) {
	case map[string]any:
		is, ok := today.(map[string]any)
		if !ok {
			break
		}
		for _, name := range slices.Sorted(maps.Keys(was)) {
			if _, ok := is[name]; ok {
				found = append(found, losses(path+"."+name, was[name], is[name])...)
			} else {
				found = append(found, path+"."+name+" is gone")
			}
		}
		return found
	case []any:
		is, ok := today.([]any)
		grows := slices.ContainsFunc(growing, func(name string) bool { return strings.HasSuffix(path, name) })
		if !ok || len(is) < len(was) || len(is) > len(was) && !grows {
			break
		}
		for i, item := range was {
			kept := func(other any) bool { return losses("", item, other) == nil }
			if !grows || !slices.ContainsFunc(is, kept) {
				found = append(found, losses(fmt.Sprintf("%s[%d]", path, i), item, is[i])...)
			}
		}
		return found
	default:
		if released == today {
			return nil
		}
	}
	return []string{fmt.Sprintf("%s was %.200s, and is %.200s", path, fmt.Sprintf("%#v", released), fmt.Sprintf("%#v", today))}
}

func TestComparisonAllowsAdditionsOnly(t *testing.T) {
	t.Parallel()
	const released = `{"win": "1/2", "moves": [1, 2], "choices": ["a", "b"], "stats": {"tasks": 7}, "mover": null}`
	for _, c := range []struct {
		from, to string
		allowed  bool
	}{
		{`"win"`, `"new": 1, "win"`, true},
		{`["a", "b"]`, `["a", "new", "b"]`, true},
		{`7`, `8`, true},
		{`7`, `"7"`, false},
		{`"tasks"`, `"jobs"`, false},
		{`"1/2"`, `"1/3"`, false},
		{`"1/2"`, `["1/2"]`, false},
		{`[1, 2]`, `[2, 1]`, false},
		{`[1, 2]`, `[1, 2, 3]`, false},
		{`["a", "b"]`, `["a", "new"]`, false},
		{`, "mover": null`, ``, false},
	} {
		today := strings.Replace(released, c.from, c.to, 1)
		if found := losses("", blank(parse(t, released), costs, false), blank(parse(t, today), costs, false)); (found == nil) != c.allowed {
			t.Errorf("%s to %s gave the losses %q", c.from, c.to, found)
		}
	}
}
