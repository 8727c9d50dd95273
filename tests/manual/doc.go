// Package manual holds the test of the docs' links. It has no code.
package manual
