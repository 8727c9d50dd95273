// Package fastgpu has a Windows laptop with two graphics cards run the program on the fast one.
// It is imported for that effect. On Linux, the desktop entry asks.
package fastgpu
