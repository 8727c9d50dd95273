package settings

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

var errNewer = errors.New("a later version of the game wrote it")

// parse reads JSON with comments. What is left out keeps its default.
func parse(text []byte) (Settings, error) {
	tree, err := hujson.Parse(text)
	if err != nil {
		return Settings{}, errors.New(strings.TrimPrefix(err.Error(), "hujson: "))
	}
	plain := tree.Clone()
	plain.Standardize()
	var header struct{ Format int }
	if json.Unmarshal(plain.Pack(), &header) == nil && header.Format > Format {
		return Settings{}, errNewer
	}
	s, err := decode(plain.Pack())
	if err != nil {
		place, key := culprit(plain, "", "")
		return s, fmt.Errorf("line %d: %s%w", 1+bytes.Count(text[:place], []byte("\n")), key, err)
	}
	s.Format = Format
	return s, nil
}

func decode(text []byte) (Settings, error) {
	s, decoder := Defaults(), json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&s)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return s, fmt.Errorf("this cannot be a JSON %s", mismatch.Value)
	} else if err != nil {
		return s, errors.New(strings.TrimPrefix(err.Error(), "json: "))
	}
	return s, s.check()
}

// culprit finds the innermost member that is refused when it stands alone, since the decoder names no place.
func culprit(value hujson.Value, before, after string) (offset int, key string) {
	refused := func(text string) bool { _, err := decode([]byte(before + text + after)); return err != nil }
	if object, ok := value.Value.(*hujson.Object); ok && !refused("{}") {
		for _, member := range object.Members {
			if opening := "{" + member.Name.String() + ":"; refused(opening + member.Value.String() + "}") {
				offset, key = culprit(member.Value, before+opening, "}"+after)
				return offset, fmt.Sprintf("%q: %s", nameOf(member), key)
			}
		}
	}
	return value.StartOffset, ""
}

func nameOf(member hujson.ObjectMember) string { return member.Name.Value.(hujson.Literal).String() }

// rewrite returns the text of some settings, with the comments and the order of the text that they were read from.
func rewrite(old []byte, s *Settings) ([]byte, error) {
	text, err := json.MarshalIndent(s, "", "\t")
	if err != nil {
		return nil, err
	}
	fresh, err := hujson.Parse(text)
	if err != nil {
		return nil, err
	}
	tree, err := hujson.Parse(old)
	if err != nil { // There was no file.
		return append(text, '\n'), nil //nolint:nilerr // So there is nothing to keep.
	}
	overlay(&tree, fresh)
	return tree.Pack(), nil
}

func overlay(old *hujson.Value, fresh hujson.Value) {
	to, wasObject := old.Value.(*hujson.Object)
	from, isObject := fresh.Value.(*hujson.Object)
	if !wasObject || !isObject {
		if !same(*old, fresh) {
			old.Value = fresh.Value
		}
		return
	}
	for _, member := range from.Members {
		found := false
		exact := slices.ContainsFunc(to.Members, func(m hujson.ObjectMember) bool { return nameOf(m) == nameOf(member) })
		for i, known := range to.Members { // A key may stand twice, and in any letter case; two friends may differ by that alone.
			taken := slices.ContainsFunc(from.Members, func(m hujson.ObjectMember) bool { return nameOf(m) == nameOf(known) })
			if nameOf(known) == nameOf(member) || !exact && !taken && strings.EqualFold(nameOf(known), nameOf(member)) {
				overlay(&to.Members[i].Value, member.Value)
				found = true
			}
		}
		if !found {
			to.Members = append(to.Members, member)
		}
	}
}

func same(a, b hujson.Value) bool {
	a, b = a.Clone(), b.Clone()
	a.Minimize()
	b.Minimize()
	return bytes.Equal(a.Pack(), b.Pack())
}
