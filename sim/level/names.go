package level

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"tumbledown/sim/world"
)

// skippedAvatars is how many avatars' names a made-up name passes over. Stored levels refer to their entities by such
// names, so it does not follow the number of seats.
const skippedAvatars = 16

// IsAvatarName reports whether a name is one of player0 to player15, which no entity is given unless its author asks.
func IsAvatarName(name string) bool {
	digits, ok := strings.CutPrefix(name, "player")
	if !ok {
		return false
	}
	number, err := strconv.Atoi(digits)
	return err == nil && number >= 0 && number < skippedAvatars && digits == strconv.Itoa(number)
}

// FillNames makes the names of a level's entries that are left out, from their prefabs': crate, crate2.
// It returns the first entry that has each name.
func FillNames(names []string, prefab func(entry int) string) map[string]int {
	entries := make(map[string]int, len(names))
	stems := map[string]string{}
	counts := map[string]int{}
	for i, name := range slices.Backward(names) {
		if name != "" {
			entries[name] = i
		}
	}
	for i := range names {
		if names[i] != "" {
			continue
		}
		stem, known := stems[prefab(i)]
		if !known {
			stem = stemOf(prefab(i))
			stems[prefab(i)] = stem
		}
		count := counts[stem]
		for names[i] == "" {
			name := stem
			count++
			if count > 1 {
				var buffer [64]byte
				name = string(strconv.AppendInt(append(buffer[:0], stem...), int64(count), 10))
			}
			if _, taken := entries[name]; !taken && !IsAvatarName(name) {
				names[i] = name
				entries[name] = i
			}
		}
		counts[stem] = count
	}
	return entries
}

func stemOf(prefab string) string {
	file := path.Base(fromLevel(cmp.Or(prefab, "entity"), ""))
	if !IsModel(file) {
		file = strings.TrimPrefix(strings.ToLower(file), world.BuiltIn.Qualify(""))
	}
	return strings.TrimSuffix(file, path.Ext(file))
}
