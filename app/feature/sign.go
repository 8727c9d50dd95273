package feature

import (
	"tumbledown/app/present"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

// signPresenter writes a sign's text on its board, and shows it on a card while the player is near and looks at it.
var signPresenter = present.Presenter{Update: readSigns, Draw: chalkBoards, HUD: drawSign}

const boardHeight = 1.35 // m, of the middle of the built-in sign's

// chalkBoards writes on the signs that have the built-in model.
func chalkBoards(s *present.Scene) {
	const width, face = 1.36, -0.052 // m
	board := geom.Pose{Position: geom.V(0, boardHeight, face), Orientation: geom.AxisAngle(up, geom.Pi)}.Affine()
	board.Linear = board.Linear.Scale(width)
	for e, sign := range presentation.Signs.All(s.Frame) {
		model := s.Model(e)
		if sign.Text == 0 || model == nil || !s.Near(s.Pose(e).Position) {
			continue
		}
		if part := &model.Parts[0]; part.File == "sign" || part.File == world.BuiltIn.Qualify("sign") {
			s.Texts = append(s.Texts, present.Text{
				Text: s.Frame.Library().String(sign.Text), Place: s.Pose(e).Affine().Mul(part.Transform).Mul(board),
			})
		}
	}
}

// reading is the sign's text that is on show.
type reading struct {
	text    world.Text
	opacity float32
}

func readSigns(v *present.View) {
	const fade = 0.15 // s
	r, text := present.State[reading](v, 0), signInView(v)
	if r.opacity == 0 {
		r.text = text
	}
	if text != 0 && text == r.text {
		r.opacity = min(r.opacity+v.Elapsed/fade, 1)
	} else {
		r.opacity = max(r.opacity-v.Elapsed/fade, 0)
	}
}

// signInView returns the text of the near sign that is closest to the middle of the picture, or zero.
func signInView(v *present.View) (text world.Text) {
	const farthest = 3    // m
	least := float32(1.2) // m beside the line of sight
	if v.Avatar == 0 {
		return 0
	}
	for e, sign := range presentation.Signs.All(v.Frame) {
		board := v.Pose(e).Apply(geom.Up(boardHeight * world.Nodes.Get(v.Frame, e).Scale.Y))
		for _, point := range [...]geom.Vec3{board, v.Center(e)} { // A sign may be anything, of any shape.
			seen := v.Camera.Unapply(point)
			beside := geom.V(seen.X, seen.Y, 0).Length()
			if seen.Length() < farthest && beside < min(least, -seen.Z) && isInSight(v, e, point) {
				least = beside
				text = sign.Text
			}
		}
	}
	return text
}

// isInSight reports whether none of the level but an entity itself hides a point of it.
func isInSight(v *present.View, e ecs.Entity, point geom.Vec3) bool {
	const thickness = 0.15 // m of a wall that it may be sunk in
	f, way := v.Frame, point.Sub(v.Camera.Position)
	hit, found := f.Physics.Ray(v.Camera.Position, way, physics.Filter{
		Skip: func(body physics.BodyID) bool { return f.Physics.Motion(body) == physics.Dynamic },
	})
	return !found || hit.Position.Distance(point) < thickness || f.Above(ecs.Entity(hit.Owner), presentation.Signs) == e
}

func drawSign(h *present.HUD) {
	if r := present.State[reading](h.View, 0); r.opacity > 0 {
		h.Faded(r.opacity).Placard(h.Height-156+10*(1-r.opacity), h.Frame.Library().String(r.text))
	}
}
