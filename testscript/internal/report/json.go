package report

import (
	"encoding/json"
	"time"

	"github.com/lithe/lithe/testscript/internal/engine"
)

// JSON returns the results in the format of lit's -o, which leaves out the tests that did not run.
func JSON(results []engine.Result, elapsed time.Duration) ([]byte, error) {
	type test struct {
		Code    string  `json:"code"`
		Elapsed float64 `json:"elapsed"`
		Name    string  `json:"name"`
		Output  string  `json:"output"`
	}
	document := struct {
		Version [3]int  `json:"__version__"`
		Elapsed float64 `json:"elapsed"`
		Tests   []test  `json:"tests"`
	}{[3]int{22, 1, 0}, elapsed.Seconds(), []test{}}
	for _, r := range results {
		if r.Code != engine.Excluded && r.Code != engine.Skipped {
			entry := test{r.Code.String(), r.Elapsed.Seconds(), r.Test.FullName(), Plain(Details(&r, true))}
			document.Tests = append(document.Tests, entry)
		}
	}
	data, err := json.MarshalIndent(document, "", "  ")
	return append(data, '\n'), err
}
