// Package inspect is the live inspector's panels. What they do is in packages deck, history, overlay and tuning.
package inspect
