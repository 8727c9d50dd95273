package world

import (
	"cmp"
	"fmt"
	"slices"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
)

// MaxEntities is the most that a level may have, or that edits may bring it to.
const MaxEntities = 100_000

// HasRoomFor reports whether one more of a prefab would keep within [MaxEntities].
func (f *Frame) HasRoomFor(prefab Prefab) bool {
	template, _ := f.library.Template(prefab)
	return f.entities.Len()+template.Len() <= MaxEntities
}

// Merge lays JSON over one of an entity's components, as a level's is laid over a prefab's: an object adds the
// component or changes its keys, and null removes it. If that would break a rule, nothing changes.
func (f *Frame) Merge(e ecs.Entity, kind ecs.Kind, keys *jsontree.Value) error {
	had, removes := f.entities.Has(e, kind), keys.Kind == jsontree.Null
	switch {
	case !kind.Authored() && (removes || !had):
		return fmt.Errorf("only the simulation adds and removes %s", jsontree.Quote(kind.Name()))
	case removes && !had:
		return nil
	}
	affected := []ecs.Entity{e}
	if kind == Bodies {
		affected = slices.Collect(f.Family(e)) // What it carries may not suit it, or need it.
	}
	undo := f.entities.Checkpoint(affected...)
	joints := slices.Clone(Joints.Of(f, e))
	if kind == Bodies && had {
		*Bodies.Get(f, e) = f.LiveBody(e)
	}
	err := f.mergeComponent(e, kind, keys)
	if err == nil {
		err = f.checkAll(affected, kind == Bodies && (removes || !had))
	}
	switch {
	case err != nil:
		undo()
	case removes:
		undo() // That was a trial: handlers are to hear of it while it is still there.
		kind.Remove(f, e)
	case kind == Joints:
		f.Observer().Changed(e, kind, had) // The new ones learn from the old how many turns they have made.
		f.removeJoints(joints)
	default:
		f.Observer().Changed(e, kind, had)
	}
	return err
}

// mergeComponent changes the stores alone.
func (f *Frame) mergeComponent(e ecs.Entity, kind ecs.Kind, keys *jsontree.Value) error {
	unshaped := kind == Colliders && !Colliders.Has(f, e) && cmp.Or(keys.Member("shape"), keys.Member("size")) == nil
	if err := f.entities.Merge(e, kind, keys, f.Names()); err != nil {
		return err
	}
	if collider := Colliders.Get(f, e); unshaped && collider != nil {
		collider.Shape = DefaultShape(f.entities, e)
	}
	return nil
}

// checkAll returns the first rule that some entities break. If they have a new body, their meshes first become hulls.
func (f *Frame) checkAll(entities []ecs.Entity, newBody bool) error {
	for _, e := range entities {
		if newBody {
			f.solidify(e)
		}
		if _, err := f.Check(e); err != nil {
			return err
		}
	}
	return nil
}

// SpawnMerged is [Frame.Spawn] for a prefab's name, or "" for none, and an object of components to lay over its root,
// or nil. If that would break a rule, nothing changes.
func (f *Frame) SpawnMerged(prefab, name string, pose geom.Pose, components *jsontree.Value) (err error) {
	template, root := f.library.bare, Node{Name: Name{Instance: f.library.Intern(name)}, Local: pose}
	if prefab != "" {
		if root.Prefab, template, err = f.library.loadPrefab(User, prefab); err != nil {
			return err
		}
	}
	if !f.HasRoomFor(root.Prefab) {
		return fmt.Errorf("a level has at most %d entities", MaxEntities)
	}
	made := f.graft(template, root, nil)
	altered, err := f.mergeComponents(made[0], components)
	if err == nil {
		err = f.checkAll(made, components.Member(f.library.game.NameOf(Colliders)).Member("shape") == nil)
	}
	if err != nil {
		f.entities.Ungraft(made)
		return err
	}
	f.altered = append(f.altered, altered...)
	f.Activate(made)
	return nil
}

func (f *Frame) mergeComponents(e ecs.Entity, components *jsontree.Value) (altered []Alteration, err error) {
	if components == nil {
		return nil, nil
	}
	kinds, names := f.library.game.Authored(User)
	members, err := components.Members("component", names...)
	for i := 0; err == nil && i < len(members); i++ {
		if members[i] != nil {
			err = f.mergeComponent(e, kinds[i], members[i])
			altered = append(altered, Alteration{e, kinds[i]})
		}
	}
	return altered, err
}
