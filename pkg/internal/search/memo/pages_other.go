//go:build unix && !linux

package memo

func adviseHugePages([]byte) {}
