// One step of bloom. argument is the size of a texel of the source.
uniform sampler2D source;
in vec2 vUV;
out vec4 pixel;

void main() {
    vec2 other = vec2(argument.x, -argument.y);
    vec3 color = (texture(source, vUV + argument) + texture(source, vUV - argument) + texture(source, vUV + other) + texture(source, vUV - other)).rgb / 4.0;
#ifdef BRIGHT
    color *= saturate(1.0 - 0.9 / (max(color.r, max(color.g, color.b)) + 1e-4));
#endif
    pixel = vec4(color, 1.0);
}
