package daemon

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"strings"
	"time"

	"agentweb/bridge"
	"agentweb/internal/calls"
	"agentweb/internal/fault"
	"agentweb/internal/reply"
	"agentweb/internal/tools"
)

const answerTimeout = 5 * time.Minute

// conversation is the daemon's end of one command.
type conversation struct {
	Request
	to      *json.Encoder
	answers chan bool
}

func (s *server) answer(ctx context.Context, connection net.Conn) {
	c := conversation{to: json.NewEncoder(connection), answers: make(chan bool, 1)}
	from := json.NewDecoder(io.LimitReader(connection, maxMessage))
	_ = connection.SetReadDeadline(time.Now().Add(requestTimeout)) // a socket has deadlines
	if from.Decode(&c.Request) != nil {
		return
	}
	_ = connection.SetReadDeadline(time.Time{})
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	// This ends with the connection, which the caller closes.
	go func() {
		defer cancel()
		for approved := false; from.Decode(&approved) == nil; {
			select {
			case c.answers <- approved:
			default:
			}
		}
	}()
	_ = c.to.Encode(s.respond(ctx, c)) // the command may have been interrupted
}

func (s *server) respond(ctx context.Context, c conversation) Response {
	switch {
	case c.Kind == CloseAll:
		s.stop()
		return s.written(c, reply.Result("closed").Flag("all", true), false)
	case ctx.Err() != nil:
		return Response{Leaving: true}
	case c.Build != s.build && c.Kind == Call:
		s.stop()
		return Response{Leaving: true, Replaced: true, Inherit: s.given}
	case c.Kind == List:
		return s.written(c, s.client.ListSessions(), false)
	}
	name := cmp.Or(c.Session, tools.DefaultSession)
	run := s.call
	if c.Kind == Close {
		run = s.close
	}
	answer, failed, err := run(ctx, c, name)
	if err != nil {
		return s.written(c, fault.From(err).Reply(), true)
	}
	return s.written(c, answer, failed)
}

func (s *server) close(ctx context.Context, _ conversation, name string) (answer *reply.Node, failed bool, _ error) {
	othersRemain, err := s.client.CloseSession(ctx, name)
	if !othersRemain {
		s.stop()
	}
	return reply.Result("closed").Attr("session", name), false, err
}

func (s *server) call(ctx context.Context, c conversation, name string) (answer *reply.Node, failed bool, _ error) {
	folder := tools.Folder{Path: c.Folder, Roots: c.Settings["upload-root"]}
	ctx = calls.WithBrief(ctx, c.Brief)
	delete(c.Settings, "upload-root")
	delete(c.Settings, "brief")
	if names := c.Settings.Conflicts(s.loaded); len(names) > 0 {
		return nil, true, fault.New(fault.Blocked,
			"The running daemon was started with another --%s. Leave that out, or run `agentweb close --all` first.",
			strings.Join(names, " and --"))
	}
	client, err := s.client.TiedTo(name, tools.MayStartSession(c.Tool))
	if err != nil {
		return nil, true, err
	}
	ask := client.AskInLiveView
	if c.CanAsk {
		ask = c.ask
	}
	answer, failed = client.Call(bridge.WithAsker(folder.In(ctx), ask), c.Tool, c.Args)
	return answer, failed, nil
}

func (c conversation) ask(ctx context.Context, question string) (bool, error) {
	if err := c.to.Encode(Response{Question: question}); err != nil {
		return false, err
	}
	select {
	case approved := <-c.answers:
		return approved, nil
	case <-ctx.Done():
		return false, ctx.Err()
	case <-time.After(answerTimeout):
		return false, errors.New("the question was left open")
	}
}

func (s *server) written(c conversation, answer *reply.Node, failed bool) Response {
	if c.JSON {
		return Response{Output: reply.CompactJSON(s.client.Exit().Data(answer)), Failed: failed}
	}
	return Response{Output: s.client.Exit().XML(answer), Failed: failed}
}
