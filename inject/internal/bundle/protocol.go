package bundle

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"agentweb/internal/extractor"
)

const protocolHead = `// The source, with comments, is internal/extractor and internal/wire.

type Answer<T> = T | Promise<T>;
`

// declarations writes TypeScript, and queues each message that it meets.
type declarations struct {
	strings.Builder
	messages []reflect.Type
}

// Protocol returns the TypeScript declarations of the extractor's methods and their messages.
func Protocol() string {
	var d declarations
	d.WriteString(banner + protocolHead)
	d.writeMethods(extractor.Methods())
	for _, message := range extractor.Signals() {
		d.typeName(reflect.TypeOf(message))
	}
	for i := 0; i < len(d.messages); i++ {
		d.writeMessage(d.messages[i])
	}
	return d.String()
}

func (d *declarations) writeMethods(methods []extractor.Method) {
	slices.SortStableFunc(methods, func(a, b extractor.Method) int { return cmp.Compare(a.Group, b.Group) })
	for i, method := range methods {
		if i == 0 || methods[i-1].Group != method.Group {
			fmt.Fprintf(d, "\nexport interface %s {\n", method.Group)
		}
		fmt.Fprintf(d, "  %s: (%s) => %s;\n", method.Name, d.parameters(method), d.result(method))
		if i == len(methods)-1 || methods[i+1].Group != method.Group {
			d.WriteString("}\n")
		}
	}
}

func (d *declarations) parameters(method extractor.Method) string {
	switch {
	case method.InPageWorld:
		return "value: never, element: Element | undefined"
	case method.Request == nil:
		return ""
	case method.TakesNodes:
		return "request: " + d.typeName(method.Request) + ", nodes: Node[]"
	}
	return "request: " + d.typeName(method.Request)
}

func (d *declarations) result(method extractor.Method) string {
	switch {
	case method.GivesNodes:
		return "Node | Node[] | undefined"
	case method.Result == nil:
		return "Answer<void>"
	}
	return "Answer<" + d.typeName(method.Result) + ">"
}

func (d *declarations) writeMessage(message reflect.Type) {
	fmt.Fprintf(d, "\nexport interface %s {\n", message.Name())
	for _, field := range reflect.VisibleFields(message) {
		if field.Anonymous {
			continue
		}
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if options != "" {
			name += "?"
		}
		fmt.Fprintf(d, "  %s: %s;\n", name, d.typeName(field.Type))
	}
	d.WriteString("}\n")
}

func (d *declarations) typeName(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "string"
	case reflect.Bool:
		return "boolean"
	case reflect.Interface:
		return "unknown"
	case reflect.Pointer:
		return d.typeName(t.Elem())
	case reflect.Slice:
		return d.typeName(t.Elem()) + "[]"
	case reflect.Struct:
		if !slices.Contains(d.messages, t) {
			d.messages = append(d.messages, t)
		}
		return t.Name()
	default:
		return "number"
	}
}
