package client

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"tumbledown/netplay/internal/content"
	"tumbledown/netplay/internal/wire"
)

// download is a level on its way in, and then loaded. It outlasts connections, so no file comes twice.
type download struct {
	entries  []wire.Entry
	hash     wire.Hash
	epoch    wire.Epoch
	asking   bool // the room of this connection waits for a Want or a Ready
	searched bool // the cache has been
	contents [][]byte
	missing  map[int]bool // true until it has arrived, and there until it is checked
	total    int64        // bytes that were not in the cache
	level    *content.Level
	partial  partial
}

// partial is the start of a compressed file whose sending was broken off.
type partial struct {
	index int
	bytes []byte
}

// before returns what came of a file before a blob, and whether that is all that the blob leaves out.
func (b partial) before(m *wire.File) (bytes []byte, whole bool) {
	if m.From == 0 || m.Index != b.index || m.From > len(b.bytes) {
		return nil, m.From == 0
	}
	return b.bytes[:m.From], true
}

// arriving returns the file that is on its way in, or nil, and as much of its blob as has come.
func (c *Client) arriving() (file *wire.File, body []byte, length int) {
	if c.connection == nil || c.download == nil {
		return nil, nil, 0
	}
	header, body, length := c.connection.link.Downloading()
	m, _ := wire.Decode(header)
	if file, ok := m.(*wire.File); ok && file.Epoch == c.download.epoch && c.download.missing[file.Index] {
		return file, body, length
	}
	return nil, nil, 0
}

// keepPartial saves what has come of a file, before the connection or the epoch that brings it ends.
func (c *Client) keepPartial() {
	if file, body, _ := c.arriving(); file != nil {
		if before, whole := c.download.partial.before(file); whole {
			c.download.partial = partial{file.Index, slices.Concat(before, body)}
		}
	}
}

func (c *Client) fetch(m *wire.Level) {
	c.keepPartial()
	d := c.download
	if hash := content.HashOf(m.Files); d == nil || d.hash != hash {
		d = &download{entries: m.Files, hash: hash, missing: map[int]bool{}}
		c.download = d
		c.work(d, func() func() {
			contents, missing := c.options.Cache.Find(c.options.Game, d.entries)
			return func() {
				d.contents = contents
				d.searched = true
				for _, index := range missing {
					d.missing[index] = true
					d.total += int64(d.entries[index].Size)
				}
				c.ask(d)
				c.load(d)
			}
		})
	}
	d.epoch = m.Epoch
	d.asking = true
	c.ask(d)
}

// work runs a job whose result matters only while its download does.
func (c *Client) work(d *download, job func() func()) {
	c.hooks.Work(func() func() {
		done := job()
		return func() {
			if c.download == d && !c.ended {
				done()
			}
		}
	})
}

func (c *Client) ask(d *download) {
	want := wire.Want{Epoch: d.epoch}
	for index := range d.entries {
		if d.missing[index] {
			want.Files = append(want.Files, index)
		}
	}
	switch {
	case !d.searched || !d.asking:
	case len(want.Files) > 0:
		if want.Files[0] == d.partial.index {
			want.From = len(d.partial.bytes)
		}
		c.send(&want)
	case len(d.missing) == 0:
		d.asking = false
		c.send(&wire.Ready{Epoch: d.epoch})
	}
}

func (c *Client) takeFile(m *wire.File, packed []byte) {
	d := c.download
	if d == nil || m.Epoch != d.epoch || !d.missing[m.Index] {
		return
	}
	d.missing[m.Index] = false
	if m.From > 0 {
		before, _ := d.partial.before(m) // If that is not all of it, the file's hash will tell.
		packed = slices.Concat(before, packed)
		d.partial = partial{}
	}
	c.work(d, func() func() {
		data, err := content.Unpack(d.entries[m.Index], packed)
		if err != nil {
			return func() { c.refuseLevel(err) }
		}
		if err := c.options.Cache.Keep(d.entries[m.Index], data); err != nil {
			c.hooks.Log.Warn("a downloaded file cannot be cached", "error", err)
		}
		return func() {
			d.contents[m.Index] = data
			delete(d.missing, m.Index)
			if len(d.missing) == 0 {
				c.ask(d)
				c.load(d)
			}
		}
	})
}

func (c *Client) load(d *download) {
	if len(d.missing) > 0 {
		return
	}
	c.work(d, func() func() {
		if d.total > 0 {
			c.options.Cache.Trim()
		}
		level, err := content.Assemble(c.options.Game, d.entries, d.contents)
		return func() {
			d.level = level
			if err != nil {
				c.refuseLevel(err)
			}
			c.restore()
		}
	})
}

// refuseLevel ends the client. The cause has the server's words in it, which must not steer a terminal.
func (c *Client) refuseLevel(cause error) {
	c.Fail(fmt.Errorf("the host's level cannot be used: %.2000s", strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) || r == '\n' {
			return r
		}
		return unicode.ReplacementChar
	}, cause.Error())))
}

// progress returns how many bytes of the level have come, and how many are to.
func (c *Client) progress() (done, total int64) {
	d := c.download
	done = d.total
	for index, awaited := range d.missing {
		if awaited {
			done -= int64(d.entries[index].Size)
		}
	}
	if file, body, length := c.arriving(); file != nil {
		share := float64(file.From+len(body)) / float64(file.From+length)
		done += int64(share * float64(d.entries[file.Index].Size))
	} else if d.missing[d.partial.index] {
		done += int64(min(len(d.partial.bytes), d.entries[d.partial.index].Size))
	}
	return done, d.total
}
