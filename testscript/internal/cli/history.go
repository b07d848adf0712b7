package cli

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"math"
	"os"
	"path/filepath"
	"time"

	"github.com/lithe/lithe/internal/atomicfile"
	"github.com/lithe/lithe/testscript/internal/engine"
	"github.com/lithe/lithe/testscript/internal/suite"
	"github.com/lithe/lithe/testscript/tool"
)

// history is what earlier runs learnt, for --order=smart and --filter-failed. It lives in the user's cache, a file
// for each suite, so that a run leaves nothing in the source tree. It holds only the tests that failed or were slow,
// so a quick, passing suite writes nothing.
type history struct {
	dir    string // empty if the user has no cache
	suites map[suite.Suite]map[string]record
}

type record struct {
	Failed  bool    `json:"failed,omitempty"`
	Seconds float64 `json:"seconds,omitempty"`
}

// slow is the time from which it pays to start a test early.
const slow = 100 * time.Millisecond

func (r record) urgency() float64 {
	if r.Failed {
		return math.Inf(1)
	}
	return r.Seconds
}

func loadHistory(call *tool.Call, tests []*suite.Test) *history {
	h := &history{suites: map[suite.Suite]map[string]record{}}
	if dir := call.Getenv("LITHE_CACHE_DIR"); dir != "" {
		h.dir = call.Path(dir)
	} else if dir, err := os.UserCacheDir(); err == nil {
		h.dir = filepath.Join(dir, "lithe")
	}
	for _, test := range tests {
		if s := *test.Suite; h.suites[s] == nil {
			var stored map[string]record
			if data, err := os.ReadFile(h.file(s)); err == nil {
				_ = json.Unmarshal(data, &stored) // A damaged cache is as good as none.
			}
			h.suites[s] = map[string]record{}
			maps.Copy(h.suites[s], stored)
		}
	}
	return h
}

func (h *history) file(s suite.Suite) string {
	sum := sha256.Sum256([]byte(s.Name + "\x00" + s.Root))
	return filepath.Join(h.dir, hex.EncodeToString(sum[:12])+".json")
}

func (h *history) of(test *suite.Test) record { return h.suites[*test.Suite][test.Name] }

func (h *history) save(results []engine.Result) error {
	changed := map[suite.Suite]bool{}
	for _, r := range results {
		now := record{Failed: r.Code.IsFailure()}
		if r.Elapsed >= slow {
			now.Seconds = r.Elapsed.Round(slow).Seconds()
		}
		if r.Code == engine.Excluded || r.Code == engine.Skipped || now == h.of(r.Test) || h.dir == "" {
			continue
		}
		s := *r.Test.Suite
		changed[s], h.suites[s][r.Test.Name] = true, now
	}
	for s := range changed {
		maps.DeleteFunc(h.suites[s], func(_ string, r record) bool { return r == record{} })
		data, err := json.Marshal(h.suites[s])
		if err != nil {
			return err
		}
		if err := os.MkdirAll(h.dir, 0o777); err != nil {
			return err
		}
		if err := atomicfile.Write(h.file(s), data); err != nil {
			return err
		}
	}
	return nil
}
