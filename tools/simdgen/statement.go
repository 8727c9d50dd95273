package main

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// compiler runs one kernel on symbols, and so makes its steps.
type compiler struct {
	*source
	builder
	at        token.Pos
	variables map[types.Object]cell // Nothing recurses, so a name has one place at a time.
	results   results               // of the function that is running
	rowStores map[int]uint32        // how often each word has been stored
	pointees  map[cell]*node        // of the context's pointers
	packRow   *object               // a pack's vectors, seen as a row
}

type results struct {
	cells []cell
	types *types.Tuple
}

// The item is the word of a batch that comes just before the rows.
const itemOffset = -4

func (s *source) compile(k kernel) (steps []*node, rowStores map[int]uint32) {
	c := &compiler{source: s, variables: map[types.Object]cell{}, rowStores: map[int]uint32{}}
	c.pointees = map[cell]*node{}
	c.constants = map[uint32]*node{}
	c.region = newRegion(nil, c.truth(true))
	whole := func(kind objectKind) value { return value{refer(target{cell: cell{object: &object{kind: kind}}})} }
	signature, body := k.method.Signature(), s.functions[k.method].Body
	if k.maker == batchKernel {
		c.invoke(signature, body, []value{whole(context), whole(row), {c.pure(node{op: loadRow, offset: itemOffset})}})
	} else {
		c.packRow = &object{kind: row}
		result := c.invoke(signature, body, []value{whole(context), whole(pack), {&node{op: ownLane}}})
		copy(c.step(node{op: answer}).args[:], result[0])
	}
	c.scatter()
	return needed(c.steps), c.rowStores
}

// invoke runs a function's body. The receiver, if it has one, is the first argument.
func (c *compiler) invoke(signature *types.Signature, body *ast.BlockStmt, arguments []value) (returned []value) {
	parameters := slices.Collect(signature.Params().Variables())
	if signature.Recv() != nil {
		parameters = slices.Insert(parameters, 0, signature.Recv())
	}
	for i, parameter := range parameters {
		c.variables[parameter] = c.hold(arguments[i], parameter.Type())
	}
	caller := c.results
	c.results = results{types: signature.Results()}
	for result := range signature.Results().Variables() {
		c.variables[result] = c.newVariable()
		c.results.cells = append(c.results.cells, c.variables[result])
	}
	c.run(body.List)
	for i, at := range c.results.cells {
		returned = append(returned, c.read(at, signature.Results().At(i).Type()))
	}
	c.results = caller
	return returned
}

// run compiles statements, up to a return or a continue. What follows an if that has one becomes part of its sides.
func (c *compiler) run(list []ast.Stmt) {
	for i, statement := range list {
		c.at = statement.Pos()
		var rest []ast.Stmt
		ends := leavesEarly(statement)
		if ends {
			rest = list[i+1:]
		}
		switch s := statement.(type) {
		case *ast.BlockStmt:
			c.run(slices.Concat(s.List, rest))
		case *ast.IfStmt:
			c.run(optional(s.Init))
			c.branch(c.eval(s.Cond)[0], func() { c.run(slices.Concat(s.Body.List, rest)) }, func() {
				c.run(slices.Concat(optional(s.Else), rest))
			})
		case *ast.SwitchStmt:
			c.run(optional(s.Init))
			c.cases(s, s.Body.List, rest)
		case *ast.ReturnStmt:
			for i, v := range c.evalAll(s.Results) {
				c.write(c.results.cells[i], c.results.types.At(i).Type(), v)
			}
		default:
			c.simple(statement)
		}
		if ends {
			return
		}
	}
}

func optional(s ast.Stmt) []ast.Stmt {
	if s == nil {
		return nil
	}
	return []ast.Stmt{s}
}

func leavesEarly(statement ast.Node) (found bool) {
	ast.Inspect(statement, func(n ast.Node) bool {
		switch n.(type) {
		case *ast.ReturnStmt, *ast.BranchStmt:
			found = true
		case *ast.FuncLit, *ast.ForStmt, *ast.RangeStmt:
			return false
		}
		return true
	})
	return found
}

