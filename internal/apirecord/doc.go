// Package apirecord holds the test that compares the exported Go names with those that have been promised. It has no code.
package apirecord
