// Package view turns frames and events into what the renderer draws. It only ever reads them.
//
// For each drawn frame, hand a [View] the new events with [View.Present], and the moment with [View.Update].
// Then [View.Scene] gives what to draw. A file that is named as a feature of sim presents that feature.
// The package needs cgo, and imports sim, assets and gfx.
package view
