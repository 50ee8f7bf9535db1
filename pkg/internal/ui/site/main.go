// Site puts the static site together for scripts/site, which has left the WebAssembly
// and the articles in the folder.
package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/tiqtaq/tiqtaq/pkg/game"
	"github.com/tiqtaq/tiqtaq/pkg/internal/games"
	"github.com/tiqtaq/tiqtaq/pkg/internal/query/analysis"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/draw"
	"github.com/tiqtaq/tiqtaq/pkg/internal/ui/explorer"
)

const bookMemory = 1 << 30

//go:embed web
var web embed.FS

func main() {
	log.SetFlags(0)
	if len(os.Args) < 3 {
		log.Fatal("usage: site DIR LEVEL...")
	}
	s := site{dir: os.Args[1], levels: os.Args[2:]}
	for _, step := range []func() error{s.writePage, s.linkArticles, s.packProgram, s.writeBook} {
		if err := step(); err != nil {
			log.Fatal(err)
		}
	}
}

type site struct {
	dir    string
	levels []string
}

func (s site) writePage() error {
	own, _ := fs.Sub(web, "web") // It fails only for an invalid name.
	return errors.Join(
		os.CopyFS(s.dir, explorer.Page()),
		os.CopyFS(s.dir, own),
		os.WriteFile(filepath.Join(s.dir, explorer.PictureCSS), []byte(draw.CSS), 0o644),
		s.replace("index.html", `src="js/main.js"`, `src="js/site.js"`),
		s.replace("index.html", `<a href="api/v1/openapi.yaml">JSON API</a>`, s.nav("articles/")),
	)
}

// nav links the articles, which are in a folder of that relative URL.
func (s site) nav(folder string) string {
	links := []string{fmt.Sprintf(`<a href="%sindex.html">The levels compared</a>`, folder)}
	for _, level := range s.levels {
		links = append(links, fmt.Sprintf(`<a href="%slevel-%s.html">Level&nbsp;%[2]s</a>`, folder, level))
	}
	return "<nav>" + strings.Join(links, " · ") + "</nav>"
}

func (s site) linkArticles() error {
	link := func(name, query string) error {
		play := fmt.Sprintf(`<nav><a href="../index.html%s">Play</a> · `, query)
		return s.replace("articles/"+name+".html", "<main>", strings.Replace(s.nav(""), "<nav>", play, 1)+"<main>")
	}
	err := link("index", "")
	for _, level := range s.levels {
		err = errors.Join(err, link("level-"+level, "?level="+level))
	}
	return err
}

func (s site) replace(name, old, with string) error {
	path := filepath.Join(s.dir, name)
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if !bytes.Contains(text, []byte(old)) {
		return fmt.Errorf("%s lacks %s", name, old)
	}
	return os.WriteFile(path, bytes.Replace(text, []byte(old), []byte(with), 1), 0o644)
}

func (s site) packProgram() error {
	path := filepath.Join(s.dir, "explorer.wasm")
	program, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return errors.Join(s.pack("explorer.wasm", program), os.Remove(path))
}

// pack writes a file as web/js/worker.js unpacks it, since not every host compresses.
func (s site) pack(name string, content []byte) error {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, err := writer.Write(content)
	return errors.Join(err, writer.Close(), os.WriteFile(filepath.Join(s.dir, name+".gzipped"), packed.Bytes(), 0o644))
}

// writeBook covers the levels, and each other game as it first opens.
func (s site) writeBook() error {
	registry := games.Builtin()
	var specs []game.Spec
	for _, level := range s.levels {
		specs = append(specs, game.Spec{Options: map[string]string{"level": level}})
	}
	for _, family := range registry[1:] {
		specs = append(specs, game.Spec{Game: family.Name})
	}
	analyzer := analysis.New(analysis.Config{Memory: bookMemory, Threads: runtime.NumCPU()})
	defer analyzer.Close()
	values := book{}
	for _, spec := range specs {
		problem, err := registry.Open(spec)
		if err == nil && problem.Game.About().Unsolvable == nil {
			err = values.add(context.Background(), analyzer, problem)
		}
		if err != nil {
			return err
		}
	}
	text, err := json.Marshal(values)
	if err != nil {
		return err
	}
	return s.pack("book.json", text)
}
