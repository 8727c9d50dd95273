// Simdgen compiles the kernels of the package in the current folder, which are plain Go for one item, to AVX2 code for
// eight items at once. It writes lanes_amd64.s and lanes_amd64.go. See tumbledown/sim/physics/internal/lanes.
//
// It runs a kernel on symbols. Every call is inlined and every struct falls into words, each of which becomes a
// vector. Both sides of a branch are run and their results blended, with a jump over a long one that no lane takes.
// No operation is reordered or fused, so the bits are those of the Go. Later batches' memory is prefetched.
//
// A kernel may use float32, int32, uint8 and bool, and structs and arrays of them; if, switch, for, min and closures;
// and these kinds of memory:
//
//   - its row, which is read and written a vector at a time;
//   - or else its pack, whose arrays of eight are read by its lane;
//   - its context's fields, and those that it points to, which are read;
//   - elements of its context's slices, which are gathered, unchecked, and scattered when it ends. One that is
//     written must first be indexed outside any branch, and must not also be reached by another index.
//
// Anything else is refused, with its place. The program imports nothing of the project.
package main

import (
	"fmt"
	"os"
)

func main() {
	files, err := generate(".")
	for name, text := range files {
		if err == nil {
			err = os.WriteFile(name, text, 0o666)
		}
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "simdgen:", err)
		os.Exit(1)
	}
}
