package feature

import (
	"tumbledown/app/present"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/ragdoll"
)

// monsterHints teach how each breed is beaten, from when one is first met until one is seen to be.
var monsterHints = []present.Hint{
	weakness(&ogreBreed, "", "One kick will not fell an ogre. Throw a crate at it, or kick together", monster.Down),
	weakness(&impBreed, "grab", "Imps are thieves, but light. Grab one, and throw it at the rest", monster.Held),
	weakness(&ramBreed, "shout", "The ram charges at noise, and cannot stop. Shout by a drop, then step aside",
		monster.Dazed),
	weakness(&knightBreed, "", "Kicks bounce off the knight. Roll a barrel at his stilts", monster.Down),
	weakness(&gluttonBreed, "", "Feed the glutton until it is round, and then roll it away", monster.Full),
	{Action: "kick", Text: "Kick the glutton to get your friend back", Priority: 88, Due: seesFriendEaten},
}

func weakness(of *breed, action, text string, beaten monster.State) present.Hint {
	return present.Hint{
		Action: action, Text: text, Priority: 85, Practice: 0.1,
		Due: func(v *present.View) bool {
			met, status := nearestMonster(v)
			return met == of && !isDazed(status) && status.State != beaten
		},
		Doing: func(v *present.View) bool {
			met, status := nearestMonster(v)
			return met == of && status.State == beaten
		},
	}
}

// nearestMonster returns the nearest that the local player has near the middle of the picture, or nils.
func nearestMonster(v *present.View) (*breed, *monster.Status) {
	const cone = 0.8 // the cosine of its half angle
	var met *breed
	var nearest *monster.Status
	within := float32(13) // m
	for e, status := range monster.Monsters.All(v.Frame) {
		way := ragdoll.Center(v.Frame, e).Sub(v.Camera.Position)
		if way.Flat().Unit().Dot(v.Camera.Orientation.Heading().Forward()) > cone && sees(v, e, within) {
			met = breedOf(v.Frame, e)
			nearest = status
			within = way.Length()
		}
	}
	return met, nearest
}

func seesFriendEaten(v *present.View) bool {
	for e, meal := range monster.Meals.All(v.Frame) {
		if e != v.Avatar && playerName(v, e) != "" && sees(v, meal.By, 15) {
			return true
		}
	}
	return false
}
