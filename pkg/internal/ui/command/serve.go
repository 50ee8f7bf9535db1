package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"github.com/tiqtaq/tiqtaq/pkg/budget"
	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/analysis"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/explorer"
)

const explorerAddress = "127.0.0.1:8080"

func (a *App) serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Explore and play every game in a browser",
		Long: `Serve the web explorer and its JSON API, by default on ` + explorerAddress + `. Values
come from stored solves, and from a search for the rest. The game flags choose
the position that the page opens first; every game can be chosen on the page.`,
		Example: examples(
			"serve", "explore at http://"+explorerAddress,
			"serve --game goff --http 127.0.0.1:0", "open Goff's game first, on any free port",
			"serve --http 0.0.0.0:8080 --search-time 5s", "let a classroom in, with short searches",
		),
	}
	searchTime := cmd.Flags().Duration("search-time", 20*time.Second, "the longest that one request may search")
	fromEnv(cmd, "search-time")
	choice := a.addGameFlags(cmd)
	run := addRunFlags(cmd, "http", "state", "threads", "memory")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *searchTime <= 0 {
			return game.BadInput("--search-time %v is no time: give one such as 20s", *searchTime)
		}
		home, err := choice.open()
		if err != nil {
			return err
		}
		listener, err := listenHTTP(cmp.Or(run.http, explorerAddress))
		if err != nil {
			return err
		}
		// With every P searching, a cheap request would wait for the scheduler.
		runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), analysis.SearchesPerThread*run.threads+1))
		// The analyzer is not closed: a search may outlive its connection, and the process ends here.
		analyzer := analysis.New(analysis.Config{Store: a.store(run), Memory: run.memory, Threads: run.threads, Shared: true})
		fmt.Fprintf(a.Stdout, "The explorer is at %s/ (Ctrl-C stops it)\n", localURL(listener))
		handler := explorer.New(explorer.Config{
			Games: a.Games, Analyzer: analyzer, Home: home.Spec, SearchTime: *searchTime, Threads: run.threads,
			SolveArgs:   run.stateArgs(),
			AnswerBytes: budget.Server.Split(run.memory).Answers,
		})
		// A request may wait for its turn as long as it may search.
		return serveUntilDone(cmd.Context(), listener, newHTTPServer(handler, 2**searchTime))
	}
	return cmd
}

func serveUntilDone(ctx context.Context, listener net.Listener, server *http.Server) error {
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return ctx.Err()
}
