package presentation

import (
	"errors"

	"tumbledown/sim/world"
)

// VoiceOcclusion is how distance and walls change a voice.
type VoiceOcclusion struct {
	NearDistance float32 `default:"4" valid:"0.1 to 10000" range:"1 to 10" unit:"m" help:"Up to here a voice is at its full level."`
	HalfDistance float32 `default:"16" valid:"0.1 to 10000" range:"5 to 40" unit:"m" help:"At this distance a voice is at half volume."`
	Earshot      float32 `default:"40" valid:"0.1 to 20000" range:"10 to 100" unit:"m" help:"At this distance a voice is silent."`
	FarCutoff    float32 `default:"3000" valid:"50 to 20000" range:"500 to 20000" unit:"Hz" help:"The low-pass cutoff at earshot."`
	WallLevel    float32 `default:"0.7" valid:"0 to 1" range:"0 to 1" help:"What is left of its level around one corner."`
	WallCutoff   float32 `default:"2000" valid:"50 to 20000" range:"200 to 8000" unit:"Hz" help:"The low-pass cutoff around one corner."`
	SealedLevel  float32 `default:"0.35" valid:"0 to 1" range:"0 to 1" help:"What is left of its level with no path."`
	SealedCutoff float32 `default:"500" valid:"50 to 20000" range:"100 to 4000" unit:"Hz" help:"The low-pass cutoff when there is no path."`
	CornerShare  float32 `default:"0.35" valid:"0 to 1" range:"0 to 1" help:"Each further corner moves the level and cutoff this share of the way to the sealed values."`
}

// VoiceOcclusions is the type of config that holds a [VoiceOcclusion].
var VoiceOcclusions = world.NewConfigs[VoiceOcclusion]("voice_occlusion",
	"How distance and walls change a voice. Walls muffle other sounds alike.")

func checkVoiceOcclusion(_ *world.Frame, v *VoiceOcclusion) error {
	if v.NearDistance >= v.HalfDistance || v.HalfDistance >= v.Earshot {
		return errors.New("near_distance must be less than half_distance, and that less than earshot")
	}
	return nil
}
