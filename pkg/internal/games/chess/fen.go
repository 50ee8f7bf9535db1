package chess

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const (
	leastSide = 3
	maxFEN    = 128 // In bytes.
)

// namedFENs are spelt as fen writes them.
var namedFENs = map[string]string{
	"start":   "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq",
	"gardner": "rnbqk/ppppp/5/PPPPP/RNBQK w",
}

// epdOpcodes are the operations that are known without their final semicolon.
var epdOpcodes = strings.Fields("am bm c0 ce dm fmvn hmvc id pv sm")

// fenFields cuts a FEN into its fields, as it stands in a link, a PGN tag, a UCI
// command, or a line of EPD or of a perft suite, whose operations say nothing about the position.
func fenFields(text string) []string {
	text, _, hasOperations := strings.Cut(text, ";")
	fields := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`_+"`, r) })
	for _, word := range []string{"position", "fen"} {
		if len(fields) > 1 && strings.EqualFold(fields[0], word) {
			fields = fields[1:]
		}
	}
	for i := 4; i < len(fields); i++ {
		if word := fields[i]; word[0] >= 'A' && word != "moves" && (hasOperations || slices.Contains(epdOpcodes, word)) {
			fields = fields[:i]
		}
	}
	return fields
}

func readFEN(text string) (*chess, error) {
	given := fenFields(text)
	text = strings.Join(given, " ")
	if named, ok := namedFENs[strings.TrimSuffix(strings.ToLower(text), "pos")]; ok {
		given = strings.Fields(named)
	}
	if slices.Contains(given, "moves") {
		return nil, errors.New("the moves after a position go in --moves")
	}
	if len(text) > maxFEN {
		return nil, fmt.Errorf("%d bytes are over the limit of %d", len(text), maxFEN)
	}
	fields := []string{"", "w", "-", "-", "0", "1"}
	if copy(fields, given) < len(given) {
		return nil, fmt.Errorf("there are %d fields, and a FEN has at most %d", len(given), len(fields))
	}
	c := &chess{}
	if err := c.readPieces(fields[0]); err != nil {
		return nil, err
	}
	switch strings.ToLower(fields[1]) {
	case "w":
	case "b":
		c.first = black
	default:
		return nil, fmt.Errorf("the side to move is %q, not w or b", fields[1])
	}
	for _, counter := range fields[4:] {
		if _, err := strconv.ParseUint(counter, 10, 32); err != nil {
			return nil, fmt.Errorf("the move counter %q is not a whole number", counter)
		}
	}
	if err := c.readCastling(fields[2]); err != nil {
		return nil, err
	}
	return c, c.readEnPassant(fields[3])
}

func (c *chess) readPieces(text string) error {
	rows := strings.Split(strings.TrimSuffix(text, "/"), "/")
	if c.ranks = len(rows); c.ranks < leastSide || c.ranks > side {
		return fmt.Errorf(`%q is not start, gardner, or %d to %d ranks with "/" between them`, text, leastSide, side)
	}
	var kings [2]int
	for i, row := range rows {
		rank, file := c.ranks-1-i, 0
		for _, letter := range row {
			if '1' <= letter && letter <= '9' {
				file += int(letter - '0')
				continue
			}
			index, owner := strings.IndexRune(letters+strings.ToUpper(letters), letter), black
			if index < 0 || letter == '.' {
				return fmt.Errorf("rank %d has %q, which is neither a piece nor a count of empty squares", rank+1, letter)
			}
			if unicode.IsUpper(letter) {
				owner = white
			}
			piece := kind(index % len(letters))
			if piece == pawn && c.isEndRank(at(0, rank)) {
				return fmt.Errorf("there is a pawn on rank %d, an end rank", rank+1)
			}
			if piece == king {
				kings[owner]++
			}
			if file < side {
				c.start.put(at(file, rank), piece, owner)
			}
			file++
		}
		if file < leastSide || file > side {
			return fmt.Errorf("rank %d has %d squares, not %d to %d", rank+1, file, leastSide, side)
		}
		if i > 0 && file != c.files {
			return fmt.Errorf("rank %d has %d squares, but rank %d has %d", rank+1, file, c.ranks, c.files)
		}
		c.files = file
		for file := range c.files {
			c.onBoard |= 1 << at(file, rank)
		}
	}
	for owner, count := range kings {
		if count != 1 {
			return fmt.Errorf("%s has %d kings, and must have one", colourNames[owner], count)
		}
	}
	return nil
}

