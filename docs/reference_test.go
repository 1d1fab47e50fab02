// Package docs holds only the tests that keep the manual true.
package docs

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"bttui/engine/dialect"
	"bttui/engine/lint"
	"bttui/engine/nodes"
	"bttui/engine/scenario"
	"bttui/engine/wording"
	"bttui/keymap"
)

var update = flag.Bool("update", false, "rewrite the generated part of each page")

const marker = "<!-- The rest is generated: go test ./docs -update -->\n"

func cell(text string) string { return strings.ReplaceAll(text, "|", `\|`) }

func keys(out *strings.Builder) {
	for _, section := range keymap.Default().Sections() {
		fmt.Fprintf(out, "\n## %s\n\n| Key | Does | Command | Name |\n|---|---|---|---|\n", section.Title)
		for _, binding := range section.Bindings {
			command := ""
			if binding.Command != "" {
				command = "`" + strings.TrimSpace(binding.Command) + "`"
			}
			fmt.Fprintf(out, "| `%s` | %s | %s | %s |\n", strings.Join(binding.Keys, "` `"), binding.Help, command, binding.Name())
		}
	}
}

func commands(out *strings.Builder) {
	var group scenario.Group
	for _, verb := range scenario.Verbs() {
		if verb.Group != group {
			group = verb.Group
			fmt.Fprintf(out, "\n## Commands: %s\n\n| Command | Meaning |\n|---|---|\n", strings.ToLower(string(group)))
		}
		for _, form := range verb.Forms {
			fmt.Fprintf(out, "| `%s` | %s |\n", cell(strings.TrimSpace(verb.Name+" "+form.Syntax)), strings.ReplaceAll(form.Help, "*", "`*`"))
		}
	}
}

func quirks(out *strings.Builder) {
	fmt.Fprint(out, "\n| In | What differs | Bug |\n|---|---|---|\n")
	for quirk := range dialect.Quirks() {
		bug := ""
		if quirk.IsBug() {
			bug = "Yes"
		}
		fmt.Fprintf(out, "| %s | %s | %s |\n", wording.WhoHas(quirk), cell(quirk.Description()), bug)
	}
}

func kinds(out *strings.Builder) {
	older := nodes.CatalogOf(dialect.Of(dialect.Format3, dialect.Humble))
	newer := nodes.CatalogOf(dialect.Of(dialect.Format4, dialect.Rolling))
	inCatalog := func(catalog *nodes.Catalog, name string) bool {
		return slices.Contains(slices.Collect(catalog.Names()), name)
	}
	all := slices.Collect(newer.All())
	for kind := range older.All() {
		if !inCatalog(newer, kind.Name) {
			all = append(all, kind)
		}
	}
	for _, family := range []string{nodes.Controls, nodes.Decorators, nodes.Time, nodes.Leaves, nodes.Nav2Controls, nodes.Nav2Leaves} {
		fmt.Fprintf(out, "\n## %s\n\n| Node | Ports | What it does |\n|---|---|---|\n", family)
		for _, kind := range all {
			if kind.Family != family {
				continue
			}
			var ports []string
			for _, port := range kind.Ports {
				if !port.World {
					ports = append(ports, "`"+strings.TrimSuffix(port.Name+"="+port.Default, "=")+"`")
				}
			}
			only := ""
			if !inCatalog(older, kind.Name) {
				only = " (4)"
			} else if !inCatalog(newer, kind.Name) {
				only = " (3)"
			}
			fmt.Fprintf(out, "| %s%s | %s | %s |\n", kind.Name, only, strings.Join(ports, " "), cell(kind.Help))
		}
	}
}

func rules(out *strings.Builder) {
	out.WriteString("\n| Rule | Level | Finds |\n|---|---|---|\n")
	for _, rule := range lint.Rules {
		first, _, _ := strings.Cut(rule.Help, ". ")
		fmt.Fprintf(out, "| [%s](rules/%[1]s.md) | %s | %s. |\n", rule.Name, rule.Level, strings.TrimSuffix(first, "."))
	}
}

func TestEachRuleHasItsPage(t *testing.T) {
	for _, rule := range lint.Rules {
		reported := "Reported"
		if rule.Library.Format != 0 {
			reported += " with `--btcpp " + rule.Library.String() + "`"
		}
		if rule.Project != "" {
			reported += " with `" + rule.Project + "` in [the project file](../project.md)"
		}
		keepCurrent(t, "rules/"+string(rule.Name)+".md", fmt.Sprintf("%s# %s (%s)\n\n%s\n\n%s:\n\n```xml\n%s\n```\n\nFixed:\n\n```xml\n%s\n```\n\n[All rules, and how to silence one](../check.md)\n",
			marker, rule.Name, rule.Level, rule.Help, reported, rule.Failing, rule.Fixed))
	}
}

func keepCurrent(t *testing.T, page, want string) {
	if *update {
		if err := os.WriteFile(page, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if current, _ := os.ReadFile(page); want != string(current) {
		t.Errorf("%s is out of date; run go test ./docs -update", page)
	}
}

func TestReferencePagesAreCurrent(t *testing.T) {
	for page, generate := range map[string]func(*strings.Builder){"keys.md": keys, "scenarios.md": commands, "nodes.md": kinds, "check.md": rules, "versions.md": quirks} {
		current, err := os.ReadFile(page)
		written, _, found := strings.Cut(string(current), marker)
		if err != nil || !found {
			t.Fatalf("%s has no marker: %v", page, err)
		}
		var want strings.Builder
		want.WriteString(written + marker)
		generate(&want)
		keepCurrent(t, page, want.String())
	}
}
