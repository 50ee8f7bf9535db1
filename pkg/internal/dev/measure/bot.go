package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/tiqtaq/tiqtaq/pkg/internal/games/online/reference"
	"github.com/tiqtaq/tiqtaq/pkg/internal/text/words"
	"github.com/tiqtaq/tiqtaq/pkg/internal/tournament/bot"
	"github.com/tiqtaq/tiqtaq/pkg/internal/tournament/referee"
)

var largeSettings = []reference.Rules{{Quantumness: 2}, {Quantumness: 2, Decoherence: 3}, {Quantumness: 3}, {Quantumness: 3, Decoherence: 3}}

// coldPositions are the start and the eleven openings, which have the largest searches.
var coldPositions = []string{"", "1", "2", "5", "1-2", "1-3", "1-5", "1-6", "1-9", "2-4", "2-5", "2-8"}

// benchBot times a new bot's first answer, and lets one play 20,000 games on each side.
func benchBot() error {
	fmt.Print(tableHead("Quantumness", "Decoherence", "Slowest first answer", "Most CPU time", "Answers with a doubt"))
	for _, rules := range largeSettings {
		rules.Manual = true
		var slowest, mostCPU time.Duration
		doubts := map[bot.Doubt]uint64{}
		for _, moves := range coldPositions {
			cmd := exec.Command(*binary, "bot")
			if err := withBot(cmd, doubts, func(url string) error {
				took, err := timeAnswer(url, rules, moves)
				slowest = max(slowest, took)
				return err
			}); err != nil {
				return err
			}
			mostCPU = max(mostCPU, cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime())
		}
		fmt.Print(tableRow(fmt.Sprint(rules.Quantumness), fmt.Sprint(rules.Decoherence), seconds(slowest.Seconds()), seconds(mostCPU.Seconds()), listed(doubts)))
	}
	fmt.Print("\n", tableHead("Moving", "Games", "Score", "Forfeits", "Mistakes", "Answers with a doubt"))
	for _, side := range []string{"first", "second"} {
		var report referee.Report
		doubts := map[bot.Doubt]uint64{}
		if err := withBot(exec.Command(*binary, "bot"), doubts, func(url string) error {
			out, err := exec.Command(*binary, "bot", "--against", url+"/move", "--as", side, "--games", "20000", "--seed", "1", "--json").Output()
			if err != nil {
				return err
			}
			return json.Unmarshal(out, &report)
		}); err != nil {
			return err
		}
		fmt.Print(tableRow(side, words.Whole(report.Games), fmt.Sprintf("%.4f ± %.4f", report.Score, report.Error), words.Whole(report.Forfeits), words.Whole(report.Mistakes), listed(doubts)))
	}
	return nil
}

func listed(doubts map[bot.Doubt]uint64) string {
	if len(doubts) == 0 {
		return "none"
	}
	return strings.TrimSuffix(strings.TrimPrefix(fmt.Sprint(doubts), "map["), "]")
}

// withBot starts a bot for one use, and adds its doubts to the counts.
func withBot(cmd *exec.Cmd, doubts map[bot.Doubt]uint64, use func(url string) error) error {
	url, err := startServer(cmd)
	if err != nil {
		return err
	}
	defer stop(cmd)
	if err := use(url); err != nil {
		return err
	}
	response, err := http.Get(url + "/health")
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var health bot.Health
	err = json.NewDecoder(response.Body).Decode(&health)
	for doubt, count := range health.Doubts {
		if count > 0 {
			doubts[doubt] += count
		}
	}
	return err
}

func timeAnswer(url string, rules reference.Rules, moves string) (time.Duration, error) {
	ends, err := rules.Replay(strings.Fields(moves))
	if err != nil {
		return 0, err
	}
	body, err := json.Marshal(referee.NewRequest(rules, &ends[0].State, false))
	if err != nil {
		return 0, err
	}
	start := time.Now()
	response, err := http.Post(url+"/move", "application/json", bytes.NewReader(body))
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return 0, fmt.Errorf("after %q the bot answers %s", moves, response.Status)
	}
	return time.Since(start), nil
}

// underMatches is a row of scripts/bench peaks: a bot plays so many games in each of four large settings.
func underMatches(cmd *exec.Cmd, _, size string) error {
	cmd.Args = append(cmd.Args[:2], cmd.Args[slices.Index(cmd.Args, "--memory"):]...) // It has no state and no threads.
	return withBot(cmd, map[bot.Doubt]uint64{}, func(url string) (err error) {
		for _, rules := range largeSettings {
			err = errors.Join(err, exec.Command(*binary, "bot", "--against", url+"/move", "--games", fmt.Sprint(count(size)), "--seed", "1",
				"--quantumness", fmt.Sprint(rules.Quantumness), "--decoherence", fmt.Sprint(rules.Decoherence)).Run())
		}
		return err
	})
}
