// Package panels draws the live inspector with ImGui, and forwards what is clicked to package inspect, which decides.
// Its caller draws the world. It does not import leveledit.
package panels
