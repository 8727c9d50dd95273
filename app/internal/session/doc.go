// Package session is the program's side of a game. A [Manager] starts, hosts, joins and ends the [netplay.Session]. A
// [LocalPlayer] is the person at this machine. [Hooks] give a game its script, and hand its ticks to the recording
// and the printed output. The manager also follows a climb: it saves it, counts it, and keeps its best [Moment].
//
// It may import netplay, sim, and app's packages lan, levels, portmap, record and saves.
// It knows nothing of the window or the editor.
package session
