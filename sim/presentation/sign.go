package presentation

import (
	"fmt"
	"unicode/utf8"

	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
)

// MaxSignText is the most characters that a sign can have.
const MaxSignText = 1000

// Sign is something to read.
type Sign struct {
	Text world.Text `help:"What it says, in up to 1000 characters."`
}

// Signs is the component for a [Sign].
var Signs = ecs.NewComponent[Sign]("sign", "Shows a text to a player who comes near and looks at it.")

func checkSign(f *world.Frame, e ecs.Entity) error {
	if length := utf8.RuneCountInString(f.Library().String(Signs.Get(f, e).Text)); length > MaxSignText {
		return fmt.Errorf("its text has %d characters, and the limit is %d", length, MaxSignText)
	}
	return nil
}
