package sim_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"tumbledown/sim/ecs"
	"tumbledown/sim/internal/levelschema"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

var update = flag.Bool("update", false, "write the generated files in docs afresh")

const referenceHead = `# Components and configs

This page lists every key of every component and config. [Levels](levels.md) says where they go.

- "It" is the entity that has the component, or that uses the config.
- A default of null means that the key is unset.
- A key in *italics* is state: the inspector shows it, and only the simulation sets it.
`

const referenceFoot = "\nThis page is generated from the schema, by `go test ./sim -run Current -update`.\n"

// entry is what the reference says of one component, or of one type of config.
type entry struct {
	name, suffix string // the suffix tells a config from a component of the same name
	text         string
}

func TestTheReferenceIsCurrent(t *testing.T) {
	f := simtest.Void(t).Frame().Clone()
	var authored, state []entry
	for _, kind := range f.Stores().Kinds() {
		switch {
		case kind.Authored():
			authored = append(authored, describeComponent(t, f, kind))
		case kind != world.Nodes:
			state = append(state, describeComponent(t, f, kind))
		}
	}
	page := referenceHead +
		section("Components", "A level or a prefab can give an entity any of these.", authored) +
		section("Configs", "A config is tuning that entities share.", describeConfigs(f)) +
		section("State components", "Only the simulation adds these. The inspector and `--watch` show them.", state) +
		referenceFoot
	wantGenerated(t, "../docs/reference.md", []byte(page))
}

// section sorts its entries by name, and begins with a link to each.
func section(title, about string, entries []entry) string {
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.name, b.name) })
	var links []string
	var body strings.Builder
	for _, e := range entries {
		links = append(links, fmt.Sprintf("[`%s`](#%s)", e.name, strings.ReplaceAll(e.name+e.suffix, " ", "-")))
		fmt.Fprintf(&body, "\n### `%s`%s\n\n%s", e.name, e.suffix, e.text)
	}
	return fmt.Sprintf("\n## %s\n\n%s\n\n%s\n%s", title, about, strings.Join(links, ",\n"), &body)
}

// describeConfigs gives each type an entry, which also lists the other built-in configs of that type.
func describeConfigs(f *world.Frame) (entries []entry) {
	var bases []ecs.Value
	for _, name := range f.Library().ConfigNames() {
		config, _ := f.InspectConfig(name)
		if i := slices.IndexFunc(bases, func(base ecs.Value) bool { return base.Field == config.Field }); i >= 0 {
			entries[i].text += fmt.Sprintf("\n`%s` is a config of this type%s.\n", name, differences(bases[i], config))
			continue
		}
		e := entry{name: name, text: describe(config.Help, config)}
		if slices.ContainsFunc(f.Stores().Kinds(), func(kind ecs.Kind) bool { return kind.Name() == name }) {
			e.suffix = " config"
		}
		bases = append(bases, config)
		entries = append(entries, e)
	}
	return entries
}

func wantGenerated(t *testing.T, file string, want []byte) {
	t.Helper()
	if *update {
		if err := os.WriteFile(file, want, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if committed, err := os.ReadFile(file); err != nil || string(committed) != string(want) {
		t.Errorf("%s is out of date (%v); run: go test ./sim -run Current -update", file, err)
	}
}

func describeComponent(t *testing.T, f *world.Frame, kind ecs.Kind) entry {
	t.Helper()
	defaults, isList, err := levelschema.Defaults(f, kind)
	if err != nil {
		t.Fatal(err)
	}
	about := kind.Help()
	if isList {
		about += " A list."
	}
	for _, needed := range kind.Needs() {
		about += fmt.Sprintf(" Needs `%s`.", needed.Name())
	}
	return entry{name: kind.Name(), text: describe(about, defaults)}
}

func describe(about string, group ecs.Value) string {
	var text strings.Builder
	text.WriteString(about + "\n")
	if len(group.Items) > 0 {
		text.WriteString("\n| Key | Default | Unit | Meaning |\n|---|---|---|---|\n")
		describeFields(&text, "", group)
	}
	return text.String()
}

func describeFields(page *strings.Builder, prefix string, group ecs.Value) {
	for _, field := range group.Items {
		if field.Kind == ecs.GroupField {
			describeFields(page, prefix+field.Name+".", field)
			continue
		}
		key := "`" + prefix + field.Name + "`"
		usual := "`" + asJSON(field) + "`"
		meaning := field.Help
		if !field.Editable {
			key, usual = "*"+key+"*", ""
		}
		if len(field.Words) > 0 {
			meaning += " One of `" + strings.Join(field.Words, "`, `") + "`."
		}
		fmt.Fprintf(page, "| %s | %s | %s | %s |\n", key, usual, field.Unit, meaning)
	}
}

func differences(base, config ecs.Value) string {
	var changed []string
	for i, field := range config.Items {
		if asJSON(field) != asJSON(base.Items[i]) {
			changed = append(changed, fmt.Sprintf("`%s` %s", field.Name, asJSON(field)))
		}
	}
	if changed == nil {
		return ""
	}
	return ", with " + strings.Join(changed, ", ")
}

func asJSON(v ecs.Value) string {
	text, _ := json.Marshal(v) // Defaults are finite.
	return string(text)
}
