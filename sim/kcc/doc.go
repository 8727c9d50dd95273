// Package kcc is a kinematic character controller: it moves a capsule by steps of overlap and
// depenetration, and leaves every decision about how it should move to processors.
//
// A processor is a config with methods. Define a struct with a Priority, give it any of the
// stages, and list it in a system:
//
//	type Updraft struct {
//		Priority int32
//		Lift     float32 `default:"15" unit:"m/s²"`
//	}
//
//	func (u *Updraft) PrepareData(m *kcc.Move) { m.Gravity.Y += u.Lift }
//
//	var Updrafts = kcc.NewProcessor[Updraft]("updraft", "Blows a character upward.")
//
//	app.Main(world.System{Name: "updraft", Configs: []world.ConfigKind{Updrafts}})
//
// A level can then name it on a collider, and make more from it with "base". A processor must not
// change itself: what changes lives in components, so that it rolls back.
//
// To the rest of the game a KCC is an ordinary dynamic body. Whoever moves that body teleports it, and
// whoever changes its velocity gives it an impulse.
//
// The package imports world and no feature.
package kcc
