package level

import (
	"cmp"
	"maps"
	"slices"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Draft is a level that an editor builds piece by piece, so that a change costs no more than what it changes.
// A piece that is wrong spoils no other.
// Its frame can be drawn and inspected, but has no physics, and cannot be stepped.
type Draft struct{ b *builder }

// Piece is one of a level's "entities" in a [Draft].
type Piece struct {
	Name   string // the one that it has or is given
	Text   []byte // its JSON
	Within *Space // its parent's, or nil. In a draft that only places it: its entities are not below the parent's.

	Entities []ecs.Entity // the root first; each keeps its number for as long as it keeps its name
	Err      error        // why it did not load whole

	made []made
	root geom.Pose // in the instance's space
}

// NewDraft returns a draft with the built-in configs and no pieces.
func NewDraft(game *world.Game, scenes Scenes) (*Draft, error) {
	l := newLoader(game, scenes)
	return &Draft{newBuilder(l, l.frame.Stores())}, l.loadConfigs(nil, nil)
}

// Frame returns what has been built.
func (d *Draft) Frame() *world.Frame { return d.b.frame }

// Configure takes the settings and configs of a level, or if they are wrong the built-in ones.
// It reports whether there are the same configs as before. If not, the pieces that it has are of no more use.
func (d *Draft) Configure(file File) (same bool, err error) {
	before := d.b.frame.Library().ConfigNames()
	keys, err := readKeys(file)
	if err == nil {
		err = d.b.loadConfigs(keys.settings, keys.configs)
	}
	if err != nil {
		_ = d.b.loadConfigs(nil, nil) // NewDraft has done this once.
	}
	return slices.Equal(before, d.b.frame.Library().ConfigNames()), err
}

// Put builds pieces, in place of what they were. They may name one another.
func (d *Draft) Put(pieces ...*Piece) {
	b := d.b
	b.spare = map[string]ecs.Entity{}
	for _, p := range slices.Backward(pieces) {
		for _, m := range p.made {
			d.strip(m.entity)
			if d.release(m) {
				b.spare[m.name] = m.entity
			} else {
				b.stores.Destroy(m.entity)
			}
		}
	}
	for _, p := range pieces {
		d.place(p)
	}
	for _, e := range b.spare {
		b.stores.Destroy(e)
	}
	for _, p := range pieces {
		for i, m := range p.made {
			if err := b.fill(m); err != nil {
				p.Err = cmp.Or(p.Err, err)
				p.made[i].broken = true
				d.strip(m.entity) // What is half read may refer to nothing.
			}
		}
	}
}

func (d *Draft) place(p *Piece) {
	b := d.b
	entry, err := jsontree.Parse(jsontree.Source{Text: p.Text})
	var in *instance
	if err == nil {
		in, err = b.readEntry(entry)
	}
	if err != nil {
		in = newInstance("", emptyPrefab(""))
	}
	if p.Within != nil {
		err = cmp.Or(err, in.moveInto(*p.Within))
	}
	in.name = p.Name
	b.made = nil
	b.problems = nil
	b.place(in)
	p.made = b.made
	p.Err = cmp.Or(err, b.problems.join())
	p.Entities = nil
	for _, m := range p.made {
		p.Entities = append(p.Entities, m.entity)
	}
	p.root = in.pose.Relative(world.Nodes.Get(b.stores, p.Entities[0]).Local)
	b.problems = nil
}

func (d *Draft) unreserve(e ecs.Entity) {
	if release := d.b.reserved[e]; release != nil {
		release()
		delete(d.b.reserved, e)
	}
}

func (d *Draft) strip(e ecs.Entity) {
	d.unreserve(e)
	for _, kind := range d.b.kinds {
		kind.Remove(d.b.stores, e)
	}
}

// release frees an entity's name, unless another of the same name has taken it.
func (d *Draft) release(m made) bool {
	own := d.b.byName[m.name] == m.entity
	if own {
		delete(d.b.byName, m.name)
	}
	return own
}

// Move is a quick [Draft.Put] for a piece whose pose in the world alone has changed.
func (d *Draft) Move(p *Piece, pose geom.Pose) {
	world.Nodes.Get(d.b.stores, p.Entities[0]).Local = pose.Mul(p.root)
}

// Rename is a quick [Draft.Put] for pieces whose names alone have changed. They may take one another's.
func (d *Draft) Rename(pieces ...*Piece) {
	for _, p := range pieces {
		for _, m := range p.made {
			d.release(m)
		}
	}
	for _, p := range pieces {
		old := len(p.made[0].name)
		for i := range p.made {
			m := &p.made[i]
			m.name = p.Name + m.name[old:]
			d.b.byName[m.name] = m.entity
			d.b.frame.SetName(m.entity, world.Name{Instance: d.b.frame.Library().Intern(m.name)})
		}
	}
}

// Remove takes a piece out.
func (d *Draft) Remove(p *Piece) {
	for _, m := range slices.Backward(p.made) {
		d.unreserve(m.entity)
		d.release(m)
		d.b.stores.Destroy(m.entity)
	}
	p.made = nil
	p.Entities = nil
}

// Check returns the first thing about a piece that would stop the level from loading.
func (d *Draft) Check(p *Piece) error {
	err := p.Err
	for i := 0; err == nil && i < len(p.Entities); i++ {
		_, err = d.b.checkPlaced(p.Entities[i])
	}
	return err
}

// Forget drops what it has read of a prefab, by its clean path, and of all that hold it.
// It returns what tells the pieces that must be put again.
func (d *Draft) Forget(file string) (stale func(*Piece) bool) {
	known := map[*prefab]bool{}
	var uses func(*prefab) bool
	uses = func(p *prefab) bool {
		if _, seen := known[p]; !seen {
			known[p] = p.file == file || slices.ContainsFunc(p.holds, uses)
		}
		return known[p]
	}
	maps.DeleteFunc(d.b.prefabs, func(_ string, read readPrefab) bool { return read.err != nil || uses(read.prefab) })
	return func(p *Piece) bool { return p.Err != nil || uses(p.made[0].in.prefab) }
}
