package assets

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/level"
)

// withAliases returns a copy of a level that has loaded, with another name for each file whose path would show this
// machine's folders. Mostly there is none, and it returns nil.
func (l *Level) withAliases() *Level {
	aliases := aliasesOf(slices.Sorted(maps.Keys(l.files)))
	if len(aliases) == 0 || l.Shareable() != nil {
		return nil
	}
	files := map[string][]byte{}
	for name, data := range l.files {
		files[cmp.Or(aliases[name], name)] = data
	}
	renamed := l.Game.FromFiles(level.File{Name: l.Name, Text: rename(l.Text, aliases)}, files)
	renamed.aliases = aliases
	return renamed
}

// Alias returns a JSON value with files named as a level from [Level.LoadAnonymous] has them.
func (l *Level) Alias(value string) string {
	if l.aliases == nil {
		return value
	}
	return string(rename([]byte(value), l.aliases))
}

// CheckPaths refuses a level that names a file by a path that shows this machine's folders.
func (l *Level) CheckPaths() error {
	for _, name := range slices.Sorted(maps.Keys(l.files)) {
		if privateRoot(name) != "" {
			return fmt.Errorf("%s cannot be hosted, as guests would see the path %s: "+
				"name that file by its path from the model or level that uses it", l.Name, name)
		}
	}
	return nil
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
			aliases[name] = fmt.Sprintf("(folder %d)/%s", number+1, name[len(common):])
		}
	}
	return aliases
}

// rename changes the strings in some JSON that name files. What is not JSON is left for its reader to refuse.
func rename(text []byte, aliases map[string]string) []byte {
	return []byte(jsontree.ReplaceStrings(string(text), func(_ jsontree.Path, value string) string {
		return cmp.Or(aliases[path.Clean(strings.ReplaceAll(value, `\`, "/"))], value)
	}))
}
