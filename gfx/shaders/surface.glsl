// How a surface answers light.
uniform vec4 emissive; // w: the strength of the occlusion map

// A metal keeps a little of its diffuse colour, since there is little here for it to reflect.
vec3 diffuseOf(vec3 albedo, float metallic) { return albedo * (1.0 - 0.8 * metallic); }

vec3 specularOf(vec3 albedo, float metallic) { return mix(vec3(0.04), albedo, metallic); }

float rimOf(vec3 n, vec3 view) { return square(square(1.0 - saturate(dot(n, view)))); }

// shine is the GGX highlight with the visibility and Fresnel terms folded into one, as Zioma gives it
// in "Optimizing PBR", SIGGRAPH 2015.
float shine(vec3 n, vec3 view, vec3 light, float alpha) {
    vec3 h = unit(view + light);
    float d = square(saturate(dot(n, h))) * (alpha * alpha - 1.0) + 1.00001;
    return alpha * alpha / (d * d * max(square(dot(light, h)), 0.1) * (4.0 * alpha + 2.0));
}

// scattered is what a surface gives back of the light around it, and of the sky that it mirrors.
vec3 scattered(vec3 albedo, float metallic, float roughness, float rim, vec3 around, vec3 mirrored) {
    return diffuseOf(albedo, metallic) * around + (specularOf(albedo, metallic) + 0.5 * rim * square(1.0 - roughness)) * (0.7 * mirrored + 0.6 * around);
}

// marked is the light that the highlight (x) and the flash (y) add.
vec3 marked(vec3 albedo, vec2 marks) { return marks.x * (0.3 * albedo + vec3(0.02, 0.016, 0.008)) + 1.5 * marks.y; }
