// Bench times a lithe binary, and LLVM's tools beside it where they are installed.
//
//	go build -o bin/lithe ./cmd/lithe && go run ./tools/bench bin/lithe [more.ll ...]
//
// It makes its own inputs. Further modules, as a front end emits them, are added to the -O3 cases.
package main

import (
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"time"
)

// job is one line of the report: a command of lithe's, and one to compare it with, which may be nil.
type job struct {
	name        string
	ours, other []string
}

// bench is one run of the benchmark.
type bench struct {
	lithe  string
	suffix string // of the names of LLVM's tools
	rounds int
	only   *regexp.Regexp
	// percent scales the generated inputs.
	percent int
	modules []string
	out     io.Writer
	files
}

func main() {
	b := bench{out: os.Stdout, only: regexp.MustCompile("")}
	flag.IntVar(&b.rounds, "rounds", 5, "runs of each job on each side")
	flag.IntVar(&b.percent, "size", 100, "size of the generated inputs, in percent")
	flag.StringVar(&b.suffix, "llvm-suffix", "-22", "what follows the names of LLVM's tools")
	flag.TextVar(b.only, "only", b.only, "run only the jobs whose names match this `regex`")
	log.SetFlags(0)
	if flag.Parse(); flag.NArg() == 0 || b.rounds < 1 || b.percent < 1 {
		log.Fatal("usage: bench [-rounds N] [-size PERCENT] [-only REGEX] [-llvm-suffix S] lithe [more.ll ...]")
	}
	b.lithe, b.modules = flag.Arg(0), flag.Args()[1:]
	if err := b.run(); err != nil {
		log.Fatal(err)
	}
}

func (b *bench) run() (err error) {
	if b.folder, err = os.MkdirTemp("", "lithe-bench"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(b.folder) }() // A leftover temporary folder spoils no result.
	races, growth := b.races(), b.growth()
	if b.err != nil {
		return b.err
	}
	if err := b.table("lithe", "LLVM", races); err != nil {
		return err
	}
	return b.table("size n", "size 10n", growth)
}

func (b *bench) table(ours, other string, jobs []job) error {
	report := func(columns ...any) { _, _ = fmt.Fprintf(b.out, "%-48s %9s %9s %7s\n", columns...) }
	report("job", ours, other, "ratio")
	for _, j := range jobs {
		if !b.only.MatchString(j.name) {
			continue
		}
		times, err := b.medians(j)
		if err != nil {
			return fmt.Errorf("%s: %w", j.name, err)
		}
		if j.other == nil {
			report(j.name, seconds(times[0]), "-", "-")
		} else {
			ratio := times[1].Seconds() / times[0].Seconds()
			report(j.name, seconds(times[0]), seconds(times[1]), fmt.Sprintf("%.1fx", ratio))
		}
	}
	return nil
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.3fs", d.Seconds()) }

// medians alternates the two sides, so that a change in the machine's load falls on both.
func (b *bench) medians(j job) (medians [2]time.Duration, err error) {
	var times [2][]time.Duration
	for range b.rounds {
		for side, argv := range [2][]string{j.ours, j.other} {
			start := time.Now()
			if argv != nil {
				err = execute(argv...)
			}
			if err != nil {
				return medians, err
			}
			times[side] = append(times[side], time.Since(start))
		}
	}
	for side := range times {
		slices.Sort(times[side])
		medians[side] = times[side][b.rounds/2]
	}
	return medians, nil
}

func execute(argv ...string) error {
	if output, err := exec.Command(argv[0], argv[1:]...).CombinedOutput(); err != nil {
		return fmt.Errorf("%v: %w\n%s", argv, err, output)
	}
	return nil
}
