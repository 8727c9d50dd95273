package gfx

import (
	"fmt"
	"slices"
	"strings"
)

// Quality is how much a frame may cost.
type Quality uint8

// The qualities.
const (
	Low    Quality = iota // one pass, cheap enough for a software rasteriser
	Medium                // adds normal maps, lamps' shadows, bloom, ambient occlusion and filtered edges
	High                  // adds multisampling, and more and finer shadows
)

var qualityNames = []string{Low: "low", Medium: "medium", High: "high"}

// String returns "low", "medium" or "high".
func (q Quality) String() string { return qualityNames[min(q, High)] }

// MarshalText returns the quality's name.
func (q Quality) MarshalText() ([]byte, error) { return []byte(q.String()), nil }

// UnmarshalText takes a quality's name, in any letter case.
func (q *Quality) UnmarshalText(text []byte) error {
	index := slices.Index(qualityNames, strings.ToLower(string(text)))
	if index < 0 {
		return fmt.Errorf("unknown quality %q; want low, medium or high", text)
	}
	*q = Quality(index)
	return nil
}
