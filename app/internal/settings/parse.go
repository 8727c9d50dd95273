package settings

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/tailscale/hujson"

	"tumbledown/sim/level"
)

var errNewer = errors.New("a later version of the game wrote it")

// contents is a file that is fit to use.
type contents struct {
	settings Settings
	tree     *hujson.Value // nil if it is blank
	unknown  error         // the first key that means nothing
}

// parse reads JSON with comments. What is left out keeps its default.
func parse(name string, text []byte) (contents, error) {
	if len(bytes.TrimSpace(text)) == 0 {
		return contents{settings: Defaults()}, nil
	}
	if err := level.CheckJSON(level.File{Name: name, Text: text}); err != nil {
		return contents{}, err
	}
	// It wants even the last comment to end in a newline.
	tree, err := hujson.Parse(append(bytes.TrimSuffix(text, []byte("\n")), '\n'))
	if err != nil {
		return contents{}, fmt.Errorf("%s: %w", name, err)
	}
	plain := plainJSON(tree)
	var header struct{ Format int }
	if json.Unmarshal(plain.Pack(), &header) == nil && header.Format > format {
		return contents{}, fmt.Errorf("%s: %w", name, errNewer)
	}
	blame := func(d decoder) error {
		offset, cause := d.culprit(plain, "", "")
		return fmt.Errorf("%s:%d: %w", name, 1+bytes.Count(text[:offset], []byte("\n")), cause)
	}
	read := contents{tree: &tree}
	if read.settings, err = lenient.decode(plain.String()); err != nil {
		return contents{}, blame(lenient)
	}
	if _, err := strict.decode(plain.String()); err != nil {
		read.unknown = fmt.Errorf("%w. It is kept, and has no effect", blame(strict))
	}
	read.settings.Format = format
	return read, nil
}

// plainJSON returns a tree without its comments, and with 2 for 2.0, which the decoder does not take for a whole
// number. Its offsets are still those of the text.
func plainJSON(tree hujson.Value) hujson.Value {
	plain := tree.Clone()
	plain.Standardize()
	for v := range plain.All() {
		if literal, ok := v.Value.(hujson.Literal); ok && literal.Kind() == '0' {
			if number := literal.Float(); number == math.Trunc(number) && math.Abs(number) < math.MaxInt32 {
				v.Value = hujson.Int(int64(number))
			}
		}
	}
	return plain
}

// A decoder is strict if it refuses unknown keys.
type decoder bool

const lenient, strict decoder = false, true

func (d decoder) decode(text string) (Settings, error) {
	s, reader := Defaults(), json.NewDecoder(strings.NewReader(text))
	if d == strict {
		reader.DisallowUnknownFields()
	}
	err := reader.Decode(&s)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return s, fmt.Errorf("this cannot be a JSON %s", mismatch.Value)
	} else if err != nil {
		return s, errors.New(strings.TrimPrefix(err.Error(), "json: "))
	}
	return s, s.check()
}

// culprit finds the innermost member that is refused when it stands alone, since the decoder names no place.
func (d decoder) culprit(value hujson.Value, before, after string) (offset int, cause error) {
	refusal := func(text string) error { _, err := d.decode(before + text + after); return err }
	if object, ok := value.Value.(*hujson.Object); ok && refusal("{}") == nil {
		for _, member := range object.Members {
			if opening := "{" + member.Name.String() + ":"; refusal(opening+member.Value.String()+"}") != nil {
				offset, cause = d.culprit(member.Value, before+opening, "}"+after)
				return offset, fmt.Errorf("%q: %w", nameOf(member), cause)
			}
		}
	}
	return value.StartOffset, refusal(value.String())
}

func nameOf(member hujson.ObjectMember) string { return member.Name.Value.(hujson.Literal).String() }