func (c *compiler) cases(s *ast.SwitchStmt, clauses, rest []ast.Stmt) {
	if len(clauses) == 0 {
		c.run(rest)
		return
	}
	clause, condition := clauses[0].(*ast.CaseClause), c.truth(true)
	switch {
	case s.Tag != nil || len(clause.List) > 1 || clause.List == nil && len(clauses) > 1:
		panic(c.refuse(clause.Pos(), "a switch other than one condition to a case, with any default last"))
	case clause.List != nil:
		condition = c.eval(clause.List[0])[0]
	}
	c.branch(condition, func() { c.run(slices.Concat(clause.Body, rest)) }, func() { c.cases(s, clauses[1:], rest) })
}

func (c *compiler) simple(statement ast.Stmt) {
	switch s := statement.(type) {
	case *ast.ExprStmt:
		c.evalAll([]ast.Expr{s.X})
	case *ast.AssignStmt:
		c.assign(s)
	case *ast.IncDecStmt:
		c.update(s.X, map[token.Token]token.Token{token.INC: token.ADD, token.DEC: token.SUB}[s.Tok],
			value{c.number(1, c.info.TypeOf(s.X))})
	case *ast.DeclStmt:
		c.declare(s.Decl.(*ast.GenDecl))
	case *ast.ForStmt:
		c.run(optional(s.Init))
		c.loop(func() *node { return c.eval(s.Cond)[0] }, func() {
			c.round(s.Body)
			c.run(optional(s.Post))
		})
	case *ast.RangeStmt:
		c.unroll(s)
	case *ast.BranchStmt:
		if s.Tok != token.CONTINUE || s.Label != nil {
			panic(c.refuse(s.Pos(), "a "+s.Tok.String()))
		}
	default:
		panic(c.refuse(s.Pos(), "this kind of statement"))
	}
}

func (c *compiler) round(body *ast.BlockStmt) {
	ast.Inspect(body, func(n ast.Node) bool {
		if _, returns := n.(*ast.ReturnStmt); returns {
			panic(c.refuse(n.Pos(), "a return in a loop"))
		}
		_, closure := n.(*ast.FuncLit)
		return !closure
	})
	c.run(body.List)
}

// unroll compiles a range over the indices of an array, or of a slice of one,
// whose length may differ from lane to lane.
func (c *compiler) unroll(s *ast.RangeStmt) {
	key, named := s.Key.(*ast.Ident)
	if !named || s.Value != nil || is(c.info.TypeOf(s.X), types.IsInteger) {
		panic(c.refuse(s.Pos(), "a range other than over an array's indices"))
	}
	over := c.sliceOf(s.X)
	for i := range over.capacity {
		c.branch(c.do(greaterInt, over.length, c.word(uint32(i))), func() {
			c.variables[c.info.ObjectOf(key)] = c.hold(value{c.word(uint32(i))}, types.Typ[types.Int])
			c.round(s.Body)
		}, func() {})
	}
}

func (c *compiler) declare(d *ast.GenDecl) {
	if d.Tok != token.VAR {
		return
	}
	for _, spec := range d.Specs {
		spec := spec.(*ast.ValueSpec)
		values := c.evalAll(spec.Values)
		for i, name := range spec.Names {
			v := c.info.Defs[name]
			c.variables[v] = c.newVariable()
			if values != nil {
				c.write(c.variables[v], v.Type(), values[i])
			}
		}
	}
}

func (c *compiler) assign(s *ast.AssignStmt) {
	values := c.evalAll(s.Rhs)
	if s.Tok != token.ASSIGN && s.Tok != token.DEFINE {
		c.update(s.Lhs[0], s.Tok-token.ADD_ASSIGN+token.ADD, values[0])
		return
	}
	places := make([]cell, len(s.Lhs))
	for i, left := range s.Lhs {
		if name, ok := left.(*ast.Ident); ok && name.Name == "_" {
			continue
		} else if ok && c.info.Defs[name] != nil {
			c.variables[c.info.Defs[name]] = c.newVariable()
		}
		places[i] = c.place(left)
	}
	for i, at := range places {
		if at.object != nil {
			c.write(at, c.info.TypeOf(s.Lhs[i]), values[i])
		}
	}
}

func (c *compiler) update(left ast.Expr, operator token.Token, by value) {
	at, t := c.place(left), c.info.TypeOf(left)
	c.write(at, t, value{c.arithmetic(operator, t, c.read(at, t)[0], by[0])})
}
