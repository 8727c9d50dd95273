package session

import (
	"cmp"
	"fmt"
	"slices"

	"tumbledown/sim/feature/climb"
)

// Member is one of a party, and what they will be remembered for.
type Member struct {
	Number      int
	Name, Title string
	Deeds       []string // the most remarkable first
}

// deed is a column of the tallies.
type deed struct {
	title     string
	one, many string
	usual     float32 // in a climb
	count     func(climb.Tally) int32
}

var deeds = []deed{
	{"the Pack Mule", "hauled 1 kg", "hauled %d kg", 700, func(t climb.Tally) int32 { return t.Hauled }},
	{"the Monster Botherer", "felled a monster", "felled %d monsters", 12,
		func(t climb.Tally) int32 { return t.Felled }},
	{"the Lifeguard", "saved a friend", "saved %d friends", 1, func(t climb.Tally) int32 { return t.Rescues }},
	{"Gravity's Darling", "fell off once", "fell off %d times", 1.5, func(t climb.Tally) int32 { return t.Falls }},
	{"the Doormat", "was flattened once", "was flattened %d times", 12,
		func(t climb.Tally) int32 { return t.Knockdowns }},
	{"Fashionably Late", "missed the lift", "missed %d lifts", 0.7, func(t climb.Tally) int32 { return t.LeftBehind }},
	{"the Magpie", "found 1 gold", "found %d gold", 120, func(t climb.Tally) int32 { return t.Gold }},
}

// awardTitles gives each of a party a title for what is most out of the ordinary in their tally. No two share one,
// while there are others to give.
func awardTitles(tallies []climb.Tally, names []string) (party []Member) {
	type claim struct {
		member, deed int
		count        int32
	}
	var claims []claim
	for number, name := range names {
		i := slices.IndexFunc(tallies, func(t climb.Tally) bool { return int(t.Seat) == number+1 })
		for d := 0; d < len(deeds) && i >= 0; d++ {
			if count := deeds[d].count(tallies[i]); count > 0 {
				claims = append(claims, claim{len(party), d, count})
			}
		}
		if name != "" || i >= 0 {
			party = append(party, Member{Number: number, Name: cmp.Or(name, fmt.Sprint("Player ", number+1))})
		}
	}
	slices.SortStableFunc(claims, func(a, b claim) int {
		return cmp.Compare(float32(b.count)/deeds[b.deed].usual, float32(a.count)/deeds[a.deed].usual)
	})
	taken := map[int]bool{}
	for _, c := range claims {
		member, d := &party[c.member], deeds[c.deed]
		words := d.one
		if c.count > 1 {
			words = fmt.Sprintf(d.many, c.count)
		}
		if member.Title == "" && !taken[c.deed] {
			taken[c.deed] = true
			member.Title = d.title
			member.Deeds = slices.Insert(member.Deeds, 0, words)
		} else {
			member.Deeds = append(member.Deeds, words)
		}
	}
	for i := range party {
		party[i].Title = cmp.Or(party[i].Title, "Moral Support")
	}
	return party
}
