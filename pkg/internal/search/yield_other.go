//go:build !js

package search

// yield has nothing to do where the runtime preempts.
func yield() {}
