package report

import (
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/lithe/lithe/testscript/internal/engine"
)

// Annotation returns the GitHub workflow command that marks a failure in its file.
func Annotation(r *engine.Result, workspace string) string {
	file, line, column := Position(r)
	return Annotate(workspace, file, line, column, r.Code.String()+" "+r.Test.FullName(), Details(r, false))
}

// Annotate returns the GitHub workflow command that shows an error at a place.
func Annotate(workspace, file string, line, column int, title, message string) string {
	if relative, err := filepath.Rel(workspace, file); err == nil && filepath.IsLocal(relative) {
		file = filepath.ToSlash(relative)
	}
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	const maxMessage = 4000 // GitHub shows no more.
	message = Plain(message)
	message = strings.ToValidUTF8(message[:min(len(message), maxMessage)], "")
	return fmt.Sprintf("::error file=%s,line=%d,col=%d,title=%s::%s", property.Replace(oneLine(file)), line, column,
		property.Replace(oneLine(title)), data.Replace(strings.TrimSpace(message)))
}

// WithoutCommands returns a writer through which no text becomes a workflow command. GitHub takes a line that starts
// with "::", or holds "##[", for one. The writer puts a space into either, even if it arrives in pieces.
func WithoutCommands(w io.Writer) io.Writer { return &defuser{w: w} }

type defuser struct {
	mu     sync.Mutex
	w      io.Writer
	recent [2]byte // the last two bytes
	inWord bool    // the line so far holds a letter or a digit
}

func (d *defuser) Write(p []byte) (int, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	safe := make([]byte, 0, len(p))
	for _, c := range p {
		opensCommand := c == ':' && d.recent[1] == ':' && !d.inWord
		opensOldCommand := c == '[' && d.recent == [2]byte{'#', '#'}
		if opensCommand || opensOldCommand {
			safe = append(safe, ' ')
		}
		isAlphanumeric := c < unicode.MaxASCII && (unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c)))
		d.inWord = isAlphanumeric || d.inWord && c != '\n' && c != '\r'
		safe, d.recent = append(safe, c), [2]byte{d.recent[1], c}
	}
	_, err := d.w.Write(safe)
	return len(p), err
}

// Position returns the best place to show a failure: the first "file:line:col: error:" in the failing command's
// output that names a file beside or below the test, such as a CHECK line, or else the RUN line.
func Position(r *engine.Result) (file string, line, column int) {
	if len(r.Steps) > 0 && r.Code == engine.Fail {
		folder := filepath.Dir(r.Test.Path) + string(filepath.Separator)
		for text := range strings.Lines(Plain(r.Steps[len(r.Steps)-1].Output)) {
			place, _, isError := strings.Cut(text, ": error: ")
			place, column := cutNumber(place)
			file, line := cutNumber(place)
			if isError && line > 0 && column > 0 && strings.HasPrefix(file, folder) {
				return file, line, column
			}
		}
	}
	return r.Test.Path, max(r.Line, 1), max(r.Column, 1)
}

// cutNumber takes a final ":123" off text. The number is zero if there is none.
func cutNumber(text string) (string, int) {
	colon := strings.LastIndexByte(text, ':')
	number, err := strconv.Atoi(text[colon+1:])
	if colon < 0 || err != nil {
		return text, 0
	}
	return text[:colon], number
}
