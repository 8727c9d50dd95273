// Ambient occlusion from depth alone, after McGuire and others' Alchemy estimator. The pattern of
// samples repeats every two pixels, so that one bilinear read in the composite pass averages it out.
uniform sampler2D depthMap;
in vec2 vUV;
out float openness;

const float radius = 0.6; // metres
const int samples = 8;

vec3 place(ivec2 texel) {
    ivec2 size = textureSize(depthMap, 0);
    float depth = texelFetch(depthMap, clamp(texel, ivec2(0), size - 1), 0).r;
    return vec3(((vec2(texel) + 0.5) / vec2(size) * 2.0 - 1.0) * lens.xy, -1.0) * lens.z / (1.0 - depth * (1.0 - lens.z / lens.w));
}

// slope is the step along the surface, taken on the side that does not cross an edge.
vec3 slope(ivec2 texel, ivec2 along, vec3 here) {
    vec3 ahead = place(texel + along) - here, behind = here - place(texel - along);
    return abs(ahead.z) < abs(behind.z) ? ahead : behind;
}

void main() {
    ivec2 size = textureSize(depthMap, 0), texel = max(min(ivec2(gl_FragCoord.xy) * 2, size - 2), 1);
    vec3 here = place(texel), n = unit(cross(slope(texel, ivec2(1, 0), here), slope(texel, ivec2(0, 1), here)));
    float reach = min(radius / (-here.z * lens.y), 0.25) * 0.5 * float(size.y);
    float phase = float((int(gl_FragCoord.x) & 1) + 2 * (int(gl_FragCoord.y) & 1)) / 4.0;
    vec2 direction = vec2(cos(6.283 * phase), sin(6.283 * phase));
    float hidden = 0.0;
    for (int i = 0; i < samples; i++) {
        direction = mat2(-0.7374, 0.6755, -0.6755, -0.7374) * direction; // the golden angle
        vec3 to = place(texel + ivec2(direction * (1.5 + reach * (float(i) + phase) / float(samples)))) - here;
        float d2 = dot(to, to) + 1e-4;
        hidden += saturate((dot(to, n) + 0.002 * here.z) * inversesqrt(d2) - 0.12) * saturate(1.0 - d2 / square(1.6 * radius));
    }
    openness = max(1.0 - 2.4 * hidden / float(samples), 0.25);
}
