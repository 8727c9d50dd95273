package main

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"
)

func (c *compiler) call(e *ast.CallExpr) []value {
	if c.info.Types[e.Fun].IsType() {
		return []value{c.convert(e.Args[0], c.info.TypeOf(e))}
	}
	switch callee := typeutil.Callee(&c.info, e).(type) {
	case *types.Builtin:
		if callee.Name() == "len" {
			return []value{{c.sliceOf(e.Args[0]).length}}
		}
		if callee.Name() == "min" && is(c.info.TypeOf(e), types.IsFloat) {
			return []value{{c.minimum(c.evalAll(e.Args))}}
		}
	case *types.Var:
		closure := c.eval(e.Fun)[0].target.closure
		return c.invoke(c.info.TypeOf(closure).(*types.Signature), closure.Body, c.evalAll(e.Args))
	case *types.Func:
		if declaration := c.functions[callee]; declaration != nil && callee.Signature().TypeParams() == nil &&
			callee.Signature().RecvTypeParams() == nil {
			return c.invoke(callee.Signature(), declaration.Body, c.arguments(e, callee.Signature()))
		}
		switch callee.FullName() {
		case "math.Float32bits", "math.Float32frombits":
			return c.evalAll(e.Args)
		case "math.Sqrt": // Rounded to float32, the root of a float32 is the same by way of float64.
			return []value{{c.with(root, 0, c.eval(e.Args[0])[0])}}
		case "math.Floor":
			const down = 1 | 8 // and with no exception
			return []value{{c.with(floor, down, c.eval(e.Args[0])[0])}}
		}
	}
	panic(c.refuse(e.Pos(), "a call of "+types.ExprString(e.Fun)))
}

// minimum is the built-in min. Taking it both ways round puts −0 below 0, and keeps a NaN.
func (c *compiler) minimum(numbers []value) *node {
	result := numbers[0][0]
	for _, next := range numbers[1:] {
		result = c.do(or, c.do(least, result, next[0]), c.do(least, next[0], result))
	}
	return result
}

// convert allows int32 to float32, and the conversions that change no bits.
// A float64 is held as a float32, and so has no arithmetic.
func (c *compiler) convert(e ast.Expr, to types.Type) value {
	from := c.info.TypeOf(e)
	if is(to, types.IsFloat) && types.Identical(from.Underlying(), types.Typ[types.Int32]) && sizeOf(to) == 4 {
		return value{c.with(toFloat, 0, c.eval(e)[0])}
	}
	if is(from, types.IsFloat) != is(to, types.IsFloat) ||
		is(to, types.IsInteger) && sizeOf(to) < min(sizeOf(from), 4) {
		panic(c.refuse(e.Pos(), "a conversion from "+from.String()+" to "+to.String()))
	}
	return c.eval(e)
}

func (c *compiler) arguments(e *ast.CallExpr, signature *types.Signature) (all []value) {
	if receiver := signature.Recv(); receiver != nil {
		method := ast.Unparen(e.Fun).(*ast.SelectorExpr)
		path := c.info.Selections[method].Index()
		at, t := c.pointee(c.follow(method.X, path[:len(path)-1]))
		if _, byPointer := receiver.Type().(*types.Pointer); byPointer {
			all = append(all, value{refer(target{cell: at})})
		} else {
			all = append(all, c.read(at, t))
		}
	}
	given := c.evalAll(e.Args)
	if last := signature.Params().Len() - 1; signature.Variadic() {
		count := len(given) - last
		array := types.NewArray(signature.Params().At(last).Type().(*types.Slice).Elem(), int64(count))
		rest := target{
			cell: c.hold(slices.Concat(given[last:]...), array), length: c.word(uint32(count)), capacity: count,
		}
		given = append(given[:last], value{refer(rest)})
	}
	return append(all, given...)
}
