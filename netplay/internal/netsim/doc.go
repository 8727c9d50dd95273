// Package netsim is tests alone. They run rooms and clients on a simulated network and
// a simulated clock, from a seed, so that minutes of a bad network take a moment.
package netsim
