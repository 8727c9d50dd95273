package main

import (
	"go/ast"
	exact "go/constant"
	"go/token"
	"go/types"
	"math"
)

const signBit = 1 << 31

// evalAll evaluates a list of expressions, or one call with any number of results.
func (c *compiler) evalAll(list []ast.Expr) (values []value) {
	for _, e := range list {
		if call, ok := e.(*ast.CallExpr); ok && c.info.Types[e].Value == nil {
			values = append(values, c.call(call)...)
		} else {
			values = append(values, c.eval(e))
		}
	}
	return values
}

func (c *compiler) eval(expression ast.Expr) value {
	t := c.info.TypeOf(expression)
	if known := c.info.Types[expression].Value; known != nil {
		return value{c.literal(known, t)}
	}
	switch e := ast.Unparen(expression).(type) {
	case *ast.Ident, *ast.SelectorExpr, *ast.IndexExpr, *ast.StarExpr:
		return c.read(c.place(e), t)
	case *ast.CallExpr:
		return c.call(e)[0]
	case *ast.CompositeLit:
		return c.read(c.compose(e), t)
	case *ast.FuncLit:
		return value{refer(target{closure: e})}
	case *ast.SliceExpr:
		return value{refer(c.slice(e))}
	case *ast.UnaryExpr:
		return value{c.unary(e)}
	case *ast.BinaryExpr:
		return value{c.binary(e)}
	}
	panic(c.refuse(expression.Pos(), "this kind of expression"))
}

func (c *compiler) literal(known exact.Value, t types.Type) *node {
	if is(t, types.IsBoolean) {
		return c.truth(exact.BoolVal(known))
	}
	number, _ := exact.Float64Val(known)
	if is(t, types.IsFloat) {
		rounded, _ := exact.Float32Val(known)
		number = float64(rounded)
	}
	return c.number(number, t)
}

func (c *compiler) number(x float64, t types.Type) *node {
	if is(t, types.IsFloat) {
		return c.word(math.Float32bits(float32(x)))
	}
	return c.word(uint32(int64(x)))
}

func (c *compiler) unary(e *ast.UnaryExpr) *node {
	switch {
	case e.Op == token.AND:
		return refer(target{cell: c.place(e.X)})
	case e.Op == token.NOT:
		return c.not(c.eval(e.X)[0])
	case e.Op == token.SUB && is(c.info.TypeOf(e), types.IsFloat):
		return c.do(xor, c.eval(e.X)[0], c.word(signBit))
	}
	panic(c.refuse(e.Pos(), "this "+e.Op.String()))
}

func (c *compiler) binary(e *ast.BinaryExpr) *node {
	t, x := c.info.TypeOf(e.X), c.eval(e.X)
	if e.Op == token.LAND || e.Op == token.LOR {
		result := c.newVariable()
		second := func() { c.set(result, c.eval(e.Y)[0]) }
		settle := func() { c.set(result, c.truth(e.Op == token.LOR)) }
		if e.Op == token.LOR {
			second, settle = settle, second
		}
		c.branch(x[0], second, settle)
		return c.get(result)
	}
	y := c.eval(e.Y)
	if e.Op != token.EQL && e.Op != token.NEQ {
		return c.arithmetic(e.Op, t, x[0], y[0])
	}
	same := c.truth(true)
	for i, l := range leaves(t) {
		if is(l.typ, types.IsFloat) {
			same = c.do(and, same, c.with(compare, equal, x[i], y[i]))
		} else {
			same = c.do(and, same, c.do(equalInt, x[i], y[i]))
		}
	}
	if e.Op == token.NEQ {
		return c.not(same)
	}
	return same
}

var (
	floatOps = map[token.Token]op{token.ADD: add, token.SUB: subtract, token.MUL: multiply, token.QUO: divide}
	bitOps   = map[token.Token]op{token.AND: and, token.OR: or, token.XOR: xor}
	intOps   = map[token.Token]op{token.ADD: addInt, token.SUB: subtractInt, token.MUL: multiplyInt}
)

func (c *compiler) arithmetic(operator token.Token, t types.Type, x, y *node) *node {
	if operator == token.GTR || operator == token.GEQ {
		operator = map[token.Token]token.Token{token.GTR: token.LSS, token.GEQ: token.LEQ}[operator]
		x, y = y, x
	}
	single, whole := is(t, types.IsFloat) && sizeOf(t) == 4, is(t, types.IsInteger)
	signed := whole && !is(t, types.IsUnsigned) && sizeOf(t) >= 4
	switch {
	case single && floatOps[operator] != 0:
		return c.do(floatOps[operator], x, y)
	case single:
		return c.with(compare, map[token.Token]uint32{token.LSS: less, token.LEQ: lessOrEqual}[operator], x, y)
	case whole && bitOps[operator] != 0:
		return c.do(bitOps[operator], x, y)
	case whole && operator == token.AND_NOT:
		return c.do(andNot, y, x)
	case signed:
		return c.signed(operator, x, y)
	}
	panic(c.refuse(c.at, "a "+operator.String()+" of "+t.String()))
}

func (c *compiler) signed(operator token.Token, x, y *node) *node {
	switch {
	case intOps[operator] != 0:
		return c.do(intOps[operator], x, y)
	case operator == token.LSS:
		return c.do(greaterInt, y, x)
	case operator == token.LEQ:
		return c.not(c.do(greaterInt, x, y))
	case operator == token.SHR && y.op == constant:
		return c.with(shiftSigned, y.bits, x)
	}
	panic(c.refuse(c.at, "this "+operator.String()))
}
