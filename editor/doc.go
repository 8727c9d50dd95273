// Package editor is the inspector: every entity, component and config of a live match, drawn
// from the schema. It changes nothing itself. An edit is a command, which goes into a tick's input.
//
// It imports sim and ImGui. Users' text never goes through ImGui's formats or labels.
package editor
