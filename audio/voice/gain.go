//go:build cgo

package voice

// gainControl raises a quiet microphone's speech to an ordinary level, and never lowers any. It goes by syllables,
// so that it learns nothing from hum, clicks or silence, and does not swell in a pause.
type gainControl struct {
	gain      float32 // dB
	speech    float32 // the level of the loudest syllables lately, in dB of full scale
	syllables int

	extreme float32 // the peak of the syllable that is going on, or the trough since the last
	frames  int     // of that syllable; 0 between two
	echoed  int     // frames for which what is heard may still be the loudspeakers
}

// next takes the levels of a frame and of what was played meanwhile, and returns the dB to add.
func (g *gainControl) next(level, played float32) float32 {
	const (
		target, most = -20, 24 // dB
		rise         = 0.25    // dB a frame
		ceiling      = -9      // dB of full scale; a sudden shout is not clipped
		loud, echo   = -35, 15 // dB of full scale, frames
	)
	g.echoed--
	if played > loud {
		g.echoed = echo
	}
	g.follow(level)
	if g.syllables >= 3 {
		g.gain = min(g.gain+rise, most, max(target-g.speech, 0))
	}
	return min(g.gain, max(ceiling-level, 0))
}

func (g *gainControl) follow(level float32) {
	const (
		swing             = 10    // dB that a syllable rises and falls
		shortest, longest = 4, 40 // frames
		faintest          = -58   // dB of full scale; below it is somebody else, far off
		forget            = 0.2   // dB a syllable
	)
	switch {
	case g.frames == 0 && level < g.extreme+swing:
		g.extreme = min(g.extreme, level)
	case g.frames == 0 || level > g.extreme-swing:
		g.extreme = max(g.extreme, level)
		g.frames++
	default:
		if g.frames >= shortest && g.frames <= longest && g.extreme > faintest && g.echoed < -g.frames {
			if g.syllables == 0 {
				g.speech = g.extreme
			}
			g.speech = max(g.speech-forget, g.extreme)
			g.syllables++
		}
		g.extreme = level
		g.frames = 0
	}
}
