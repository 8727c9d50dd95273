package safefile

import (
	"fmt"
	"io"
	"os"
	"slices"
)

// Kind is a sort of file that a command writes.
type Kind struct {
	Name string // with its article, such as "a replay"
	Is   func(file string) bool
}

// Check refuses to have a file replaced that is of another kind, or is one of the command's inputs: a slip on a
// command line must not cost anybody's work. An empty file, a device and a pipe hold none.
func (k Kind) Check(name string, inputs ...string) error {
	old, missing := os.Stat(name)
	if missing != nil || !old.Mode().IsRegular() {
		return nil //nolint:nilerr // Writing it says what is wrong.
	}
	isOld := func(input string) bool {
		info, _ := os.Stat(input) // What is missing is the same as nothing.
		return os.SameFile(info, old)
	}
	switch {
	case slices.ContainsFunc(inputs, isOld):
		return fmt.Errorf("%s: this command reads this file, and will not replace it; give another name", name)
	case old.Size() > 0 && !k.Is(name):
		return fmt.Errorf("%s: this file is not %s, and will not be replaced by one; give another name", name, k.Name)
	}
	return nil
}

// Write is [Kind.Check] and then [Write].
func (k Kind) Write(name string, data []byte, inputs ...string) error {
	if err := k.Check(name, inputs...); err != nil {
		return err
	}
	return Write(name, data)
}

// HasAt returns a test for files that have some bytes at an offset, as most formats begin with their own.
func HasAt(offset int64, magic string) func(file string) bool {
	return func(name string) bool {
		file, err := os.Open(name)
		if err != nil {
			return false
		}
		defer file.Close()
		found, _ := io.ReadAll(io.NewSectionReader(file, offset, int64(len(magic)))) // What cannot be read differs.
		return string(found) == magic
	}
}
