package opt_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer"
	"github.com/lithe/lithe/optimizer/opt"
	"github.com/lithe/lithe/optimizer/pass"
	"github.com/lithe/lithe/target/amdgpu"
	"github.com/lithe/lithe/testscript/tool"
)

var update = flag.Bool("update", false, "write the table in docs/tuning.md again")

const tableHeading = "| Pass | Parameter | Flag | Default | Meaning |\n|---|---|---|---|---|\n"

func TestTheDocsListEveryTunable(t *testing.T) {
	const path = "../../docs/tuning.md"
	passesOf := map[string][]string{} // by the rest of the row, so that passes share one for a setting that they share
	for _, def := range slices.Concat(optimizer.Passes(), amdgpu.Backend{}.Passes()) {
		for _, each := range def.Tunables() {
			param, flag := each.Param+"=N", each.Flag+"=N"
			if each.IsSwitch {
				param, flag = "[no-]"+each.Param, each.Flag
			}
			rest := fmt.Sprintf("`%s` | `-%s` | %s | %s.", param, flag, each.Default, each.Help)
			passesOf[rest] = append(passesOf[rest], def.Name())
		}
	}
	var rows []string
	for rest, passes := range passesOf {
		slices.Sort(passes)
		rows = append(rows, fmt.Sprintf("| `%s` | %s |\n", strings.Join(passes, "`, `"), rest))
	}
	slices.Sort(rows)
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	introduction, _, _ := strings.Cut(string(page), tableHeading)
	want := introduction + tableHeading + strings.Join(rows, "")
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if string(page) != want {
		t.Error("docs/tuning.md is out of date; run go test ./optimizer/opt -run Tunable -update")
	}
}

// talkative remarks on its own settings.
func talkative(p *pass.Params) pass.Function {
	limit := p.Threshold("limit", "talk-limit", 3, "How much to say")
	loud, given := p.OptionalSwitch("loud", "talk-loudly", "Shout")
	return func(f *ir.Function, run *pass.Run) {
		run.Remark(pass.Missed, f.Entry().First(), "Quiet", "{Who} says {What}", f.Name(),
			fmt.Sprint(limit, loud, given))
	}
}

func TestTuningAndRemarksOfAPlugin(t *testing.T) {
	run := opt.New(optimizer.Plugin{
		Definitions: []optimizer.Definition{optimizer.Define("talk", talkative)},
		At:          map[optimizer.Point][]string{optimizer.PipelineStart: {"talk<limit=5>"}},
	})
	const show = "-pass-remarks-missed=talk "
	for args, want := range map[string]string{
		show + "-passes=talk":                               "says 3 false false\n",
		show + "-passes=talk<limit=5;no-loud>":              "says 5 false true\n",
		show + "-passes=talk<limit=5> -talk-limit 0":        "says 5 false false\n",
		show + "-passes=talk -talk-limit 0 -talk-loudly":    "says 0 true true\n",
		show + "-O1 -talk-limit=0":                          "says 0 false false\n",
		show + "-passes=talk<no-loud> -talk-loudly":         "says 3 false true\n",
		show + "-passes=talk -talk-limit=many":              "'many' is not a number",
		show + "-passes=talk -talk-limits=1":                "Did you mean '--talk-limit'?",
		"--help":                                            "talk: How much to say (default: 3)",
		"-passes=talk -pass-remarks-output=/dev/stdout":     "  - Who:             \"it's: {x}\\n\"\n",
		"-passes=talk -pass-remarks-output=/dev/stdout -j2": "  - String:          ' says '\n",
	} {
		var out strings.Builder
		run(t.Context(), &tool.Call{
			Name: "opt", Args: append(strings.Fields(args), "-disable-output"), Stdout: &out, Stderr: &out,
			Stdin: strings.NewReader(`define void @"it's: {x}\0A"() { ret void }`),
		})
		if !strings.Contains(out.String(), want) {
			t.Errorf("%s: want %q in\n%s", args, want, &out)
		}
	}
}
