package humanoid

import (
	"slices"
	"strings"
	"unicode"
)

// What rigs call each bone, as [jointKey] spells it, the likeliest first. A joint goes to the first bone that wants it,
// so Mixamo's "leg" is a shin and Kenney's a whole leg, and Rigify's "spine" is the hips.
var (
	trunkAliases = [...][]string{
		Hips:  {"hips", "hip", "pelvis", "spine", "root"},
		Chest: {"chest", "spine1", "spine002", "spine02", "torso", "upperchest", "spine2", "spine001", "spine", "body"},
		Head:  {"head", "spine006"},
	}
	armAliases = [3][]string{{"upperarm", "arm"}, {"lowerarm", "forearm", "elbow"}, {"hand", "wrist"}}
	legAliases = [3][]string{
		{"upperleg", "upleg", "thigh", "leg"}, {"lowerleg", "shin", "calf", "knee", "leg"}, {"foot", "ankle"},
	}
)

// What packs call each state's clip, as [clipKey] spells it, the best first.
var clipAliases = [States][]string{
	Idle: {"idle", "unarmedidle", "breathingidle", "standingidle", "stand", "standing"},
	Walk: {"walk", "walking", "standardwalk"},
	Run:  {"run", "running", "jog", "jogging", "sprint", "standardrun", "fastrun", "slowrun"},
	Backward: {
		"runback", "runbackward", "runningbackward", "runningbackwards", "walkback", "walkbackward",
		"walkbackwards", "walkingbackward", "walkingbackwards",
	},
	Jump:   {"jump", "jumping", "jumpup", "jumpingup", "jumpidle"},
	Fall:   {"fall", "fallingidle", "falling", "jumpidle"},
	Kick:   {"kick", "kicking", "unarmedmeleeattackkick", "attackkickright", "meleeunarmedattackkick", "kickright"},
	Attack: {"attack", "2hmeleeattackchop", "melee2hattackchop", "attackmeleeright", "punch", "punching", "slash"},
	Cheer:  {"cheer", "cheering", "victory", "emoteyes", "dance"},
}

// aliases returns what rigs call a bone, and "l" or "r" for one of a pair.
func (b Bone) aliases() (names []string, side string) {
	switch {
	case b >= UpperLegR:
		return legAliases[b-UpperLegR], "r"
	case b >= UpperLegL:
		return legAliases[b-UpperLegL], "l"
	case b >= UpperArmR:
		return armAliases[b-UpperArmR], "r"
	case b >= UpperArmL:
		return armAliases[b-UpperArmL], "l"
	}
	return trunkAliases[b], ""
}

// words splits a name at its marks, capitals and numbers, in small letters. A namespace is left out.
func words(name string) []string {
	var spaced strings.Builder
	var last rune
	for _, letter := range name[strings.LastIndexAny(name, ":|")+1:] {
		if unicode.IsUpper(letter) && unicode.IsLower(last) || unicode.IsDigit(letter) != unicode.IsDigit(last) {
			spaced.WriteByte(' ')
		}
		last = letter
		if !unicode.IsLetter(letter) && !unicode.IsDigit(letter) {
			letter = ' '
		}
		spaced.WriteRune(unicode.ToLower(letter))
	}
	return strings.Fields(spaced.String())
}

func isNumber(word string) bool { return word[0] >= '0' && word[0] <= '9' }

// key is a name with what varies from tool to tool taken out.
type key struct {
	whole string
	stem  string // also without an ending that only tells it from its likes, such as a number
	side  string
}

// rank returns how well a key fits some aliases, where less is better, or None.
func (k key) rank(aliases []string) int {
	for i, alias := range aliases {
		switch alias {
		case k.whole:
			return 2 * i
		case k.stem:
			return 2*i + 1
		}
	}
	return None
}

func jointKey(name string) (k key) {
	var kept []string
	for _, word := range words(name) {
		switch word {
		case "l", "left", "r", "right":
			k.side = word[:1]
		case "mixamorig", "def", "j", "bip", "c":
		default:
			if kept != nil || !isNumber(word) {
				kept = append(kept, word)
			}
		}
	}
	k.whole = strings.Join(kept, "")
	if last := len(kept) - 1; last > 0 && isNumber(kept[last]) {
		k.stem = strings.Join(kept[:last], "")
	}
	return k
}

func clipKey(name string) key {
	all := words(name)
	stem := all
	for len(stem) > 1 {
		last := stem[len(stem)-1]
		if len(last) > 1 && !isNumber(last) && !slices.Contains([]string{"loop", "cycle", "forward", "fwd"}, last) {
			break
		}
		stem = stem[:len(stem)-1]
	}
	return key{whole: strings.Join(all, ""), stem: strings.Join(stem, "")}
}

// best returns the index of the key that best fits some aliases on a side, or None.
func best(keys []key, aliases []string, side string) int {
	found, least := None, 0
	for i, k := range keys {
		if rank := k.rank(aliases); rank != None && k.side == side && (found == None || rank < least) {
			found = i
			least = rank
		}
	}
	return found
}
