package mcp

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"sync"
)

// edgeBytes is how much of each end of an overlong message is searched for its id.
const edgeBytes = 256

const idField = `"id"\s*:\s*(-?\d{1,18}|"[\w.:-]{0,100}")`

// Clients write the id among the first fields or the last. One further in could be an argument's.
var (
	leadingID  = regexp.MustCompile(`^\s*\{[^{]*?` + idField)
	trailingID = regexp.MustCompile(idField + `[^{}]*\}\s*$`)
)

// limitedMessages passes on lines of up to maxRequestBytes. It answers a longer one itself, and keeps only its ends.
type limitedMessages struct {
	in     *bufio.Reader
	out    io.Writer
	order  *admission
	unread []byte
	err    error
}

// limitMessages returns the ends for the protocol to use.
func limitMessages(in io.Reader, out io.Writer, order *admission) (io.Reader, io.Writer) {
	shared := &lockedWriter{out: out}
	return &limitedMessages{in: bufio.NewReaderSize(in, 64<<10), out: shared, order: order}, shared
}

func (m *limitedMessages) Read(buffer []byte) (int, error) {
	for len(m.unread) == 0 {
		m.order.await()
		if m.err != nil {
			return 0, m.err
		}
		m.unread, m.err = m.nextLine()
		if m.err != nil && len(m.unread) > 0 {
			// The last line must be handed on before the input is seen to end.
			m.unread = append(m.unread, '\n')
		}
		m.order.passOn(m.unread)
	}
	n := copy(buffer, m.unread)
	m.unread = m.unread[n:]
	return n, nil
}

func (m *limitedMessages) nextLine() (line []byte, err error) {
	var head []byte
	for err = bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull); {
		var part []byte
		part, err = m.in.ReadSlice('\n')
		line = append(line, part...)
		if head == nil && len(line) > maxRequestBytes {
			head = slices.Clone(line[:edgeBytes])
		}
		if head != nil {
			line = slices.Clone(line[len(line)-edgeBytes:])
		}
	}
	if head == nil {
		return line, err
	}
	const refusal = `{"jsonrpc":"2.0","id":%s,"error":{"code":-32600,"message":` +
		`"A message must be at most %d MB, and this one was not run. Send less, or give a file to upload."}}` + "\n"
	_, _ = fmt.Fprintf(m.out, refusal, idOf(head, line), maxRequestBytes>>20) // the client may have gone
	return nil, err
}

func idOf(head, tail []byte) []byte {
	if found := leadingID.FindSubmatch(head); found != nil {
		return found[1]
	}
	if found := trailingID.FindSubmatch(tail); found != nil {
		return found[1]
	}
	return []byte("null")
}

// lockedWriter keeps a refusal from landing inside a reply.
type lockedWriter struct {
	mu  sync.Mutex
	out io.Writer
}

func (w *lockedWriter) Write(message []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.out.Write(message)
}
