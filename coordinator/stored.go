package coordinator

import "github.com/tiqtaq/tiqtaq/coordinator/solves"

// What Run returns.
type (
	Solution   = solves.Solution
	Stats      = solves.Stats
	WorkerCost = solves.WorkerCost
)

// ErrNotStored is solves.ErrNotStored.
var ErrNotStored = solves.ErrNotStored
