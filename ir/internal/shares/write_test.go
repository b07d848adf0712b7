package shares

import (
	"bytes"
	"errors"
	"io"
	"runtime"
	"testing"
)

func writeBytes(w io.Writer, items []byte, each func(byte)) error {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	return Write(w, items, func(byte) int { return 1 }, 3, func() RunWriter[byte] {
		return func(w io.Writer, run []byte) {
			for _, item := range run {
				each(item)
				_, _ = w.Write([]byte{item})
			}
		}
	})
}

var alphabet = []byte("abcdefghijklmnopqrstuvwxyz")

func TestOutputIsInOrder(t *testing.T) {
	var out bytes.Buffer
	items := bytes.Repeat(alphabet, 50)
	err := writeBytes(&out, items, func(byte) { runtime.Gosched() })
	if err != nil || !bytes.Equal(out.Bytes(), items) {
		t.Errorf("got %s, %v", &out, err)
	}
}

type failsOnce struct{ writes int }

func (f *failsOnce) Write(data []byte) (int, error) {
	if f.writes++; f.writes == 10 {
		return 0, io.ErrClosedPipe
	}
	return len(data), nil
}

func TestTheFirstErrorEndsTheOutput(t *testing.T) {
	var out failsOnce
	if err := writeBytes(&out, alphabet, func(byte) {}); !errors.Is(err, io.ErrClosedPipe) || out.writes != 10 {
		t.Errorf("got %v after %d writes", err, out.writes)
	}
}

func TestAPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if thrown := recover(); thrown != "broken" {
			t.Errorf("recovered %v", thrown)
		}
	}()
	_ = writeBytes(io.Discard, alphabet, func(item byte) {
		if item == 'f' {
			panic("broken")
		}
	})
}
