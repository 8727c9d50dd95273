// Package view turns frames and events into what the renderer draws. It only ever reads them.
// Each file presents the feature of the same name in sim/feature. It imports sim, assets and gfx.
package view
