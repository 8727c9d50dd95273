// Package pictures holds the tests and benchmarks that draw whole levels, from their files to pixels.
package pictures
