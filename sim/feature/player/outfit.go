package player

import (
	"errors"
	"fmt"

	"tumbledown/sim/ecs"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

// outfit returns the prefab that a joining player gets, and the character that they wear, which may have no model.
// An avatar that is only a rigged model is worn by the game's own player.
func outfit(f *world.Frame, number int) (prefab world.Prefab, character presentation.Character) {
	prefab = f.Settings().Avatar
	if !Players.Has(f.Library().Template(prefab)) {
		character.Model = world.Skinned(prefab)
		usual, _ := f.NamesFor(world.BuiltIn).Find(prefab.Target(), "player") // It is the default, so it has loaded.
		prefab = world.Prefab(usual)
	}
	dresses := func(e ecs.Entity, _ *SpawnPoint) bool { return presentation.RigOf(f, e) != nil }
	if point := nth(f, number, dresses); point != 0 {
		character = *presentation.Characters.Get(f, point)
	}
	return prefab, character
}

func checkAvatar(f *world.Frame, settings *world.Settings) error {
	if Players.Has(f.Library().Template(settings.Avatar)) {
		return nil
	}
	worn := presentation.Character{Model: world.Skinned(settings.Avatar)}
	if f.Library().Skinned(worn.Model) == nil {
		return errors.New(`the root of the avatar's prefab needs a "player" component, unless it is a rigged model`)
	}
	if _, err := worn.Fit(f.Library(), presentation.UsualHeight); err != nil {
		return fmt.Errorf(`the avatar: %w (a "character" on a spawn point has such keys)`, err)
	}
	return nil
}
