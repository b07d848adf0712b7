package cli

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/lithe/lithe/testscript/internal/engine"
	"github.com/lithe/lithe/testscript/internal/suite"
	"github.com/lithe/lithe/testscript/tool"
)

// baseline holds the full names of the tests that failed in an earlier run. It is nil without --baseline.
type baseline map[string]bool

// readBaseline reads what -o wrote, here or in lit.
func readBaseline(call *tool.Call, file string) (baseline, error) {
	if file == "" {
		return nil, nil
	}
	data, err := call.ReadFile(file)
	if err != nil {
		return nil, err
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	var earlier struct{ Tests []struct{ Name, Code string } }
	if err := json.Unmarshal(data, &earlier); err != nil || earlier.Tests == nil {
		return nil, baselineError(file, data, err)
	}
	failures := map[string]bool{}
	for code := range engine.NumCodes {
		failures[code.String()] = code.IsFailure()
	}
	known := baseline{}
	for _, test := range earlier.Tests {
		// Two suites may have one name. Unless both tests failed, the failure of one must not excuse the other.
		failedBefore, repeated := known[test.Name]
		known[test.Name] = failures[test.Code] && (failedBefore || !repeated)
	}
	return known, nil
}

func baselineError(file string, data []byte, err error) error {
	problem, before := "it has no list of tests", data[:0]
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		problem, before = syntax.Error(), data[:max(0, syntax.Offset-1)]
	}
	if bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff")) {
		problem = "the file is UTF-16; save it as UTF-8"
	}
	return &suite.FileError{
		File: file, Line: 1 + bytes.Count(before, []byte("\n")),
		Column:  len(before) - bytes.LastIndexByte(before, '\n'),
		Message: "not a result of -o: " + problem,
	}
}

func (b baseline) knows(test *suite.Test) bool {
	return b != nil && b[string([]rune(test.FullName()))] // JSON too replaces each byte that is not UTF-8.
}
