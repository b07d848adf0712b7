package worker

import (
	"bufio"
	"encoding/binary"
	"io"
	"slices"
)

// A frame is a kind, a 32-bit length and that many bytes. Arguments and output are bytes, not text.
type kind byte

// From the runner, a call is these frames in this order.
const (
	frameTool     kind = iota // which tool
	frameName                 // what it calls itself
	frameArgument             // any number of them
	frameDir
	frameVariable // any number of them
	frameMemory   // the limit, in decimal
	frameLenient  // goroutines may outlive the call
	// One of the next three starts the call, and answers each frameWantInput.
	frameInput      // a piece of standard input
	frameLastInput  // the last piece
	frameInputError // why there is no next piece
)

// From the worker.
const (
	frameStdout kind = iota + frameInputError + 1
	frameStderr
	frameWantInput
	frameRetire // the worker is unfit for another call
	frameExit   // the exit status, in decimal; it ends the call
)

const (
	headerSize = 5
	// pieceSize bounds the input or output in one frame.
	pieceSize = 1 << 20
	// bufferSize lets a small call cross in one write each way.
	bufferSize = 64 << 10
)

// connection is one end of the pair of pipes between a runner and a worker.
type connection struct {
	in      *bufio.Reader
	out     *bufio.Writer
	payload []byte
}

func newConnection(in io.Reader, out io.Writer) *connection {
	return &connection{in: bufio.NewReaderSize(in, bufferSize), out: bufio.NewWriterSize(out, bufferSize)}
}

// send buffers a frame. A broken pipe shows at the next flush or receive.
func send[Payload string | []byte](c *connection, k kind, payload Payload) {
	frame := binary.LittleEndian.AppendUint32(append(c.out.AvailableBuffer(), byte(k)), uint32(len(payload)))
	_, _ = c.out.Write(append(frame, payload...))
}

// receive returns the next frame, whose payload is good until the next call.
func (c *connection) receive() (kind, []byte, error) {
	header, err := c.in.Peek(headerSize)
	if err != nil {
		return 0, nil, err
	}
	k, size := kind(header[0]), int(binary.LittleEndian.Uint32(header[1:]))
	_, _ = c.in.Discard(headerSize) // They have just been seen.
	c.payload = slices.Grow(c.payload[:0], size)[:size]
	_, err = io.ReadFull(c.in, c.payload)
	return k, c.payload, err
}
