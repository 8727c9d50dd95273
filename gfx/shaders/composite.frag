// The finished picture. argument is the size of a texel of the occlusion map.
uniform sampler2D source, occlusionMap, bloomMap;
in vec2 vUV;
out vec4 pixel;

void main() {
    vec4 scene = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
    vec2 corner = vUV / argument, snapped = floor(corner) * argument, t = fract(corner);
    float openness = mix(texture(occlusionMap, snapped).r, texture(occlusionMap, snapped + argument).r, (t.x + t.y) / 2.0);
    vec3 color = scene.rgb * mix(1.0, openness, saturate(2.0 * scene.a)) + 0.55 * texture(bloomMap, vUV).rgb;
    vec2 fromCentre = vUV - 0.5;
    color *= 1.0 - 0.6 * dot(fromCentre, fromCentre);

    // Jimenez's interleaved gradient noise hides the steps in the sky's gradients.
    float dither = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715)))) - 0.5;
    pixel = vec4(display(color) + dither / 255.0, 1.0);
}