// notFull is the error for a field that only 8×8 has. On 8 files, a lost rank is the likelier cause.
func (c *chess) notFull(rule, field string) error {
	if c.files == side {
		return fmt.Errorf(`there are %d ranks, not %d: add what is missing, or for a smaller board write "-" in the %s field`,
			c.ranks, side, field)
	}
	return fmt.Errorf(`%s exists only on 8×8: write "-" in the %s field`, rule, field)
}

func (c *chess) readCastling(text string) error {
	if text == "-" {
		return nil
	}
	if !c.isFull() {
		return c.notFull("castling", "third")
	}
	// Shredder-FEN and X-FEN name the rook's file.
	for _, letter := range strings.NewReplacer("H", "K", "A", "Q", "h", "k", "a", "q").Replace(text) {
		i := slices.IndexFunc(castlings[:], func(castle castling) bool { return rune(castle.letter) == letter })
		if i < 0 {
			return fmt.Errorf(`the castling field has %q, not K, Q, k, q or "-"`, letter)
		}
		castle := castlings[i]
		if !c.start.has(castle.king, king, castle.colour) || !c.start.has(castle.rook, rook, castle.colour) {
			return fmt.Errorf("castling %q needs %s's king on %s and rook on %s",
				letter, colourNames[castle.colour], nameOf(castle.king), nameOf(castle.rook))
		}
		c.start.castling |= 1 << i
	}
	return nil
}

func (c *chess) readEnPassant(text string) error {
	if text == "-" {
		return nil
	}
	if !c.isFull() {
		return c.notFull("en passant", "fourth")
	}
	index, s := slices.Index(squareNames[:], strings.ToLower(text)), &c.start
	passed := square(index)
	if index < 0 || rankOf(passed) != enPassantRank[c.first] || s.kindAt(passed) != empty ||
		!s.has(ahead(passed, c.first^1), pawn, c.first^1) {
		return fmt.Errorf("the en passant square %q is not one that a pawn of %s's has just passed",
			text, colourNames[c.first^1])
	}
	if from := ahead(passed, c.first); s.kindAt(from) != empty {
		return fmt.Errorf(`no pawn can have just passed the en passant square %s, as %s is occupied: `+
			`write "-" in the fourth field`, nameOf(passed), nameOf(from))
	}
	if s.canCaptureAt(passed, c.first) {
		s.enPassant = passed
	}
	return nil
}

// fen is the one spelling of the start: its name, or a FEN without the last
// fields that say nothing.
func (c *chess) fen() string {
	var text strings.Builder
	for rank := c.ranks - 1; rank >= 0; rank-- {
		for file := range c.files {
			text.WriteString(c.start.letterAt(at(file, rank)))
		}
		text.WriteString("/")
	}
	fen := strings.TrimSuffix(text.String(), "/")
	for run := side; run > 0; run-- {
		fen = strings.ReplaceAll(fen, strings.Repeat(".", run), strconv.Itoa(run))
	}
	fen += [...]string{white: " w ", black: " b "}[c.first]
	for i, castle := range castlings {
		if c.start.castling>>i&1 != 0 {
			fen += string(castle.letter)
		}
	}
	if c.start.enPassant != 0 && c.start.castling == 0 {
		fen += "-"
	}
	if c.start.enPassant != 0 {
		fen += " " + nameOf(c.start.enPassant)
	}
	fen = strings.TrimSpace(fen)
	for name, named := range namedFENs {
		if fen == named {
			return name
		}
	}
	return fen
}
