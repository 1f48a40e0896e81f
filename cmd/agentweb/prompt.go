package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

const (
	maxAnswerLength = 4096
	maxWrongAnswers = 5
)

var errDeclined = errors.New("stopped. Nothing was changed")

// prompter asks a person at a terminal.
type prompter struct {
	interrupted <-chan struct{}
	in          *bufio.Scanner
	out         io.Writer
}

func newPrompter(ctx context.Context, in io.Reader, out io.Writer) *prompter {
	scanner := bufio.NewScanner(in)
	scanner.Buffer(nil, maxAnswerLength)
	return &prompter{ctx.Done(), scanner, out}
}

// ask repeats a question until accept takes the answer.
func (p *prompter) ask(question, hint string, accept func(answer string) bool) error {
	for range maxWrongAnswers {
		fmt.Fprint(p.out, question, " ")
		// Ctrl+C is caught for the browser's sake, and so does not end a read.
		answered := make(chan bool, 1)
		go func() { answered <- p.in.Scan() }()
		var ok bool
		select {
		case ok = <-answered:
		case <-p.interrupted:
		}
		if !ok {
			fmt.Fprintln(p.out)
			break
		}
		if accept(strings.ToLower(strings.TrimSpace(p.in.Text()))) {
			return nil
		}
		fmt.Fprintln(p.out, hint)
	}
	return errDeclined
}

// confirm returns errDeclined unless the person agrees.
func (p *prompter) confirm(question string) error {
	var agreed bool
	err := p.ask(question+" [Y/n]", "Answer y or n.", func(answer string) bool {
		agreed = strings.HasPrefix("yes", answer)
		return agreed || strings.HasPrefix("no", answer)
	})
	if err != nil || !agreed {
		return errDeclined
	}
	return nil
}

// allows is confirm for what must not happen by a slip of the finger.
func (p *prompter) allows(question string) (allowed bool) {
	err := p.ask(question+"\nAllow it? [y/N]", "Answer y or n.", func(answer string) bool {
		allowed = answer != "" && strings.HasPrefix("yes", answer)
		return allowed || strings.HasPrefix("no", answer)
	})
	return err == nil && allowed
}

// pick returns the indexes of the chosen labels. An empty answer takes the usual ones.
func (p *prompter) pick(question string, labels []string, usual []int, several bool) (picked []int, err error) {
	var usualNumbers []string
	for i, label := range labels {
		fmt.Fprintf(p.out, "  %d  %s\n", i+1, label)
		if slices.Contains(usual, i) {
			usualNumbers = append(usualNumbers, strconv.Itoa(i+1))
		}
	}
	if len(usual) > 0 {
		question += " [" + strings.Join(usualNumbers, ",") + "]"
	}
	hint := fmt.Sprintf("Give one number from 1 to %d.", len(labels))
	if several {
		hint = fmt.Sprintf("Give numbers from 1 to %d, separated by commas.", len(labels))
	}
	err = p.ask(question, hint, func(answer string) bool {
		if picked = usual; answer != "" {
			picked = indexesIn(answer, len(labels))
		}
		return len(picked) == 1 || (several && len(picked) > 1)
	})
	return picked, err
}

// indexesIn reads numbers from 1 to count, and returns nil if there is anything else.
func indexesIn(answer string, count int) (indexes []int) {
	for word := range strings.FieldsSeq(strings.ReplaceAll(answer, ",", " ")) {
		number, err := strconv.Atoi(word)
		if err != nil || number < 1 || number > count {
			return nil
		}
		indexes = append(indexes, number-1)
	}
	slices.Sort(indexes)
	return slices.Compact(indexes)
}
