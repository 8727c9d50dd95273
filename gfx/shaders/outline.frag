// The line around what is highlighted. argument is its width, as a share of the screen's.
uniform sampler2D source;
in vec2 vUV;
out vec4 pixel;

float marked(vec2 offset) { return saturate(2.0 * texture(source, vUV + offset * argument).a - 1.01); }

void main() {
    const vec3 amber = vec3(3.0, 1.3, 0.12);
    const float slant = 0.7071;
    float near = marked(vec2(1, 0)) + marked(vec2(-1, 0)) + marked(vec2(0, 1)) + marked(vec2(0, -1)) +
                 marked(vec2(slant, slant)) + marked(vec2(-slant, slant)) + marked(vec2(slant, -slant)) + marked(vec2(-slant, -slant));
    pixel = vec4(display(amber), saturate(near) * saturate(1.0 - 1.1 * marked(vec2(0.0))));
}
