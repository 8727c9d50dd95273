package content

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"tumbledown/assets"
	"tumbledown/sim/level"
	"tumbledown/sim/world"
)

// LoadDisguised is [Load], with another name for each file whose path would show guests this machine's folders.
// A frame refers to files by their names, so a host must play by those too, from tick 0.
func LoadDisguised(source *assets.Level, extensions []world.System) (*Level, error) {
	l, err := Load(source, extensions)
	if err != nil {
		return nil, err
	}
	aliases := aliasesOf(slices.Sorted(maps.Keys(l.files)))
	if len(aliases) == 0 {
		return l, nil
	}
	files := map[string][]byte{}
	for name, data := range l.files {
		if alias, ok := aliases[name]; ok {
			name = alias
		}
		files[name] = data
	}
	file := level.File{Name: source.Name, Text: rename(source.Text, aliases)}
	disguised, err := Load(assets.FromFiles(file, files), extensions)
	if err != nil {
		return l, nil //nolint:nilerr // A model has such a path in it. That is no harm alone, and Prepare refuses it.
	}
	disguised.aliases = aliases
	return disguised, nil
}

// Disguise returns a JSON value with the level's files named as the level has them.
func (l *Level) Disguise(value string) string {
	if l.aliases == nil {
		return value
	}
	return string(rename([]byte(value), l.aliases))
}

// privateRoot returns how a file's name begins if it shows this machine's folders, and otherwise "".
// That is a whole path, or one that climbs out of the level's folder and down through the user's.
func privateRoot(name string) string {
	home, _ := os.UserHomeDir() // A server may have none.
	steps := strings.SplitAfter(name, "/")
	whole := steps[0] == "/" || len(steps[0]) == len("C:/") && steps[0][1] == ':'
	user := slices.IndexFunc(steps, func(step string) bool { return strings.EqualFold(step, filepath.Base(home)+"/") })
	switch {
	case user >= 0 && (whole || steps[0] == "../"):
		return strings.Join(steps[:user+1], "")
	case whole:
		return strings.Join(steps[:min(2, len(steps)-1)], "")
	}
	return ""
}

// aliasesOf replaces the folder that the files under each private root have in common. So they stay
// where they were to one another, and a model finds its textures.
func aliasesOf(names []string) map[string]string {
	groups := map[string][]string{}
	for _, name := range names {
		if root := privateRoot(name); root != "" {
			groups[root] = append(groups[root], name)
		}
	}
	aliases := map[string]string{}
	for number, root := range slices.Sorted(maps.Keys(groups)) {
		common, _ := path.Split(groups[root][0])
		for slices.ContainsFunc(groups[root], func(name string) bool { return !strings.HasPrefix(name, common) }) {
			common, _ = path.Split(strings.TrimSuffix(common, "/"))
		}
		for _, name := range groups[root] {
			aliases[name] = fmt.Sprintf("<folder %d>/%s", number+1, name[len(common):])
		}
	}
	return aliases
}

// rename changes the strings in some JSON that name files. What is not JSON is left for its reader to refuse.
func rename(text []byte, aliases map[string]string) []byte {
	root, err := hujson.Parse(text)
	if err != nil {
		return text
	}
	for value := range root.All() {
		if literal, ok := value.Value.(hujson.Literal); ok && literal.Kind() == '"' {
			if alias, ok := aliases[path.Clean(strings.ReplaceAll(literal.String(), `\`, "/"))]; ok {
				value.Value = hujson.String(alias)
			}
		}
	}
	return root.Pack()
}
