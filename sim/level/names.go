package level

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"tumbledown/sim/world"
)

// IsAvatarName reports whether a name is kept for a player's avatar.
func IsAvatarName(name string) bool {
	digits, ok := strings.CutPrefix(name, "player")
	if !ok {
		return false
	}
	number, err := strconv.Atoi(digits)
	return err == nil && number >= 0 && number < world.MaxPlayers && digits == strconv.Itoa(number)
}

// FillNames makes the names of a level's entries that are left out, from their prefabs': crate, crate2.
func FillNames(names []string, prefab func(entry int) string) {
	taken, counts := make(map[string]bool, len(names)), map[string]int{}
	for _, name := range names {
		taken[name] = true
	}
	for i := range names {
		if names[i] != "" {
			continue
		}
		file := path.Base(fromLevel(cmp.Or(prefab(i), "entity"), ""))
		stem := strings.TrimSuffix(file, path.Ext(file))
		if !IsModel(file) {
			stem = strings.ToLower(stem)
		}
		for names[i] == "" {
			name := stem
			if counts[stem]++; counts[stem] > 1 {
				name += strconv.Itoa(counts[stem])
			}
			if !taken[name] && !IsAvatarName(name) {
				names[i], taken[name] = name, true
			}
		}
	}
}
