package fuzz

import (
	"strings"
	"testing"
)

func TestTheCheckerGetsTheTargetInEitherSpelling(t *testing.T) {
	flags := strings.Fields("-mtriple msp430 -passes=dce --data-layout=E -S")
	if got, want := strings.Join(targetFlags(flags), " "), "-mtriple msp430 --data-layout=E"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
