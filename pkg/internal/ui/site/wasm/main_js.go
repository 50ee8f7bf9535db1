// Wasm is the explorer's API for a browser. It runs in the worker thread of ../web/worker.js.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"runtime/debug"
	"syscall/js"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/analysis"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/progress"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/explorer"
)

const (
	// memory leaves room within 512 MiB for the compiled code and the page.
	memory     = 256 << 20
	searchTime = time.Minute
)

func main() {
	debug.SetMemoryLimit(memory)
	host, registry := js.Global().Get("host"), games.Builtin()
	home, err := registry.Open(game.Spec{})
	if err != nil {
		panic(err)
	}
	api := explorer.New(explorer.Config{
		Games:      registry,
		Analyzer:   analysis.New(analysis.Config{Store: bookOf(host), Memory: memory, Threads: 1}),
		Home:       home.Spec,
		SearchTime: searchTime,
		Threads:    1,
		InBrowser:  true,
		Progress: func(s progress.State) {
			host.Call("progress", fmt.Sprintf("%d of %d %s valued in %.0f s.", s.Done, s.Total, s.Unit, s.Elapsed.Seconds()))
		},
	})

	// There is one thread, and no goroutine waits while it uses this.
	cancels := map[int]context.CancelFunc{}
	request := js.FuncOf(func(_ js.Value, args []js.Value) any {
		id, path := args[0].Int(), args[1].String()
		ctx, cancel := context.WithCancel(context.Background())
		cancels[id] = cancel
		go func() {
			defer delete(cancels, id)
			defer cancel()
			response := httptest.NewRecorder()
			api.ServeHTTP(response, httptest.NewRequestWithContext(ctx, "GET", "/api/v1/"+path, nil))
			host.Call("answer", id, response.Code, response.Body.String())
		}()
		return nil
	})
	abort := js.FuncOf(func(_ js.Value, args []js.Value) any {
		if cancel, running := cancels[args[0].Int()]; running {
			cancel()
		}
		return nil
	})
	host.Call("ready", request, abort)
	select {}
}

// bookOf reads the host's book, one set of rules at a time and only when asked.
func bookOf(host js.Value) analysis.Book {
	read := map[string]map[string]game.Value{}
	return func(rules string) map[string]game.Value {
		values, known := read[rules]
		if !known {
			if err := json.Unmarshal([]byte(host.Call("book", rules).String()), &values); err != nil {
				panic(err)
			}
			read[rules] = values
		}
		return values
	}
}
