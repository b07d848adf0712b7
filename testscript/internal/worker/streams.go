package worker

import (
	"errors"
	"io"
	"os"
	"slices"
	"sync"
)

// remoteStreams are the standard streams of one call, as the tool in a worker sees them.
type remoteStreams struct {
	mu       sync.Mutex
	peer     *connection // nil once the call is over
	input    []byte      // what has arrived and is still unread
	inputEnd error       // what follows it, if no more will arrive
}

// accept takes one of the frames that carry input.
func (s *remoteStreams) accept(k kind, payload []byte) {
	switch k {
	case frameInput:
		s.input = payload
	case frameLastInput:
		s.input, s.inputEnd = payload, io.EOF
	default:
		s.inputEnd = errors.New(string(payload))
	}
}

func (s *remoteStreams) Read(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.peer == nil {
		return 0, os.ErrClosed
	}
	if len(s.input) == 0 && s.inputEnd == nil {
		send(s.peer, frameWantInput, "")
		_ = s.peer.out.Flush() // If the runner has gone, receive fails too.
		k, payload, err := s.peer.receive()
		if err != nil {
			return 0, io.ErrUnexpectedEOF
		}
		s.accept(k, payload)
	}
	if len(s.input) == 0 {
		return 0, s.inputEnd
	}
	n := copy(p, s.input)
	s.input = s.input[n:]
	return n, nil
}

// close cuts off any goroutine that outlives the call.
func (s *remoteStreams) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.peer = nil
}

func (s *remoteStreams) output(k kind) io.Writer { return remoteOutput{s, k} }

type remoteOutput struct {
	streams *remoteStreams
	kind    kind
}

// Write buffers standard output, as a C program does. Standard error leaves at once, since a crash may follow.
func (o remoteOutput) Write(p []byte) (int, error) {
	o.streams.mu.Lock()
	defer o.streams.mu.Unlock()
	peer := o.streams.peer
	if peer == nil {
		return 0, os.ErrClosed
	}
	for piece := range slices.Chunk(p, pieceSize) {
		send(peer, o.kind, piece)
	}
	if o.kind == frameStderr {
		return len(p), peer.out.Flush()
	}
	return len(p), nil
}
