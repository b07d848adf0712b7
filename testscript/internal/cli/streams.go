package cli

import (
	"io"
	"os"
	"sync"

	"github.com/lithe/lithe/testscript/internal/report"
	"github.com/lithe/lithe/testscript/tool"
)

func inGitHubActions(call *tool.Call) bool { return call.Getenv("GITHUB_ACTIONS") == "true" }

// shareStreams prepares a call's streams for the text that workers and lit's configuration print at any time.
func shareStreams(call *tool.Call) {
	lock := new(sync.Mutex) // one for both, which may be the same buffer
	for _, stream := range []*io.Writer{&call.Stdout, &call.Stderr} {
		if _, isFile := (*stream).(*os.File); !isFile {
			*stream = lockedWriter{lock, *stream}
		}
	}
	if inGitHubActions(call) {
		call.Stderr = report.WithoutCommands(call.Stderr)
	}
}

type lockedWriter struct {
	lock *sync.Mutex
	w    io.Writer
}

func (l lockedWriter) Write(p []byte) (int, error) {
	l.lock.Lock()
	defer l.lock.Unlock()
	return l.w.Write(p)
}
