package humanoid

import (
	"fmt"
	"slices"
	"strings"

	"tumbledown/internal/jsontree"
)

// find returns which of some names an author means.
func find(what, name string, names []string, keys ...string) (int, error) {
	if exact := slices.Index(names, name); exact >= 0 {
		return exact, nil
	}
	index, err := jsontree.Match(what, name, names)
	if err != nil {
		return 0, Fault{fmt.Errorf("%s: %w", strings.Join(keys, "."), err), keys}
	}
	return index, nil
}

// named returns the nodes that pass a test, and their names.
func (m *Model) named(passes func(*Node) bool) (nodes []int, names []string) {
	for i := range m.Nodes {
		if passes(&m.Nodes[i]) {
			nodes = append(nodes, i)
			names = append(names, m.Nodes[i].Name)
		}
	}
	return nodes, names
}

// JointNames returns the names of the nodes that move its skin.
func (m *Model) JointNames() []string {
	_, names := m.named(isJoint)
	return names
}

func isJoint(n *Node) bool { return n.IsJoint }

func (r *Rig) matchBones(o *Options) error {
	joints, names := r.named(isJoint)
	// Rigify has handles for the animator beside the bones that deform, with the very names that others give those.
	deforms := func(name string) bool { return strings.HasPrefix(name, "DEF-") }
	rigify := slices.ContainsFunc(names, deforms)
	keys := make([]key, len(r.Nodes))
	for i, name := range names {
		if !rigify || deforms(name) {
			keys[joints[i]] = jointKey(name)
		}
	}
	for b, name := range o.Bones {
		r.Joints[b] = None
		if name == "" {
			continue
		}
		index, err := find("joint", name, names, "bones", BoneNames[b])
		if err != nil {
			return err
		}
		if other := slices.Index(r.Joints[:b], joints[index]); other >= 0 {
			err := fmt.Errorf("bones: %s is both %s and %s", jsontree.Quote(name), BoneNames[other], BoneNames[b])
			return Fault{err, []string{"bones", BoneNames[b]}}
		}
		r.Joints[b] = joints[index]
		keys[joints[index]] = key{}
	}
	for b := range Bones {
		if r.Joints[b] == None {
			aliases, side := b.aliases()
			r.Joints[b] = best(keys, aliases, side)
		}
		if r.Joints[b] != None {
			keys[r.Joints[b]] = key{}
		}
	}
	r.Jaw = best(keys, []string{"jaw"}, "")
	r.shareOutNodes()
	return r.checkBones()
}

func (r *Rig) checkBones() error {
	var missing []string
	for _, b := range append([]Bone{Hips, Head}, Limbs[:]...) {
		if r.Joints[b] == None {
			missing = append(missing, BoneNames[b])
		}
	}
	if missing != nil {
		return fmt.Errorf(`no joint of the model is named like %s: if it stands on two legs, name those in "bones"`,
			strings.Join(missing, ", "))
	}
	return nil
}

// shareOutNodes gives each node to the nearest bone at or above it, or else to the hips.
func (r *Rig) shareOutNodes() {
	r.BoneOf = make([]Bone, len(r.Nodes))
	for i, node := range r.Nodes {
		if b := slices.Index(r.Joints[:], i); b >= 0 {
			r.BoneOf[i] = Bone(b)
		} else if node.Parent != None {
			r.BoneOf[i] = r.BoneOf[node.Parent]
		}
	}
}

func (r *Rig) matchClips(o *Options) (err error) {
	keys := make([]key, len(r.Clips))
	for i, name := range r.Clips {
		keys[i] = clipKey(name)
	}
	for state, name := range o.Clips {
		if name == "" {
			r.ClipOf[state] = best(keys, clipAliases[state], "")
		} else if r.ClipOf[state], err = find("clip", name, r.Clips, "clips", StateNames[state]); err != nil {
			return err
		}
	}
	return nil
}

func (r *Rig) hide(o *Options) error {
	r.Hidden = make([]bool, len(r.Nodes))
	if o.Hide == [MostHidden]string{} {
		r.hideSpares()
	}
	_, names := r.named(func(*Node) bool { return true })
	for _, name := range o.Hide {
		if name == "" || name == Nothing {
			continue
		}
		index, err := find("node", name, names, "hide")
		if err != nil {
			return err
		}
		r.Hidden[index] = true
	}
	r.HideBelow(r.Hidden)
	return nil
}

// HideBelow hides every node that is below a hidden one.
func (m *Model) HideBelow(hidden []bool) {
	for i, node := range m.Nodes {
		hidden[i] = hidden[i] || node.Parent != None && hidden[node.Parent]
	}
}

// hideSpares leaves one thing in each hand. Kits put every weapon there at once, for a game to choose from.
func (r *Rig) hideSpares() {
	kept := map[int]int{} // by parent
	for i, node := range r.Nodes {
		if !r.InHand(i) {
			continue
		}
		rival, taken := kept[node.Parent]
		if taken && !slices.Contains(words(r.Nodes[rival].Name), "offhand") {
			r.Hidden[i] = true
			continue
		}
		if taken {
			r.Hidden[rival] = true
		}
		kept[node.Parent] = i
	}
}
