// Command tiqtaq solves quantum board games exactly.
package main

import "github.com/tiqtaq/tiqtaq/pkg/cli"

func main() { cli.Main() }
