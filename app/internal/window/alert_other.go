//go:build !windows

package window

// Alert does nothing here, where every program has a standard error.
func Alert(string) {}
