//go:build !linux || !(amd64 || arm64)

package process

// exitOnBusError does nothing here, so only the check before each write guards against a full disk.
func exitOnBusError(string) {}
