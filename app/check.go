package app

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"tumbledown/assets"
	"tumbledown/internal/problem"
	"tumbledown/sim/geom"
	"tumbledown/sim/level"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

type checkCommand struct {
	Files []string `arg:"" name:"file" help:"Levels, prefabs and models."`
	JSON  bool     `help:"Print a line of JSON for each file."`
}

// verdict is what check says of one file.
type verdict struct {
	File string `json:"file"`
	*modelSize
	Bones    map[string]string `json:"bones,omitzero"` // of a humanoid, each limb's joint
	Clips    map[string]string `json:"clips,omitzero"` // and each state's animation
	Problems []string          `json:"problems,omitempty"`
	Warnings []string          `json:"warnings,omitempty"`
}

// modelSize is of the default scene at rest, with instances counted.
type modelSize struct {
	Triangles int         `json:"triangles"`
	Min       *[3]float32 `json:"min"`
	Max       *[3]float32 `json:"max"`
}

func (k *checkCommand) Run(c *console) error {
	var failures []error
	for _, file := range k.Files {
		v := verdict{File: file}
		for _, p := range v.check(c.game) {
			if p.Warning {
				fmt.Fprintln(c.messages, "warning:", p)
				v.Warnings = append(v.Warnings, p.Error())
			} else {
				v.Problems = append(v.Problems, p.Error())
				failures = append(failures, p)
			}
		}
		var err error
		if k.JSON {
			err = json.NewEncoder(c.results).Encode(v)
		} else if v.Problems == nil {
			_, err = fmt.Fprintf(c.results, "%s: ok\n", file)
		}
		if err = cmp.Or(err, c.ctx.Err()); err != nil {
			return err
		}
	}
	return errors.Join(failures...)
}

// check measures a model, and returns the problems of any file.
func (v *verdict) check(game *assets.Game) []problem.Problem {
	opened, err := game.Open(v.File)
	if err != nil {
		return problem.List(err)
	}
	if level.IsModel(v.File) { // A prefab only has to load: whether it is well placed is a level's concern.
		var f *world.Frame
		f, err = opened.Load(0)
		if err == nil {
			v.modelSize = measure(f)
			v.matchRig(f.Library())
		}
	} else {
		err = opened.Check()
	}
	return append(problem.List(errors.Join(err, opened.Shareable(), opened.CheckImages())), opened.Omissions()...)
}

// matchRig says how a model that is a humanoid would be worn.
func (v *verdict) matchRig(library *world.Library) {
	for _, file := range library.SkinnedNames() {
		worn := presentation.Character{Model: world.Skinned(library.Intern(file))}
		if rig, err := worn.Fit(library, presentation.UsualHeight); err == nil {
			v.Bones = rig.BoneMatches()
			v.Clips = rig.ClipMatches()
		}
	}
}

func measure(f *world.Frame) *modelSize {
	size, box := &modelSize{}, geom.Box{}
	for e, node := range world.Nodes.All(f) {
		if node.Model == 0 {
			continue
		}
		for _, part := range f.Library().Model(node.Model).Parts {
			if part.Hidden() {
				continue
			}
			place := f.Pose(e).Affine().Mul(part.Transform)
			if first := place.Apply(part.Triangles.Vertices[0]); size.Triangles == 0 {
				box = geom.Box{Min: first, Max: first}
			}
			for _, vertex := range part.Triangles.Vertices {
				box = box.Include(place.Apply(vertex))
			}
			size.Triangles += len(part.Triangles.Indices) / 3
		}
	}
	if size.Triangles > 0 {
		size.Min = &[3]float32{box.Min.X, box.Min.Y, box.Min.Z}
		size.Max = &[3]float32{box.Max.X, box.Max.Y, box.Max.Z}
	}
	return size
}
