//go:build cgo

package gpu

import (
	"fmt"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// A Program is a linked vertex and fragment shader.
type Program uint32

// Link compiles and links two shaders' sources, and uses the program.
func Link(vertex, fragment string) (Program, error) {
	program := gl.CreateProgram()
	var ok int32
	log := make([]byte, 4096)
	kinds := [...]uint32{gl.VERTEX_SHADER, gl.FRAGMENT_SHADER} // A driver's cache goes by their order too.
	for i, source := range [...]string{vertex, fragment} {
		shader := gl.CreateShader(kinds[i])
		text, free := gl.Strs(source + "\x00")
		gl.ShaderSource(shader, 1, text, nil)
		free()
		gl.CompileShader(shader)
		gl.GetShaderiv(shader, gl.COMPILE_STATUS, &ok)
		if ok == gl.FALSE {
			gl.GetShaderInfoLog(shader, int32(len(log)), nil, &log[0])
			return 0, fmt.Errorf("compiling: %s", gl.GoStr(&log[0]))
		}
		gl.AttachShader(program, shader)
		gl.DeleteShader(shader)
		defer gl.DetachShader(program, shader) // Only that frees it.
	}
	gl.LinkProgram(program)
	gl.GetProgramiv(program, gl.LINK_STATUS, &ok)
	if ok == gl.FALSE {
		gl.GetProgramInfoLog(program, int32(len(log)), nil, &log[0])
		return 0, fmt.Errorf("linking: %s", gl.GoStr(&log[0]))
	}
	gl.UseProgram(program)
	return Program(program), nil
}

// Use makes the program the one that draws.
func (p Program) Use() { gl.UseProgram(uint32(p)) }

// Uniform returns a uniform's location. That of one which the program lacks can be set, to no effect.
func (p Program) Uniform(name string) int32 {
	return gl.GetUniformLocation(uint32(p), gl.Str(name+"\x00"))
}
