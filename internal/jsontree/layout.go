package jsontree

import (
	"slices"
	"strings"
)

// Item is an element of a list, or a member of an object, with the spaces and comments around it.
// It is written as Before, Body, After, a comma, and Remark.
type Item struct {
	Before, Body, After string
	Remark              string // a comment that ends its line
}

// Items is all that stands between two brackets.
type Items struct {
	List          []Item
	TrailingComma bool
	Closing       string // what comes before the closing bracket
}

// Split parts a list or an object that was read from text.
func (v *Value) Split(text string) Items {
	var items Items
	values := v.Open().Items
	from := int(v.start) + 1
	for i, value := range values {
		next := int(v.end) - 1
		if i+1 < len(values) {
			next = int(values[i+1].head)
		}
		item := Item{Before: text[from:value.head], Body: text[value.head:value.end]}
		from = int(value.end)
		items.TrailingComma = false
		for comma := range marks([]byte(text[from:next])) { // Nothing else can stand between two items.
			item.After = text[from : from+comma]
			from += comma + 1
			items.TrailingComma = true
		}
		if line, _, ends := strings.Cut(text[from:next], "\n"); ends && hasComment(line) && Blank([]byte(line)) {
			item.Remark = line
			from += len(line)
		}
		items.List = append(items.List, item)
	}
	items.Closing = text[from : v.end-1]
	return items
}

func hasComment(extra string) bool { return strings.TrimSpace(extra) != "" }

// String joins the items again.
func (items Items) String() string {
	var text strings.Builder
	remarked := false
	lead := func(extra string) {
		if remarked && !strings.HasPrefix(extra, "\n") {
			text.WriteByte('\n')
		}
		text.WriteString(extra)
	}
	for i, item := range items.List {
		lead(item.Before)
		text.WriteString(item.Body)
		text.WriteString(item.After)
		if items.TrailingComma || i < len(items.List)-1 {
			text.WriteByte(',')
		}
		text.WriteString(item.Remark)
		remarked = item.Remark != ""
	}
	lead(items.Closing)
	return text.String()
}

// Indent returns the line break and spaces that begin the item's line, or nothing if it shares a line.
func (item Item) Indent() string {
	start := strings.LastIndexByte(item.Before, '\n')
	if start < 0 {
		return ""
	}
	return item.Before[start : len(item.Before)-len(strings.TrimLeft(item.Before[start+1:], " \t"))]
}

// Bequeath returns what leads to the next item once this one is gone. The comments above
// it stay, as they may head a whole group.
func (item Item) Bequeath(next string) string {
	comments := strings.TrimRight(item.Before, " \t\r\n")
	switch {
	case comments == "" && strings.Contains(next, "\n"):
		return next
	case comments != "" && strings.HasPrefix(next, "\n"):
		return comments + next
	}
	return item.Before + strings.TrimLeft(next, " ")
}

func (items *Items) insert(at int, body string) {
	item := Item{Body: body}
	if len(items.List) > 0 {
		item.Before = items.List[min(at, len(items.List)-1)].Indent()
		if item.Before == "" && at > 0 {
			item.Before = " "
		} else if item.Before == "" {
			item.Before = items.List[0].Before
			items.List[0].Before = " "
		}
	}
	items.List = slices.Insert(items.List, at, item)
}

func (items *Items) remove(at int) {
	if next := at + 1; next < len(items.List) {
		items.List[next].Before = items.List[at].Bequeath(items.List[next].Before)
	} else if hasComment(items.List[at].Before) {
		items.Closing = items.List[at].Bequeath(items.Closing)
	}
	items.List = slices.Delete(items.List, at, at+1)
}
