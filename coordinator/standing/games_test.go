package standing_test

import (
	"github.com/tiqtaq/tiqtaq/coordinator/standing"
	"github.com/tiqtaq/tiqtaq/pkg/cli"
)

func init() { standing.Games = cli.Games() }
