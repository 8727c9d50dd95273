// Package sound is all that one player hears and says: it joins a match's frames and events, a room's voice
// packets and the devices to the mixer. It never changes a frame, and knows nothing of the window or the
// network, so a bot uses it too. It needs cgo, but for its [Settings]. It imports sim, assets and audio.
package sound
