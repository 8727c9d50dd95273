// Package ui is the look that all panels share. ImGui reads % in most texts and ## in
// labels, and the widgets here show any text as it was typed. It imports only ImGui.
package ui
