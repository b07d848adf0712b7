package utility

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/lithe/lithe/testscript/tool"
)

func echo(_ context.Context, call *tool.Call) int {
	args, end, escapes := call.Args, "\n", false
	for len(args) > 0 && slices.Contains([]string{"-e", "-n", "-en", "-ne"}, args[0]) {
		if strings.Contains(args[0], "n") {
			end = ""
		}
		escapes = escapes || strings.Contains(args[0], "e")
		args = args[1:]
	}
	text := strings.Join(args, " ")
	if escapes {
		text = unescape(text)
	}
	return write(call, text+end)
}

// unescape replaces C's backslash escapes and leaves any other backslash alone.
func unescape(text string) string {
	var out []byte
	for {
		before, after, found := strings.Cut(text, `\`)
		out = append(out, before...)
		if !found {
			return string(out)
		}
		digits := min(3, len(after)-len(strings.TrimLeft(after, "01234567")))
		if value, err := strconv.ParseUint(after[:digits], 8, 8); err == nil {
			out, text = append(out, byte(value)), after[digits:]
			continue
		}
		value, multibyte, rest, err := strconv.UnquoteChar(`\`+after, '"')
		switch {
		case err != nil:
			out, text = append(out, '\\'), after
		case multibyte:
			out, text = append(out, string(value)...), rest
		default:
			out, text = append(out, byte(value)), rest
		}
	}
}

func cat(ctx context.Context, call *tool.Call) int {
	args := slices.Clone(call.Args)
	if i := slices.Index(args, "--show-nonprinting"); i >= 0 {
		args[i] = "-v"
	}
	letters, names, err := letterFlags(args, "v")
	if err != nil {
		return fail(call, 1, "%v", err)
	}
	if len(names) == 0 {
		names = []string{"-"}
	}
	for _, name := range names {
		if err := copyOperand(ctx, call, name, letters != ""); err != nil {
			return fail(call, 1, "%v", err)
		}
	}
	return 0
}

// copyOperand copies a file to standard output piece by piece, since it may have no end.
func copyOperand(ctx context.Context, call *tool.Call, name string, visibly bool) error {
	if name == "-" {
		name = "/dev/stdin"
	}
	file, err := call.Open(name)
	if err != nil {
		return err
	}
	source := io.Reader(file)
	if call.IsStdin(name) {
		source = call.Stdin // Open hides which file that is.
	}
	source = withoutOwnOutput(source, call.Stdout)
	const pieceSize = 32 << 10
	for buffer := make([]byte, pieceSize); err == nil; {
		n, readErr := source.Read(buffer)
		piece := buffer[:n]
		if visibly {
			piece = showNonprinting(piece)
		}
		_, err = call.Stdout.Write(piece)
		err = cmp.Or(err, readErr, ctx.Err())
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return errors.Join(err, file.Close())
}

// withoutOwnOutput stops at the present end of a file that is also the output, as in `cat f >> f`.
func withoutOwnOutput(input io.Reader, output io.Writer) io.Reader {
	inputFile, _ := input.(*os.File)
	outputFile, _ := output.(*os.File)
	read, readErr := inputFile.Stat() // A nil file gives an error.
	written, writtenErr := outputFile.Stat()
	if readErr == nil && writtenErr == nil && read.Mode().IsRegular() && os.SameFile(read, written) {
		return io.LimitReader(input, read.Size())
	}
	return input
}

// showNonprinting writes control characters as ^X and bytes past ASCII as M-x.
func showNonprinting(data []byte) []byte {
	var out []byte
	for _, c := range data {
		if c == '\t' || c == '\n' {
			out = append(out, c)
			continue
		}
		if c >= 0x80 {
			out, c = append(out, "M-"...), c-0x80
		}
		if c < ' ' || c == 0x7f {
			out, c = append(out, '^'), c^0x40
		}
		out = append(out, c)
	}
	return out
}
