package analysis

import (
	"sync"

	"github.com/tiqtaq/tiqtaq/pkg/game"
)

// generationSize keeps the cache to some 30 MiB.
const generationSize = 1 << 15

type cacheKey struct{ rules, position string }

// cache holds the values last asked for, in two generations: when the young one
// is full the old one is dropped.
type cache struct {
	mu         sync.Mutex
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
	if c.young == nil || len(c.young) >= generationSize {
		c.old, c.young = c.young, map[cacheKey]game.Value{}
	}
	c.young[key] = value
}
