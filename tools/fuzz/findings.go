package fuzz

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"github.com/lithe/lithe/internal/atomicfile"
	"github.com/lithe/lithe/ir/asm"
)

// failure is a mutant on which the optimizer has failed.
type failure struct {
	seed   seed
	kind   string
	module string
}

// findings tells new failures from known ones.
type findings struct {
	mu       sync.Mutex
	origins  map[string]bool // the functions that have failed in some way, which are not reduced again
	distinct map[string]bool // by fingerprint
}

func (f *findings) count() int {
	f.mu.Lock()
	defer f.mu.Unlock()
	return len(f.distinct)
}

// note adds a key to one of the sets, and reports whether it is new there.
func (f *findings) note(set *map[string]bool, key string) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	if *set == nil {
		*set = map[string]bool{}
	}
	known := (*set)[key]
	(*set)[key] = true
	return !known
}

// report reduces a failure, and writes it as a test unless one like it has been written.
func (c *campaign) report(ctx context.Context, j *judge, f failure) error {
	c.mu.Lock()
	c.failures++
	c.mu.Unlock()
	if !c.findings.note(&c.findings.origins, f.seed.path+"\n"+f.seed.function+"\n"+f.kind) {
		return nil
	}
	text, err := j.reduce(ctx, f)
	if err != nil {
		return err
	}
	id := fingerprint(f.kind, text)
	if !c.findings.note(&c.findings.distinct, id) {
		return nil
	}
	stem := strings.TrimSuffix(filepath.Base(f.seed.path), filepath.Ext(f.seed.path))
	name := filepath.Join(c.folder, stem+"-"+id+".ll")
	if err := os.MkdirAll(c.call.Path(c.folder), 0o777); err != nil {
		return err
	}
	if err := atomicfile.Save(c.call, name, []byte(text)); err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	_ = c.bar.Clear()
	_, err = fmt.Fprintf(c.call.Stdout, "%s: %s (a mutant of @%s)\n", name, f.kind, f.seed.function)
	return err
}

// reduce returns a failure as a test, which is as small as lithe reduce can make it.
func (j *judge) reduce(ctx context.Context, f failure) (string, error) {
	command := j.runLine(f.seed.flags)
	whole := "; RUN: " + command + "\n\n" + f.module
	if f.kind == hang {
		return whole, nil // Every step of a reduction would wait for the time-out.
	}
	if err := os.WriteFile(j.file, []byte(f.module), 0o666); err != nil {
		return "", err
	}
	reduced := strings.TrimSuffix(j.file, ".ll") + ".reduced.ll"
	seconds := strconv.Itoa(int(j.timeout.Seconds()) + 1)
	args := []string{"reduce", "--timeout", seconds, "-o", reduced, j.file, "--", command}
	if _, _, status := j.callTool(ctx, "lithe", args, ""); status != 0 {
		return whole, nil
	}
	text, err := os.ReadFile(reduced)
	return string(text), err
}

// fingerprint is the same for reduced tests that fail in the same way and have the same operations.
func fingerprint(kind, test string) string {
	sum := sha256.New()
	_, _ = fmt.Fprintln(sum, kind) // A hash takes every write.
	if m, err := asm.Parse("test.ll", []byte(test), asm.Options{}); err == nil {
		for _, f := range m.Definitions() {
			for in := range f.Instrs {
				_, _ = fmt.Fprintln(sum, in.Op(), in.Intrinsic())
			}
		}
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:4])
}
