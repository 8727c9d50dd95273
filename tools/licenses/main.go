// Licenses writes one file with the licences of all that is linked into a built program.
// It runs in the module that built it.
//
//	go run ./tools/licenses PROGRAM OUTPUT [TITLE=FILE...]
//
// The pairs add the licences of static libraries, of which Go knows nothing.
package main

import (
	"bytes"
	"cmp"
	"fmt"
	"log"
	"os"
	"strings"
)

// notice is where one licence's text is.
type notice struct {
	title, file string
	// The text starts at the first, and ends before the second. Empty means the file's own start or end.
	from, until string
}

func main() {
	log.SetFlags(0)
	if len(os.Args) < 3 {
		log.Fatal("usage: licenses PROGRAM OUTPUT [TITLE=FILE...]")
	}
	notices, err := linkedInto(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	for _, pair := range os.Args[3:] {
		title, file, _ := strings.Cut(pair, "=")
		notices = append(notices, notice{title: title, file: file})
	}
	if err := write(os.Args[2], notices); err != nil {
		log.Fatal(err)
	}
}

func write(output string, notices []notice) error {
	all := bytes.NewBufferString("Tumbledown is built with the work of others, under these licences.\n")
	rule := strings.Repeat("=", 78)
	for _, n := range notices {
		text, err := n.text()
		if err != nil {
			return fmt.Errorf("the licence of %s: %w", n.title, err)
		}
		fmt.Fprintf(all, "\n%s\n%s\n%s\n\n%s\n", rule, n.title, rule, text)
	}
	return os.WriteFile(output, all.Bytes(), 0o666)
}

func (n notice) text() (string, error) {
	data, err := os.ReadFile(n.file)
	if err != nil {
		return "", err
	}
	_, text, found := strings.Cut(strings.ReplaceAll(string(data), "\r\n", "\n"), n.from)
	if found && n.until != "" {
		text, _, found = strings.Cut(text, n.until)
	}
	if !found {
		return "", fmt.Errorf("%s has nothing from %q until %q", n.file, n.from, cmp.Or(n.until, "its end"))
	}
	return strings.Trim(n.from+text, "\n"), nil
}
