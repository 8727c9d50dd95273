package safefile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"tumbledown/internal/problem"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read returns a file of at most limit bytes, which is a whole number of MiB.
// Its errors leave the naming to the caller.
func Read(name string, limit int64) ([]byte, error) {
	data, err := readUpTo(name, limit)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, pathError.Err
	}
	return data, err
}

func readUpTo(name string, limit int64) ([]byte, error) {
	tooLarge := fmt.Errorf("the file is past the limit of %d MiB", limit>>20)
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("this is a folder, not a file")
	case info.Size() > limit:
		return nil, tooLarge
	}
	size := info.Size()
	// A pipe or a device tells none, and may never end. Pages that stay untouched cost nothing.
	if !info.Mode().IsRegular() {
		size = limit
	}
	data := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(file, limit)); err != nil {
		return nil, err
	}
	if more, _ := file.Read(make([]byte, 1)); more > 0 {
		return nil, tooLarge
	}
	return data.Bytes(), nil
}

// ReadText is [Read] and then [Text], with errors that name the file.
func ReadText(name string, limit int64) ([]byte, error) {
	data, err := Read(name, limit)
	if err != nil {
		return nil, problem.In(name).Wrap(err)
	}
	return Text(data), nil
}

// Text returns what a text editor has saved as UTF-8 with Unix line ends, whatever byte order mark and line ends it
// had. Without a mark it must be UTF-8 already: the parser refuses what is not, and knows the line.
func Text(data []byte) []byte {
	// These decoders replace what is wrong.
	text, _, _ := transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), data)
	if !bytes.ContainsRune(text, '\r') {
		return text
	}
	return bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
}
