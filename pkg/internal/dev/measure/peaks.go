package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
)

// peak is a row of scripts/bench peaks.
type peak struct {
	command string
	mib     int64
	// sizes are the usual one and about ten times it.
	sizes [2]string
	// run runs cmd, which has the command's arguments, to its end at one of the sizes.
	run func(cmd *exec.Cmd, state, size string) error
}

var levels = [2]string{"--level 3", "--level 5"}

// peaks has a row for each command that takes --memory, which is less than the larger size would like.
var peaks = []peak{
	{"solve", 144, levels, withFlags},
	{"solve --estimate", 64, levels, withFlags},
	{"worker", 144, levels, forCoordinator},
	{"compare --games 20", 160, [2]string{"--vary level=2,3", "--vary level=4,5"}, withFlags},
	{"analyze", 112, levels, withFlags},
	{"analyze --level 3 --batch -", 64, [2]string{"1,000 positions", "10,000 positions"}, onPositions},
	{"play --level 3", 64, [2]string{"--games 200", "--games 2000"}, withFlags},
	{"report --format html", 112, levels, afterSolve},
	{"export --output /dev/null --format csv", 72, [2]string{"--depth 4", "--level 2"}, withFlags},
	{"verify", 112, levels, afterSolve},
	{"verify --all", 64, [2]string{"--level 1", "--level 2"}, afterSolve},
	{"serve", 256, [2]string{"64 requests", "640 requests"}, underRequests},
	{"bot", 192, [2]string{"4 games", "40 games"}, underMatches},
}

// benchPeaks measures the rows whose command starts with one of the verbs, or all.
func benchPeaks(verbs []string) error {
	fmt.Print(tableHead("`tiqtaq`", "`--memory`", "Usual size", "Peak", "Ten times that", "Peak"))
	var over []string
	for _, p := range peaks {
		if len(verbs) > 0 && !slices.Contains(verbs, strings.Fields(p.command)[0]) {
			continue
		}
		row := []string{code(p.command), words.Bytes(p.mib << 20)}
		for _, size := range p.sizes {
			bytes, err := p.measure(size)
			if err != nil {
				return fmt.Errorf("%s, %s: %w", p.command, size, err)
			}
			if bytes > p.mib<<20 {
				over = append(over, p.command+", "+size)
			}
			if strings.HasPrefix(size, "--") {
				size = code(size)
			}
			row = append(row, size, words.Bytes(bytes))
		}
		fmt.Print(tableRow(row...))
	}
	if over != nil {
		return fmt.Errorf("over --memory: %s", strings.Join(over, "; "))
	}
	return nil
}

func (p peak) measure(size string) (int64, error) {
	state, err := os.MkdirTemp("", "tiqtaq-bench")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(state)
	cmd := exec.Command(*binary, append(strings.Fields(p.command), "--state", state, "--threads", "2", "--memory", fmt.Sprintf("%dMiB", p.mib))...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	if err := p.run(cmd, state, size); failed(err) {
		return 0, fmt.Errorf("%w\n%s", err, &stderr)
	}
	return peakBytes(cmd), nil
}

func withFlags(cmd *exec.Cmd, _, flags string) error {
	cmd.Args = append(cmd.Args, strings.Fields(flags)...)
	return cmd.Run()
}

func afterSolve(cmd *exec.Cmd, state, flags string) error {
	if _, _, err := solve(state, flags); err != nil {
		return err
	}
	return withFlags(cmd, state, flags)
}

// count reads the number that a size starts with.
func count(size string) int {
	n, _ := strconv.Atoi(strings.ReplaceAll(strings.Fields(size)[0], ",", "")) // The sizes are above.
	return n
}

// onPositions feeds cmd positions from seeded random games of Level 3.
func onPositions(cmd *exec.Cmd, _, size string) error {
	problem, err := games.Builtin().Open(game.Spec{Options: map[string]string{"level": "3"}})
	if err != nil {
		return err
	}
	var batch bytes.Buffer
	random := rand.New(rand.NewPCG(1, 1))
	for range count(size) {
		p := problem.Root
		for left := 4 + random.IntN(5); left > 0 && p.Kind() != game.End; left-- {
			moves, err := p.Moves()
			if err != nil {
				return err
			}
			move := moves[random.IntN(len(moves))]
			batch.WriteString(move.Name + " ")
			p = move.Next
		}
		batch.WriteString("\n")
	}
	cmd.Stdin = &batch
	return cmd.Run()
}

// firstAddress returns the first address with a scheme that a process writes, and discards the rest.
func firstAddress(out io.Reader, scheme string) (string, error) {
	address := regexp.MustCompile(scheme + `://[\d.]+:\d+`)
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if found := address.FindString(lines.Text()); found != "" {
			go io.Copy(io.Discard, out) //nolint:errcheck // It ends with the process.
			return found, nil
		}
	}
	return "", fmt.Errorf("no %s address was named", scheme)
}

// stop ends a command that runs until it is interrupted, which its exit code then says.
func stop(cmd *exec.Cmd) {
	_ = cmd.Process.Signal(os.Interrupt)
	_ = cmd.Wait()
}

// forCoordinator runs a worker until a coordinator has finished a solve with it.
func forCoordinator(worker *exec.Cmd, state, flags string) error {
	coordinator := exec.Command(*binary, append(strings.Fields(flags), "coordinator", "--listen", "127.0.0.1:0", "--state", state)...)
	log, err := coordinator.StderrPipe()
	if err == nil {
		err = coordinator.Start()
	}
	if err != nil {
		return err
	}
	defer stop(coordinator)
	broker, err := firstAddress(log, "nats")
	if worker.Args = append(worker.Args, "--nats", broker); err == nil {
		err = worker.Start()
	}
	if err != nil {
		return err
	}
	defer stop(worker)
	return coordinator.Wait()
}

// startServer runs a command on a free port, and returns its URL.
func startServer(server *exec.Cmd) (string, error) {
	server.Args = append(server.Args, "--http", "127.0.0.1:0")
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		return "", err
	}
	address, err := firstAddress(out, "http")
	if err != nil {
		stop(server)
	}
	return address, err
}

// underRequests asks a server in waves of 64 clients, which hang up after 3 s. Most ask about the
// chess position with the most moves, whose answer lists 23,653 turns, and the rest start long searches.
func underRequests(server *exec.Cmd, _, size string) error {
	const wave, patience = 64, 3 * time.Second
	queries := []string{
		"level=5", "level=4", "board=3x4&objective=score", "game=quantum-chess&turns=7",
		"game=quantum-chess&turns=1&fen=" + url.QueryEscape("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w"),
	}
	address, err := startServer(server)
	if err != nil {
		return err
	}
	defer stop(server)
	for range count(size) / wave {
		var clients sync.WaitGroup
		for i := range wave {
			// An answer and giving up are both expected.
			clients.Go(func() { _ = fetch(address+"/api/v1/position?"+queries[min(i, len(queries)-1)], patience) })
		}
		clients.Wait()
	}
	// The work of those that left must not stand in the way of the next.
	return fetch(address+"/api/v1/position?"+queries[len(queries)-1], time.Minute)
}

func fetch(address string, patience time.Duration) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if _, err := io.Copy(io.Discard, response.Body); err != nil || response.StatusCode == http.StatusOK {
		return err
	}
	return fmt.Errorf("%s: %s", address, response.Status)
}
