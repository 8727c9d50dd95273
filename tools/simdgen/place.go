package main

import (
	"go/ast"
	"go/types"
	"slices"
)

// place returns where an expression's value is. One that has no address is given a variable.
func (c *compiler) place(expression ast.Expr) cell {
	switch e := ast.Unparen(expression).(type) {
	case *ast.Ident:
		if at, local := c.variables[c.info.ObjectOf(e)]; local {
			return at
		}
		panic(c.refuse(e.Pos(), "the variable "+e.Name+", which is not its own"))
	case *ast.StarExpr:
		return c.eval(e.X)[0].target.cell
	case *ast.SelectorExpr:
		at, _ := c.follow(e.X, c.info.Selections[e].Index())
		return at
	case *ast.IndexExpr:
		return c.index(e)
	}
	return c.hold(c.eval(expression), c.info.TypeOf(expression))
}

// follow goes from an expression down a path of fields, through any pointers on the way.
func (c *compiler) follow(from ast.Expr, fields []int) (cell, types.Type) {
	at, t := c.place(from), c.info.TypeOf(from)
	for _, field := range fields {
		at, t = c.pointee(at, t)
		s := t.Underlying().(*types.Struct)
		at, t = at.plus(fieldOffset(s, field)), s.Field(field).Type()
	}
	return at, t
}

func (c *compiler) pointee(at cell, t types.Type) (cell, types.Type) {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return c.read(at, t)[0].target.cell, pointer.Elem()
	}
	return at, t
}

func (c *compiler) index(e *ast.IndexExpr) cell {
	t, index := c.info.TypeOf(e), c.eval(e.Index)[0]
	if _, sliced := c.info.TypeOf(e.X).Underlying().(*types.Slice); sliced {
		if header := c.place(e.X); header.kind == context {
			return c.elementOf(header, t, index)
		}
	}
	array := c.sliceOf(e.X)
	if index.op == ownLane && array.kind == pack && array.offset%vectorBytes == 0 && sizeOf(t) == 4 {
		return cell{c.packRow, array.offset/vectorBytes*4 + itemOffset}
	}
	if index.op != constant || int(index.bits) >= array.capacity {
		panic(c.refuse(e.Pos(), "an index into an array that is not known, or is out of range"))
	}
	return array.plus(int(index.bits) * sizeOf(t))
}

// sliceOf returns the elements of an array, a pointer to one, or a slice of one.
func (c *compiler) sliceOf(e ast.Expr) target {
	at, t := c.pointee(c.place(e), c.info.TypeOf(e))
	if array, ok := t.Underlying().(*types.Array); ok {
		return target{cell: at, length: c.word(uint32(array.Len())), capacity: int(array.Len())}
	}
	return *c.read(at, t)[0].target
}

func (c *compiler) slice(e *ast.SliceExpr) target {
	t := c.sliceOf(e.X)
	if e.High != nil {
		t.length = c.eval(e.High)[0]
	}
	if e.Low != nil {
		low := c.eval(e.Low)[0]
		if low.op != constant {
			panic(c.refuse(e.Pos(), "a slice whose start is not known"))
		}
		size := sizeOf(c.info.TypeOf(e).Underlying().(*types.Slice).Elem())
		t.cell = t.plus(int(low.bits) * size)
		t.length = c.do(subtractInt, t.length, low)
		t.capacity -= int(low.bits)
	}
	return t
}

// compose puts a struct's or an array's literal in a variable.
func (c *compiler) compose(e *ast.CompositeLit) cell {
	at := c.newVariable()
	for i, part := range e.Elts {
		switch t := c.info.TypeOf(e).Underlying().(type) {
		case *types.Struct:
			if pair, keyed := part.(*ast.KeyValueExpr); keyed {
				i = slices.IndexFunc(slices.Collect(t.Fields()), func(f *types.Var) bool {
					return f.Name() == pair.Key.(*ast.Ident).Name
				})
				part = pair.Value
			}
			c.write(at.plus(fieldOffset(t, i)), t.Field(i).Type(), c.eval(part))
		case *types.Array:
			c.write(at.plus(i*sizeOf(t.Elem())), t.Elem(), c.eval(part))
		default:
			panic(c.refuse(e.Pos(), "a literal of "+t.String()))
		}
	}
	return at
}
