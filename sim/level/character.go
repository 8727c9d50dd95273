package level

import (
	"cmp"
	"errors"
	"fmt"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/humanoid"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

// skinned reads the model that a character in a file of a folder names.
func (l *loader) skinned(user world.Origin, name, folder string) (world.Skinned, error) {
	p, err := l.prefabFor(user, name, folder)
	if err != nil {
		return 0, err
	}
	model := world.Skinned(l.frame.Library().Intern(p.file))
	if l.frame.Library().Skinned(model) == nil {
		return 0, fmt.Errorf("%s has no skin: export it with its armature", jsontree.Quote(name))
	}
	return model, nil
}

// fitCharacter gives a character that names no model its prefab's own, if that has a skin. It refuses a name that the
// model lacks, at the line where that is written.
func (b *builder) fitCharacter(m made) error {
	character := presentation.Characters.Get(b.stores, m.entity)
	if character == nil {
		return nil
	}
	if own := world.Skinned(b.frame.Library().Intern(m.in.prefab.file)); b.frame.Library().Skinned(own) != nil {
		character.Model = cmp.Or(character.Model, own)
	}
	_, err := character.Fit(b.frame.Library(), presentation.UsualHeight)
	if err == nil {
		return nil
	}
	place := b.topmost(m.in, m.node, presentation.Characters)
	fault, _ := errors.AsType[humanoid.Fault](err)
	for _, key := range fault.Keys {
		place = cmp.Or(place.Open().Member(key), place)
	}
	return m.in.errorAt(place, fmt.Errorf("character: %w", err))
}
