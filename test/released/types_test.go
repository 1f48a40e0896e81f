package released

import (
	"fmt"
	"go/types"
	"strings"
	"testing"
)

// compareTypes requires the type of each released name, and the exported fields and methods of each released type,
// in whichever of our packages it is declared today.
func compareTypes(t *testing.T, released, today *types.Package) {
	for _, name := range released.Scope().Names() {
		was, now := released.Scope().Lookup(name), today.Scope().Lookup(name)
		if !was.Exported() || now == nil {
			continue // apidiff reports a name that is gone
		}
		factsToday := facts(now)
		for fact, spelling := range facts(was) {
			if factsToday[fact] != spelling {
				t.Errorf("%s.%s: %s was %q, and is %q", released.Path(), name, fact, spelling, factsToday[fact])
			}
		}
	}
}

// facts maps what a program can rely on in a name to its spelling.
func facts(object types.Object) map[string]string {
	spelling := spell(object.Type(), object.Pkg())
	switch object := object.(type) {
	case *types.TypeName:
		found := members(object.Type(), object.Pkg())
		found["the kind"] = "type"
		return found
	case *types.Const:
		return map[string]string{"the constant": spelling + " = " + object.Val().ExactString()}
	case *types.Func:
		return map[string]string{"the function": spelling}
	default:
		return map[string]string{"the variable": spelling}
	}
}

// members maps what a program can use of a type to its spelling.
func members(typ types.Type, in *types.Package) map[string]string {
	found := map[string]string{}
	if types.Comparable(typ) {
		found["the operator =="] = "allowed"
	}
	for kind, receiver := range map[string]types.Type{"value": typ, "pointer": types.NewPointer(typ)} {
		for method := range types.NewMethodSet(receiver).Methods() {
			if method.Obj().Exported() {
				found["the "+kind+" method "+method.Obj().Name()] = spell(method.Type(), in)
			}
		}
	}
	structure, isStruct := typ.Underlying().(*types.Struct)
	if !isStruct {
		found["the underlying type"] = spell(typ.Underlying(), in)
		return found
	}
	for _, name := range fieldNames(structure, map[*types.Struct]bool{}) {
		field, _, _ := types.LookupFieldOrMethod(typ, true, nil, name)
		if field != nil {
			found["the field "+name] = spell(field.Type(), in)
		}
	}
	return found
}

// fieldNames includes the fields that embedded structs promote.
func fieldNames(structure *types.Struct, seen map[*types.Struct]bool) (names []string) {
	seen[structure] = true
	for field := range structure.Fields() {
		if field.Exported() {
			names = append(names, field.Name())
		}
		typ := field.Type().Underlying()
		pointer, isPointer := typ.(*types.Pointer)
		if isPointer {
			typ = pointer.Elem().Underlying()
		}
		inner, isStruct := typ.(*types.Struct)
		if field.Embedded() && isStruct && !seen[inner] {
			names = append(names, fieldNames(inner, seen)...)
		}
	}
	return names
}

// spell writes a type without what may change: the names of parameters, aliases, and which of our packages holds it.
func spell(typ types.Type, in *types.Package) string {
	switch typ := types.Unalias(typ).(type) {
	case *types.Named:
		return spellNamed(typ, in)
	case *types.Basic:
		return types.Typ[typ.Kind()].Name() // byte is uint8
	case *types.Pointer:
		return "*" + spell(typ.Elem(), in)
	case *types.Slice:
		return "[]" + spell(typ.Elem(), in)
	case *types.Array:
		return fmt.Sprintf("[%d]%s", typ.Len(), spell(typ.Elem(), in))
	case *types.Map:
		return "map[" + spell(typ.Key(), in) + "]" + spell(typ.Elem(), in)
	case *types.Tuple:
		var parts []string
		for variable := range typ.Variables() {
			parts = append(parts, spell(variable.Type(), in))
		}
		return "(" + strings.Join(parts, ", ") + ")"
	case *types.Signature:
		params := spell(typ.Params(), in)
		if typ.Variadic() {
			params += "..."
		}
		return "func" + params + " " + spell(typ.Results(), in)
	default:
		return types.TypeString(typ, qualifier)
	}
}

// spellNamed prefers the name under which the package exports a type, so that the type behind an alias can be renamed.
func spellNamed(typ *types.Named, in *types.Package) string {
	own := in.Scope().Lookup(typ.Obj().Name())
	if own != nil && types.Identical(own.Type(), typ) {
		return own.Name()
	}
	for _, name := range in.Scope().Names() {
		alias, isType := in.Scope().Lookup(name).(*types.TypeName)
		if isType && alias.Exported() && types.Identical(alias.Type(), typ) {
			return name
		}
	}
	return types.TypeString(typ, qualifier)
}

func qualifier(pkg *types.Package) string {
	if strings.HasPrefix(pkg.Path(), "agentweb/") {
		return ""
	}
	return pkg.Path()
}
