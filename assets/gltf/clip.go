package gltf

import (
	"fmt"

	"github.com/qmuntal/gltf"
)

// A Clip is one of a file's animations. A [Pose] plays it.
type Clip struct {
	Name     string  // "animation" and its index, if the file gives none
	Duration float32 // seconds
	channels []channel
}

// A channel is the keys of one property of one node.
type channel struct {
	node          int
	path          gltf.TRSProperty
	interpolation gltf.Interpolation
	times         []float32 // in order
	values        []float32 // for each key, the property; a cubic spline has a tangent before it and one after
}

func (l *loader) clips() error {
	for i := range l.doc.Animations {
		source, err := at(l.doc.Animations, "animations", i)
		if err != nil {
			return err
		}
		clip := Clip{Name: source.Name}
		if clip.Name == "" {
			clip.Name = fmt.Sprint("animation", i)
		}
		for j := range source.Channels {
			if err := l.addChannel(&clip, source, j); err != nil {
				return fmt.Errorf("animations[%d]: channels[%d]: %w", i, j, err)
			}
		}
		if clip.channels != nil {
			l.model.Clips = append(l.model.Clips, clip)
		}
	}
	return nil
}

// addChannel passes over a channel that moves nothing in the scene.
func (l *loader) addChannel(clip *Clip, animation *gltf.Animation, index int) error {
	source := animation.Channels[index]
	if source == nil || source.Target.Node == nil {
		return nil
	}
	if _, err := at(l.doc.Nodes, "nodes", *source.Target.Node); err != nil {
		return err
	}
	sampler, err := at(animation.Samplers, "samplers", source.Sampler)
	place, inScene := l.placeOf[*source.Target.Node]
	if err != nil || !inScene {
		return err
	}
	c := channel{node: place, path: source.Target.Path, interpolation: sampler.Interpolation}
	width, kind := 3, gltf.AccessorVec3
	switch c.path {
	case gltf.TRSRotation:
		width, kind = 4, gltf.AccessorVec4
	case gltf.TRSWeights:
		width, kind = len(l.model.Nodes[place].Weights), gltf.AccessorScalar
		if width == 0 {
			return nil
		}
	}
	if c.interpolation == gltf.InterpolationCubicSpline {
		width *= 3
	}
	if c.times, err = l.times(sampler.Input); err != nil {
		return fmt.Errorf("input: %w", err)
	}
	if c.values, err = l.flat(sampler.Output, kind); err != nil {
		return fmt.Errorf("output: %w", err)
	}
	if len(c.values) != width*len(c.times) {
		return fmt.Errorf("output: accessors[%d] has %d numbers, and %d keys need %d",
			sampler.Output, len(c.values), len(c.times), width*len(c.times))
	}
	clip.channels = append(clip.channels, c)
	clip.Duration = max(clip.Duration, c.times[len(c.times)-1])
	return nil
}

func (l *loader) times(index int) ([]float32, error) {
	times, err := l.flat(index, gltf.AccessorScalar)
	if err != nil {
		return nil, err
	}
	for i := 1; i < len(times); i++ {
		if times[i] < times[i-1] {
			return nil, fmt.Errorf("accessors[%d]: the time of key %d, %v s, is before that of the one before",
				index, i, times[i])
		}
	}
	return times, l.spend(len(times))
}

// flat returns the numbers of an accessor, one element after another.
func (l *loader) flat(index int, kind gltf.AccessorType) ([]float32, error) {
	if _, err := l.accessor(index, kind); err != nil {
		return nil, err
	}
	return once(l.keys, l.doc.Accessors, "accessors", index, func(a *gltf.Accessor) ([]float32, error) {
		elements, err := attribute[[4]float32](l, a)
		width := kind.Components()
		numbers := make([]float32, 0, width*len(elements))
		for _, element := range elements {
			numbers = append(numbers, element[:width]...)
		}
		return numbers, err
	})
}
