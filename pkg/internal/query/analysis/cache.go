package analysis

import (
	"sync"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// entryBytes is about what an entry takes beside its key.
const entryBytes = 480

type cacheKey struct{ rules, position string }

// cache holds the values last asked for, in two generations: when the young one
// is full the old one is dropped.
type cache struct {
	generationBytes int64

	mu         sync.Mutex
	youngBytes int64
	young, old map[cacheKey]game.Value
}

func (c *cache) get(rules, position string) (game.Value, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	key := cacheKey{rules, position}
	value, ok := c.young[key]
	if !ok {
		if value, ok = c.old[key]; ok {
			c.add(key, value)
		}
	}
	return value, ok
}

func (c *cache) put(rules, position string, value game.Value) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.add(cacheKey{rules, position}, value)
}

func (c *cache) add(key cacheKey, value game.Value) {
	if c.young == nil || c.youngBytes >= c.generationBytes {
		c.old, c.young, c.youngBytes = c.young, map[cacheKey]game.Value{}, 0
	}
	c.youngBytes += entryBytes + int64(len(key.position))
	c.young[key] = value
}
