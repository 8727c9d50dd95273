package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/packages"
)

// source is a package and those of its module that it imports, with their types.
type source struct {
	*packages.Package
	info      types.Info // of all of them
	functions map[*types.Func]*ast.FuncDecl
}

// kernel is a declaration such as: var pushKernel = lanes.Of((*Solver).push).
type kernel struct {
	variable string // or an element of one, such as hingeKernels[solveJoints]
	method   *types.Func
	maker    string // the function of lanes that declares it
}

// The functions that declare kernels.
const (
	batchKernel  = "lanes.Of"
	sieveKernel  = "lanes.SieveOf"
	searchKernel = "lanes.SearchOf"
	boundsKernel = "lanes.BoundsOf"
)

// signatures is that of each one's vector code, but for the types of its context and its row.
var signatures = map[string]string{
	batchKernel:  "(context *%s, batch *lanes.Batch[%s], prefetch bool)",
	sieveKernel:  "(context *%s, batch *%s) (passed uint8)",
	searchKernel: "(context *%s, batch []%s) (best float32, item int)",
	boundsKernel: "(context *%s, batch []%s) (low, high geom.Vec3)",
}

func load(folder string) (*source, error) {
	const mode = packages.LoadAllSyntax | packages.NeedModule
	loaded, err := packages.Load(&packages.Config{Mode: mode, Dir: folder, BuildFlags: []string{"-tags=simdgen"}}, ".")
	if err != nil {
		return nil, err
	}
	s := &source{Package: loaded[0], functions: map[*types.Func]*ast.FuncDecl{}, info: types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{},
		Uses:       map[*ast.Ident]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{},
	}}
	for p := range packages.Postorder(loaded) {
		for _, problem := range p.Errors {
			err = errors.Join(err, problem)
		}
		if p.Module != nil && p.Module.Main {
			s.add(p)
		}
	}
	return s, err
}

func (s *source) add(p *packages.Package) {
	maps.Copy(s.info.Types, p.TypesInfo.Types)
	maps.Copy(s.info.Defs, p.TypesInfo.Defs)
	maps.Copy(s.info.Uses, p.TypesInfo.Uses)
	maps.Copy(s.info.Selections, p.TypesInfo.Selections)
	for _, file := range p.Syntax {
		for _, declaration := range file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok {
				s.functions[p.TypesInfo.Defs[function.Name].(*types.Func)] = function
			}
		}
	}
}

// kernels returns the package's kernels, in the order of their files and lines.
func (s *source) kernels() (found []kernel) {
	add := func(variable string, value ast.Expr) {
		if call, ok := value.(*ast.CallExpr); ok && signatures[types.ExprString(call.Fun)] != "" {
			method := call.Args[0].(*ast.SelectorExpr).Sel
			found = append(found, kernel{variable, s.info.Uses[method].(*types.Func), types.ExprString(call.Fun)})
		}
	}
	for _, file := range s.Syntax {
		for n := range ast.Preorder(file) {
			spec, ok := n.(*ast.ValueSpec)
			if !ok || len(spec.Values) != 1 {
				continue
			}
			name := spec.Names[0].Name
			add(name, spec.Values[0])
			if array, ok := spec.Values[0].(*ast.CompositeLit); ok {
				for _, element := range array.Elts {
					if pair, keyed := element.(*ast.KeyValueExpr); keyed {
						add(name+"["+types.ExprString(pair.Key)+"]", pair.Value)
					}
				}
			}
		}
	}
	return found
}

// distinct keeps the first kernel of each method, since several may share one.
func distinct(kernels []kernel) []kernel {
	seen := map[*types.Func]bool{}
	return slices.DeleteFunc(kernels, func(k kernel) bool {
		repeated := seen[k.method]
		seen[k.method] = true
		return repeated
	})
}

// refusal is the panic with which compiling ends at something that a kernel may not do.
type refusal struct{ error }

func (s *source) refuse(at token.Pos, what string) refusal {
	return refusal{fmt.Errorf("%s: a kernel cannot have %s", s.Fset.Position(at), what)}
}

// leaf is one number or bool of a value, and where it lies in that.
type leaf struct {
	offset int
	typ    types.Type
}

var sizes = types.SizesFor("gc", "amd64")

func sizeOf(t types.Type) int { return int(sizes.Sizeof(t)) }

func fieldOffset(s *types.Struct, field int) int {
	return int(sizes.Offsetsof(slices.Collect(s.Fields()))[field])
}

// leaves lists a type's leaves in order. A pointer, a slice or a function is one.
func leaves(t types.Type) (all []leaf) {
	add := func(part types.Type, offset int) {
		for _, l := range leaves(part) {
			all = append(all, leaf{offset + l.offset, l.typ})
		}
	}
	switch t := t.Underlying().(type) {
	case *types.Struct:
		for i := range t.NumFields() {
			add(t.Field(i).Type(), fieldOffset(t, i))
		}
	case *types.Array:
		for i := range int(t.Len()) {
			add(t.Elem(), i*sizeOf(t.Elem()))
		}
	default:
		all = []leaf{{0, t}}
	}
	return all
}

func is(t types.Type, class types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&class != 0
}
