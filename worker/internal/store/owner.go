package store

import (
	"bytes"
	"errors"
	"math"
	"time"

	"github.com/dgraph-io/badger/v4"
)

// ownerPrefix starts the key by which a memo names its Owner. It is written with every batch, so
// the files say whose they are wherever they are copied, and a mixture has the keys of both.
var ownerPrefix = []byte("\x00tiqtaq: the memo of ")

var errForeign = errors.New("it is of other rules, or may have fed a solve that was refuted")

// Owner says whose entries a memo holds: a game.Problem.MemoID, and the solves.Generation of its rules.
type Owner struct{ MemoID, Generation string }

func (o Owner) key() []byte { return []byte(string(ownerPrefix) + o.MemoID + " " + o.Generation) }

func isOwnerKey(key []byte) bool { return bytes.HasPrefix(key, ownerPrefix) }

// owns takes the keys of that kind in a memo. One from before memos had them is taken
// to be where it belongs, unless a solve has been refuted.
func (o Owner) owns(keys [][]byte) bool {
	for _, key := range keys {
		if !bytes.Equal(key, o.key()) {
			return false
		}
	}
	return len(keys) > 0 || o.Generation == ""
}

// claim fails if db is not o's. It gives its name to a memo that has entries and no name.
func (o Owner) claim(db *badger.DB) error {
	txn := db.NewTransactionAt(math.MaxUint64, true)
	defer txn.Discard()
	it := txn.NewIterator(badger.IteratorOptions{})
	it.Rewind()
	empty := !it.Valid()
	var keys [][]byte
	for it.Seek(ownerPrefix); it.ValidForPrefix(ownerPrefix); it.Next() {
		keys = append(keys, it.Item().KeyCopy(nil))
	}
	it.Close()
	switch {
	case empty:
		return nil
	case !o.owns(keys):
		return errForeign
	case len(keys) > 0:
		return nil
	}
	if err := txn.Set(o.key(), nil); err != nil {
		return err
	}
	return txn.CommitAt(uint64(time.Now().UnixMicro()), nil)
}
