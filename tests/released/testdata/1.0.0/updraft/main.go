package main

import (
	"tumbledown/app"
	"tumbledown/sim/kcc"
	"tumbledown/sim/world"
)

type Updraft struct {
	Priority int32
	Lift     float32 `default:"15" unit:"m/s²"`
}

func (u *Updraft) PrepareData(m *kcc.Move) { m.Gravity.Y += u.Lift }

func main() {
	updrafts := kcc.NewProcessor[Updraft]("updraft", "Blows a character upward.")
	app.Main(world.System{Name: "updraft", Configs: []world.ConfigKind{updrafts}})
}
