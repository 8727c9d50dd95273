// Engine uses the physics and the navmesh by themselves, as their pages show.
package main

import (
	"fmt"
	"log"

	"tumbledown/sim/geom"
	"tumbledown/sim/nav"
	"tumbledown/sim/physics"
)

func main() {
	const owner = 1
	w := physics.NewWorld()
	crate := w.AddBody(owner, geom.At(geom.Up(2)), physics.BodyDef{Motion: physics.Dynamic, Mass: 20, GravityScale: 1})
	w.AddShape(crate, owner, physics.ShapeDef{Geometry: physics.Box(geom.V(0.8, 0.8, 0.8)), Friction: 0.6})
	for range 60 {
		w.Step(physics.Settings{Gravity: geom.Up(-9.81), Sleep: true})
	}
	fmt.Printf("after a second it is at %.0f m\n", w.Pose(crate).Position.Y)

	solids := []nav.Solid{{
		Vertices: []geom.Vec3{geom.V(-5, 0, -5), geom.V(5, 0, -5), geom.V(5, 0, 5), geom.V(-5, 0, 5)},
		Indices:  []uint32{0, 2, 1, 0, 3, 2},
	}}
	config := nav.Config{Radius: 0.4, Height: 1.8, Climb: 0.4, Slope: 45, CellSize: 0.15, CellHeight: 0.05}
	mesh, err := nav.Bake(solids, config)
	if err != nil {
		log.Fatal(err)
	}
	var q nav.Query
	path, reached := q.Path(mesh, geom.V(-3, 0, 0), geom.V(3, 0, 0), nil)
	fmt.Println("a path of", len(path), "points, reached:", reached)
}
