// A material's maps. argument.x is its alpha cut-off.
#if defined(LIT) || defined(CUTOUT)
uniform sampler2D colorMap, normalMap, emissiveMap, roughMetalMap, bakedOcclusionMap;
uniform vec4 mappings[10]; // two rows for each of those; the first's w picks the second set of coordinates
in vec4 vColor, vUV;
flat in vec3 vFactors;

vec2 uvOf(int map) {
#ifdef ALL_MAPS
    vec3 uv = vec3(mix(vUV.xy, vUV.zw, mappings[2 * map].w), 1.0);
    return vec2(dot(mappings[2 * map].xyz, uv), dot(mappings[2 * map + 1].xyz, uv));
#else
    return vUV.xy;
#endif
}

vec4 surfaceColor() {
    vec4 color = vColor * mix(vec4(1.0), decoded(texture(colorMap, uvOf(0))), vFactors.z);
    return clamp(color, 0.0, 1.0); // multisampling extrapolates past a thin triangle's edge
}
#endif
