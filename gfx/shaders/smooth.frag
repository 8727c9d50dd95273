// Blurs along edges, not across them, after Lottes's FXAA. argument is the size of a pixel.
uniform sampler2D source;
in vec2 vUV;
out vec4 pixel;

vec3 at(vec2 pixels) { return texture(source, vUV + pixels * argument).rgb; }

float luma(vec3 color) { return dot(color, vec3(0.3, 0.59, 0.11)); }

void main() {
    float a = luma(at(vec2(-0.5, -0.5))), b = luma(at(vec2(0.5, -0.5))), c = luma(at(vec2(-0.5, 0.5))), d = luma(at(vec2(0.5, 0.5)));
    float low = min(min(a, b), min(c, d)), high = max(max(a, b), max(c, d));
    vec2 along = vec2(c + d - a - b, a + c - b - d);
    along *= smoothstep(0.02, 0.06, high - low) / (length(along) + 1e-5);
    vec2 far = clamp(along / (8.0 * min(abs(along.x), abs(along.y)) + 0.05), -1.0, 1.0) * 2.0;
    vec3 narrow = (at(0.5 * along) + at(-0.5 * along)) / 2.0, wide = (narrow + (at(far) + at(-far)) / 2.0) / 2.0;
    pixel = vec4(luma(wide) < low || luma(wide) > high ? narrow : wide, 1.0);
}
