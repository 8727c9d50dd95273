package gltf

import (
	"math"
	"slices"
	"sort"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/qmuntal/gltf"
)

// A Pose is where a model's nodes stand at one moment. It is for drawing: its last bits differ by CPU.
type Pose struct {
	World   []mgl32.Mat4 // of each node, in the scene's space
	Weights [][]float32  // of each node's morph targets

	model   *Model
	nodes   []Node
	sampled []float32
}

// NewPose returns the model at rest.
func (m *Model) NewPose() *Pose {
	p := &Pose{World: make([]mgl32.Mat4, len(m.Nodes)), model: m, nodes: slices.Clone(m.Nodes)}
	for _, n := range m.Nodes {
		if n.IsInstance {
			p.Weights = append(p.Weights, p.Weights[n.Parent])
		} else {
			p.Weights = append(p.Weights, slices.Clone(n.Weights))
		}
	}
	p.Play(nil, 0)
	return p
}

// Together returns the indices of the clips that can play at once: each that moves nothing which one before it does.
// That is the first of a character's, and all of a scene's that has one for each object.
func (m *Model) Together() (clips []int) {
	type property struct {
		node int
		path gltf.TRSProperty
	}
	taken := map[property]bool{}
	for i, clip := range m.Clips {
		if !slices.ContainsFunc(clip.channels, func(c channel) bool { return taken[property{c.node, c.path}] }) {
			clips = append(clips, i)
			for _, c := range clip.channels {
				taken[property{c.node, c.path}] = true
			}
		}
	}
	return clips
}

// Play puts the pose where the clips with the given indices have it, after looping for so many seconds.
// What they do not move is at rest.
func (p *Pose) Play(clips []int, seconds float64) {
	p.reset()
	for _, index := range clips {
		clip, time := &p.model.Clips[index], 0.0
		if duration := float64(clip.Duration); duration > 0 {
			time = seconds - duration*math.Floor(seconds/duration)
		}
		for i := range clip.channels {
			c := &clip.channels[i]
			c.sample(float32(time), p.property(c))
		}
	}
	p.place()
}

func (p *Pose) reset() {
	copy(p.nodes, p.model.Nodes)
	for i := range p.nodes {
		copy(p.Weights[i], p.nodes[i].Weights)
	}
}

// property returns the numbers of the pose that a channel moves.
func (p *Pose) property(c *channel) []float32 {
	return p.nodes[c.node].property(c.path, p.Weights[c.node])
}

func (n *Node) property(path gltf.TRSProperty, weights []float32) []float32 {
	return [...][]float32{
		gltf.TRSTranslation: n.Translation[:], gltf.TRSRotation: n.Rotation[:],
		gltf.TRSScale: n.Scale[:], gltf.TRSWeights: weights,
	}[path]
}

// place works out where each node is in the scene.
func (p *Pose) place() {
	for i := range p.nodes {
		p.World[i] = p.nodes[i].local()
		if p.nodes[i].Parent != None {
			p.World[i] = p.World[p.nodes[i].Parent].Mul4(p.World[i])
		}
	}
}

// AppendJoints appends, for each joint of a skin, the matrix from the mesh's space to the scene's.
func (p *Pose) AppendJoints(to []mgl32.Mat4, skin *Skin) []mgl32.Mat4 {
	for i, joint := range skin.Joints {
		to = append(to, p.World[joint].Mul4(skin.InverseBinds[i]))
	}
	return to
}

func (n *Node) local() mgl32.Mat4 {
	if n.Matrix != nil {
		return *n.Matrix
	}
	m := mgl32.Quat{W: n.Rotation[3], V: mgl32.Vec3(n.Rotation[:3])}.Normalize().Mat4()
	for column, scale := range n.Scale {
		m.SetCol(column, m.Col(column).Mul(scale))
	}
	copy(m[12:], n.Translation[:])
	return m
}

// sample finds the property at a time, by appendix C of the specification. A rotation is left to be normalised.
func (c *channel) sample(time float32, out []float32) {
	next := sort.Search(len(c.times), func(i int) bool { return c.times[i] > time })
	last, next := max(next-1, 0), min(next, len(c.times)-1)
	var t float32
	span := c.times[next] - c.times[last]
	if span > 0 && c.interpolation != gltf.InterpolationStep {
		t = (time - c.times[last]) / span
	}
	value := func(index int) []float32 { return c.values[index*len(out):][:len(out)] }
	if c.interpolation == gltf.InterpolationCubicSpline {
		from := value(3*last + 1)
		leaving := value(3*last + 2)
		arriving := value(3 * next)
		to := value(3*next + 1)
		eased := t * t * (3 - 2*t)
		for i := range out {
			out[i] = from[i] + (to[i]-from[i])*eased + span*t*(1-t)*(leaving[i]*(1-t)-arriving[i]*t)
		}
		return
	}
	from, to := value(last), value(next)
	a, b := 1-t, t
	if c.path == gltf.TRSRotation {
		a, b = slerpWeights(mgl32.Vec4(from).Dot(mgl32.Vec4(to)), t)
	}
	for i := range out {
		out[i] = a*from[i] + b*to[i]
	}
}

// slerpWeights returns the shares of two quaternions, given their dot product,
// that go the short way between them at an even pace.
func slerpWeights(dot, t float32) (a, b float32) {
	a, b = 1-t, t
	if angle := math.Acos(math.Abs(float64(dot))); angle > 1e-3 {
		a = float32(math.Sin(float64(a)*angle) / math.Sin(angle))
		b = float32(math.Sin(float64(b)*angle) / math.Sin(angle))
	}
	if dot < 0 {
		b = -b
	}
	return a, b
}
