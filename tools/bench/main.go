// Bench times a lithe binary, and LLVM's tools beside it where they are installed.
//
//	go build -o bin/lithe ./cmd/lithe && go run ./tools/bench bin/lithe [more.ll ...]
//
// It makes its own inputs. Further modules, as a front end emits them, are added to the -O3 cases.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"time"
)

// race is one job as both toolchains do it.
type race struct {
	name string
	// command and tool name the job in lithe and in LLVM.
	command, tool string
	args          []string
	// llvmArgs replace args for LLVM, if they differ.
	llvmArgs []string
}

func main() {
	rounds := flag.Int("rounds", 5, "runs of each job on each side")
	suffix := flag.String("llvm-suffix", "-22", "what follows the names of LLVM's tools")
	log.SetFlags(0)
	if flag.Parse(); flag.NArg() == 0 || *rounds < 1 {
		log.Fatal("usage: bench [-rounds N] [-llvm-suffix S] lithe [more.ll ...]")
	}
	if err := run(flag.Arg(0), *suffix, *rounds, flag.Args()[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(lithe, suffix string, rounds int, modules []string) error {
	folder, err := os.MkdirTemp("", "lithe-bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }() // A leftover temporary folder spoils no result.
	races, err := prepare(folder, suffix, modules)
	if err != nil {
		return err
	}
	fmt.Printf("%-44s %9s %9s %9s\n", "job", "lithe", "LLVM", "ratio")
	for _, r := range races {
		if err := r.report(lithe, suffix, rounds); err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
	}
	return nil
}

// report alternates the two sides, so that a change in the machine's load falls on both.
func (r race) report(lithe, suffix string, rounds int) error {
	sides := [][]string{append([]string{lithe, r.command}, r.args...)}
	if path, err := exec.LookPath(r.tool + suffix); err == nil {
		if r.llvmArgs == nil {
			r.llvmArgs = r.args
		}
		sides = append(sides, append([]string{path}, r.llvmArgs...))
	}
	times := make([][]float64, len(sides))
	for range rounds {
		for i, argv := range sides {
			start := time.Now()
			if output, err := exec.Command(argv[0], argv[1:]...).CombinedOutput(); err != nil {
				return fmt.Errorf("%v: %w\n%s", argv, err, output)
			}
			times[i] = append(times[i], time.Since(start).Seconds())
		}
	}
	if ours := median(times[0]); len(sides) == 1 {
		fmt.Printf("%-44s %8.3fs %9s\n", r.name, ours, "absent")
	} else {
		fmt.Printf("%-44s %8.3fs %8.3fs %8.1fx\n", r.name, ours, median(times[1]), median(times[1])/ours)
	}
	return nil
}

func median(times []float64) float64 {
	slices.Sort(times)
	return times[len(times)/2]
}
