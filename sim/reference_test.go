package sim_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"tumbledown/sim/ecs"
	"tumbledown/sim/internal/levelschema"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

var update = flag.Bool("update", false, "write the generated files in docs afresh")

const referenceHead = `# Components and configs

Generated from the schema by ` + "`go test ./sim -run Current -update`" + `. [Levels](levels.md) says where they go.
A key in *italics* is state: the inspector and ` + "`--watch`" + ` show it, and only the simulation sets it.
`

func TestTheReferenceIsCurrent(t *testing.T) {
	f := simtest.Void(t).Frame().Clone()
	var page strings.Builder
	page.WriteString(referenceHead + "\n## Components\n")
	for _, kind := range f.Stores().Kinds() {
		if kind != world.Nodes {
			describeComponent(t, &page, f, kind)
		}
	}
	page.WriteString("\n## Configs\n")
	first := map[*ecs.Field]ecs.Value{} // by type
	for _, name := range f.Library().ConfigNames() {
		config, _ := f.InspectConfig(name)
		if base, known := first[config.Field]; known {
			fmt.Fprintf(&page, "\n`%s` is a config of the type `%s`%s.\n", name, base.Name, differences(base, config))
			continue
		}
		first[config.Field] = config
		describe(&page, name, config.Help, config)
	}
	wantGenerated(t, "../docs/reference.md", []byte(page.String()))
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

func describeComponent(t *testing.T, page *strings.Builder, f *world.Frame, kind ecs.Kind) {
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
	if !kind.Authored() {
		about += " Only the simulation adds it."
	}
	describe(page, kind.Name(), about, defaults)
}

func describe(page *strings.Builder, name, about string, group ecs.Value) {
	fmt.Fprintf(page, "\n### `%s`\n\n%s\n", name, about)
	if len(group.Items) > 0 {
		page.WriteString("\n| Key | Default | Unit | Meaning |\n|---|---|---|---|\n")
		describeFields(page, "", group)
	}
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
