// The finished picture. argument is the size of a texel of the occlusion map.
uniform sampler2D source, occlusionMap, bloomMap;
in vec2 vUV;
out vec4 pixel;

// filmic is Narkowicz's fit of the ACES curve.
vec3 filmic(vec3 x) { return clamp(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14), 0.0, 1.0); }

vec3 toSRGB(vec3 c) { return mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, 12.92 * c, lessThan(c, vec3(0.0031308))); }

void main() {
    vec4 scene = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
    vec2 corner = vUV / argument, snapped = floor(corner) * argument, t = fract(corner);
    float openness = mix(texture(occlusionMap, snapped).r, texture(occlusionMap, snapped + argument).r, (t.x + t.y) / 2.0);
    vec3 color = scene.rgb * mix(1.0, openness, scene.a) + 0.55 * texture(bloomMap, vUV).rgb;
    vec2 fromCentre = vUV - 0.5;
    color *= 0.85 * (1.0 - 0.6 * dot(fromCentre, fromCentre));

    // Jimenez's interleaved gradient noise hides the steps in the sky's gradients.
    float dither = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715)))) - 0.5;
    pixel = vec4(toSRGB(filmic(max(color, 0.0))) + dither / 255.0, 1.0);
}
