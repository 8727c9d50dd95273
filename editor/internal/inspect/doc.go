// Package inspect is how the live inspector answers its user: the selection, the free camera, dragging bodies,
// the keys for time, and what each panel lists and does. Package panels draws it.
// It imports the editor's other parts but for leveledit, netplay and sim, and never ImGui or a feature.
package inspect
