package suite

import (
	"bufio"
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/lithe/lithe/testscript/internal/filename"
	"github.com/lithe/lithe/testscript/internal/process"
	"github.com/lithe/lithe/testscript/internal/shell"
	"github.com/lithe/lithe/testscript/tool"
)

//go:embed describe.py
var describeScript string

// exitWithoutLit is the exit status of describe.py when it cannot import lit.
const exitWithoutLit = 3

var errNoLit = errors.New("python3 cannot import lit, and no lit is on PATH; " +
	"run 'pip install lit', or put LLVM's utils/lit in PYTHONPATH")

// litRequest is what describe.py reads.
type litRequest struct {
	Inputs  []string `json:"inputs"`
	Params  []string `json:"params"`
	Path    []string `json:"path"`
	Package string   `json:"package"` // the folder that holds the lit package, if Python does not know it
}

// askPython evaluates the configuration. Python lives on until release is called, as it does under lit while the
// tests run: its atexit handlers may remove what they need, and its threads may serve them.
func askPython(ctx context.Context, inputs []string, options Options) (answer []byte, release func(), err error) {
	request := litRequest{Inputs: inputs, Params: options.Params}
	for _, dir := range options.Path {
		request.Path = append(request.Path, filename.Absolute(options.Dir, dir))
	}
	python, err := process.Find(options.call("python3"))
	if err == nil {
		if answer, release, err = describe(ctx, python, request, options); !errors.Is(err, errNoLit) {
			return answer, release, err
		}
	}
	if python, request.Package = locateLit(ctx, options); python == "" {
		return nil, nil, err
	}
	return describe(ctx, python, request, options)
}

func (o Options) call(name string, args ...string) *tool.Call {
	return &tool.Call{Name: name, Args: args, Dir: o.Dir, Env: o.Env}
}

// describe runs describe.py until it has printed its answer, which is one line.
func describe(ctx context.Context, python string, request litRequest, options Options) ([]byte, func(), error) {
	line, err := json.Marshal(request)
	if err != nil {
		return nil, nil, err
	}
	stdin, requests, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	answers, stdout := io.Pipe()
	call := options.call(python, "-c", describeScript)
	call.Stdin, call.Stdout, call.Stderr = stdin, stdout, options.Warnings

	// An interrupt kills Python only while it evaluates. Later it must get to clean up.
	living, kill := context.WithCancel(context.WithoutCancel(ctx))
	defer context.AfterFunc(ctx, kill)()
	var running sync.WaitGroup
	running.Go(func() {
		status, err := process.RunGroup(living, python, call)
		_, _ = stdin.Close(), stdout.CloseWithError(cmp.Or(err, pythonError(status))) // Pipes lose nothing.
	})
	release := func() {
		_, _ = requests.Close(), answers.Close() // The end of its input ends it.
		running.Wait()
		kill()
	}
	_, _ = requests.Write(append(line, '\n')) // If Python has ended, its status says why.
	answer, err := bufio.NewReader(answers).ReadBytes('\n')
	if err != nil {
		release()
		return nil, nil, err
	}
	return answer, release, nil
}

func pythonError(status process.Status) error {
	if status.Code == exitWithoutLit {
		return errNoLit
	}
	return fmt.Errorf("python3: %s", status)
}

// locatorConfig is a lit.cfg that tells which Python runs it and where that found lit.
const locatorConfig = `import lit, os, sys
with open(os.environ["` + locatorVariable + `"], "wb") as out:
    out.write(os.fsencode(sys.executable + "\n" + os.path.dirname(list(lit.__path__)[0])))
os._exit(0)
`

const locatorVariable = "LITHE_LIT_LOCATION"

// locateLit asks a lit on PATH for its interpreter and the folder of its package. Launchers differ too much to be
// read: pip's, LLVM's llvm-lit, a distribution's, a version manager's shim. But each evaluates a configuration.
func locateLit(ctx context.Context, options Options) (python, folder string) {
	if options.call("").Getenv(locatorVariable) != "" {
		return "", "" // The lit on PATH is this program, and is being asked.
	}
	dir, err := os.MkdirTemp("", "lithe-")
	if err != nil {
		return "", ""
	}
	defer func() { _ = os.RemoveAll(dir) }() // Nothing depends on it.
	location := filepath.Join(dir, "location")
	if os.WriteFile(filepath.Join(dir, "lit.cfg"), []byte(locatorConfig), 0o666) != nil {
		return "", ""
	}
	for _, launcher := range litLaunchers(options) {
		call := options.call(launcher, dir)
		call.Env = shell.Setenv(shell.Setenv(call.Env, locatorVariable, location), "LIT_OPTS", "")
		_, _ = process.RunGroup(ctx, launcher, call) // Only the file tells whether it worked.
		if text, err := os.ReadFile(location); err == nil {
			python, folder, _ = strings.Cut(string(text), "\n")
			return python, folder
		}
	}
	return "", ""
}

var launcherName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(llvm-)?lit(-[0-9.]+|\.py|\.exe)?$`)
})

// litLaunchers lists the programs on PATH that may be lit.
func litLaunchers(options Options) (paths []string) {
	for _, dir := range filepath.SplitList(options.call("").Getenv("PATH")) {
		dir = filename.Absolute(options.Dir, dir)
		entries, _ := os.ReadDir(dir) // PATH often names folders that do not exist.
		for _, entry := range entries {
			if launcherName().MatchString(entry.Name()) {
				paths = append(paths, filepath.Join(dir, entry.Name()))
			}
		}
	}
	return paths
}
