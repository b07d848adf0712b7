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

	"github.com/rogpeppe/go-internal/lockedfile"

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
			data, _ := lockedfile.Read(h.file(s)) // Most suites have none.
			h.suites[s] = decodeRecords(data)
		}
	}
	return h
}

func (h *history) file(s suite.Suite) string {
	sum := sha256.Sum256([]byte(s.Name + "\x00" + s.Root))
	return filepath.Join(h.dir, hex.EncodeToString(sum[:12])+".json")
}

func (h *history) of(test *suite.Test) record { return h.suites[*test.Suite][test.Name] }

func decodeRecords(data []byte) map[string]record {
	var records map[string]record
	if json.Unmarshal(data, &records) != nil || records == nil {
		return map[string]record{} // A damaged cache is as good as none.
	}
	return records
}

func (h *history) save(results []engine.Result) error {
	changes := map[suite.Suite]map[string]record{}
	for _, r := range results {
		now := record{Failed: r.Code.IsFailure()}
		if r.Elapsed >= slow {
			now.Seconds = r.Elapsed.Round(slow).Seconds()
		}
		ran := r.Code != engine.Excluded && r.Code != engine.Skipped
		if s := *r.Test.Suite; ran && now != h.of(r.Test) && h.dir != "" {
			if changes[s] == nil {
				changes[s] = map[string]record{}
			}
			changes[s][r.Test.Name] = now
		}
	}
	for s, changed := range changes {
		if err := h.merge(s, changed); err != nil {
			return err
		}
	}
	return nil
}

// merge changes the records as they are now, under a lock, since another run may have saved its own meanwhile.
func (h *history) merge(s suite.Suite, changed map[string]record) error {
	if err := os.MkdirAll(h.dir, 0o777); err != nil {
		return err
	}
	return lockedfile.Transform(h.file(s), func(data []byte) ([]byte, error) {
		records := decodeRecords(data)
		maps.Copy(records, changed)
		maps.DeleteFunc(records, func(_ string, r record) bool { return r == record{} })
		return json.Marshal(records)
	})
}
