package input

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// positions reads a batch as analyze does, and writes each entry as "number:moves".
func positions(t *testing.T, file []byte) []string {
	t.Helper()
	var entries []string
	for line, err := range Read(t.Context(), iotest.OneByteReader(bytes.NewReader(file))) {
		if err != nil {
			t.Fatal(err)
		}
		if line.Err != nil {
			entries = append(entries, fmt.Sprintf("%d:%v", line.Number, line.Err))
		} else if moves := game.SplitMoves(line.Text); !line.Blank() {
			entries = append(entries, fmt.Sprintf("%d:%s", line.Number, strings.Join(moves, " ")))
		}
	}
	return entries
}

func inUTF16(text string, order binary.AppendByteOrder) []byte {
	var file []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		file = order.AppendUint16(file, unit)
	}
	return file
}

func TestABatchReadsTheSameHoweverItIsSaved(t *testing.T) {
	const text = "1 5\n\n# a comment\nstart\n 1 - 5 ,\t2  # another\n\"1\";\"9\";;\n,,\n3"
	want := []string{"1:1 5", "4:", "5:1-5 2", `6:"1" "9"`, "8:3"}
	crlf := strings.ReplaceAll(text, "\n", "\r\n") + "\r\n"
	for name, file := range map[string][]byte{
		"plain":           []byte(text),
		"CRLF":            []byte(crlf),
		"CR":              []byte(strings.ReplaceAll(text, "\n", "\r")),
		"byte-order mark": []byte("\ufeff" + text),
		"joined files":    []byte(strings.ReplaceAll(text, "\n", "\n\ufeff") + "\n\x1a"),
		"no-break spaces": []byte(strings.ReplaceAll(text, " ", "\u00a0")),
		"UTF-16LE":        inUTF16("\ufeff"+crlf, binary.LittleEndian),
		"UTF-16BE":        inUTF16("\ufeff"+crlf, binary.BigEndian),
	} {
		if got := positions(t, file); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestOnlyALoneHashStartsAComment(t *testing.T) {
	file := "#N/A;5\n#NV\n1 5 2-9 e2-7#3\n1 #5\n#\n1;# 5\n"
	want := []string{"1:#N/A 5", "2:#NV", "3:1 5 2-9 e2-7#3", "4:1 #5", "6:1"}
	if got := positions(t, []byte(file)); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestALineInAnotherEncodingIsNamedAsSuch(t *testing.T) {
	for name, file := range map[string][]byte{
		"Windows-1252":         []byte("1\x965"),
		"UTF-16LE without BOM": inUTF16("1 5", binary.LittleEndian),
		"UTF-16BE without BOM": inUTF16("1 5", binary.BigEndian),
	} {
		if got := positions(t, file); len(got) != 1 || !strings.HasPrefix(got[0], "1:the line is not UTF-8") {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestALongLineSpoilsOnlyItself(t *testing.T) {
	file := "1" + strings.Repeat(" ", MaxLength-1) + "\n" + strings.Repeat("2", 3*MaxLength) + "\n3\n"
	if got, want := positions(t, []byte(file)), []string{"1:1", "2:the line is over the limit of 65536 bytes", "3:3"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestReadEndsWithItsContextWhileInputBlocks(t *testing.T) {
	r, w := io.Pipe()
	defer w.Close()
	go fmt.Fprintln(w, "5") // Shorter than a byte-order mark.
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var last error
	for _, last = range Read(ctx, r) {
		cancel()
	}
	if !errors.Is(last, context.Canceled) {
		t.Errorf("got %v, want the context's error", last)
	}
}

func FuzzBatch(f *testing.F) {
	for _, seed := range []string{"1 5\n2-9 # x\r\n", "\xff\xfe1\x00\n", "\xfe\xff\xd8", "start\n\"\"\n", "\x00", "1 -\n| @"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		got := positions(t, file)
		if len(file) > MaxLength/2 || !utf8.Valid(file) || bytes.IndexByte(file, 0) >= 0 {
			return
		}
		if again := positions(t, inUTF16("\ufeff"+string(file), binary.LittleEndian)); !slices.Equal(got, again) {
			t.Errorf("UTF-8 gives %q, but UTF-16 gives %q", got, again)
		}
	})
}
