// Package extractor is the one table of the methods that Go calls in a page. A declaration here is the typed Go
// function, and go generate writes from it the TypeScript interface that inject/src/methods must implement.
package extractor

import (
	"context"
	"encoding/json"
	"reflect"
	"slices"
)

// Document carries a call to the extractor of one document, and decodes its answer into result, unless that is nil.
type Document interface {
	Call(ctx context.Context, method string, request, result any) error
}

// Method describes one entry of the table. Request and Result are nil where there is none.
type Method struct {
	// Group names the TypeScript interface that the method is in.
	Group, Name     string
	Request, Result reflect.Type
	// TakesNodes and GivesNodes are set where live DOM nodes pass, which JSON cannot hold.
	TakesNodes, GivesNodes bool
	InPageWorld            bool
}

var table []Method

// Methods lists the table.
func Methods() []Method { return slices.Clone(table) }

// query declares a method with a request and a result.
func query[Request, Result any](group, name string) func(context.Context, Document, Request) (Result, error) {
	table = append(table, Method{
		Group: group, Name: name, Request: reflect.TypeFor[Request](), Result: reflect.TypeFor[Result](),
	})
	return func(ctx context.Context, d Document, request Request) (result Result, err error) {
		err = d.Call(ctx, name, request, &result)
		return result, err
	}
}

// getter declares a method with only a result.
func getter[Result any](group, name string) func(context.Context, Document) (Result, error) {
	table = append(table, Method{Group: group, Name: name, Result: reflect.TypeFor[Result]()})
	return func(ctx context.Context, d Document) (result Result, err error) {
		err = d.Call(ctx, name, nil, &result)
		return result, err
	}
}

// command declares a method with only a request.
func command[Request any](group, name string) func(context.Context, Document, Request) error {
	table = append(table, Method{Group: group, Name: name, Request: reflect.TypeFor[Request]()})
	return func(ctx context.Context, d Document, request Request) error { return d.Call(ctx, name, request, nil) }
}

// signal declares a method with neither.
func signal(group, name string) func(context.Context, Document) error {
	table = append(table, Method{Group: group, Name: name})
	return func(ctx context.Context, d Document) error { return d.Call(ctx, name, nil, nil) }
}

// NodeSource is a method that answers with live nodes. Its name starts with "node".
type NodeSource[Request any] struct{ Name string }

func nodeSource[Request any](group, name string) NodeSource[Request] {
	table = append(table, Method{Group: group, Name: name, Request: reflect.TypeFor[Request](), GivesNodes: true})
	return NodeSource[Request]{name}
}

// NodeSink is a method that is given live nodes.
type NodeSink[Request any] struct{ Name string }

func nodeSink[Request any](group, name string) NodeSink[Request] {
	table = append(table, Method{Group: group, Name: name, Request: reflect.TypeFor[Request](), TakesNodes: true})
	return NodeSink[Request]{name}
}

func nodeQuery[Result any](group, name string) NodeSink[bool] {
	table = append(table, Method{
		Group: group, Name: name, Request: reflect.TypeFor[bool](), Result: reflect.TypeFor[Result](), TakesNodes: true,
	})
	return NodeSink[bool]{name}
}

// PageMethod is a method of the script for the page's own world. It is given a value and an element.
type PageMethod[Result any] struct{ Name string }

func inPageWorld[Result any](name string) PageMethod[Result] {
	table = append(table, Method{Group: pageWorld, Name: name, Result: reflect.TypeFor[Result](), InPageWorld: true})
	return PageMethod[Result]{name}
}

// Decode reads the method's answer.
func (PageMethod[Result]) Decode(answer []byte) (result Result, err error) {
	err = json.Unmarshal(answer, &result)
	return result, err
}
