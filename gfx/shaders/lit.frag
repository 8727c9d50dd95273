// A lit surface. Alpha is 1 where it is highlighted, and elsewhere half the share of its light that
// ambient occlusion may take away.
in vec3 vPosition, vNormal;
flat in vec2 vMarks;
flat in uint vLamps;
layout(location = 0, index = 0) out vec4 pixel;
#ifdef BLEND
layout(location = 0, index = 1) out vec4 covered;
#endif

// bumped applies the normal map in a frame made from screen derivatives (Schueler's cotangent frame), so
// that meshes need no tangents.
vec3 bumped(vec3 n) {
    vec3 acrossY = cross(dFdy(vPosition), n), acrossX = cross(n, dFdx(vPosition));
    vec2 uv = uvOf(1), dx = dFdx(uv), dy = dFdy(uv);
    vec3 t = acrossY * dx.x + acrossX * dy.x, b = acrossY * dx.y + acrossX * dy.y;
    vec3 bump = texture(normalMap, uv).xyz * 2.0 - 1.0;
    float scale = (gl_FrontFacing ? surface.z : -surface.z) * vFactors.z * inversesqrt(max(max(dot(t, t), dot(b, b)), 1e-30));
    return normalize((t * bump.x - b * bump.y) * scale + n * max(bump.z, 0.05));
}

// shade returns the light that leaves the surface, and the share of it that is soft enough to be occluded.
vec4 shade(vec3 albedo, vec3 view, float day) {
    vec3 glow = emissive.rgb;
    float metallic = vFactors.x, roughness = vFactors.y, open = 1.0;
#ifdef ALL_MAPS
    glow *= decoded(texture(emissiveMap, uvOf(2))).rgb;
    vec3 factors = texture(roughMetalMap, uvOf(3)).rgb;
    metallic *= factors.b;
    roughness *= factors.g;
    open = mix(1.0, texture(bakedOcclusionMap, uvOf(4)).r, emissive.w);
#endif
    roughness = max(roughness, 0.2);
    vec3 smoothNormal = normalize((gl_FrontFacing ? vNormal : -vNormal) + 1e-6), n = smoothNormal;
#ifndef LOW
    n = bumped(n);
#endif
    vec3 diffuse = diffuseOf(albedo, metallic), specular = specularOf(albedo, metallic);
    float rim = rimOf(n, view), alpha = roughness * roughness;

    vec3 lamplit = vec3(0.0), glints = vec3(0.0), toward;
    uint left = vLamps;
    if (left != 0u) do { // llvmpipe would run a for loop's body once more, with its results thrown away.
        vec3 light = lamplight(findLSB(left), vPosition, smoothNormal, day, toward);
        lamplit += light * wrapped(dot(n, toward));
        glints += light * saturate(dot(n, toward)) * shine(n, view, toward, max(alpha, 0.1));
        left &= left - 1u;
    } while (left != 0u);

    vec3 soft = scattered(albedo, metallic, roughness, rim, lamplit + open * day * ambience(n), open * day * haze(reflect(-view, n)));
    vec3 sun = day * sunColor.rgb * saturate(dot(n, sunward.xyz)) * saturate(8.0 * dot(smoothNormal, sunward.xyz)) * sunlight(inSun(vPosition, smoothNormal));
    vec3 color = soft + sun * (diffuse + specular * shine(n, view, sunward.xyz, alpha)) + specular * glints;
    float occludable = mix(0.45, 1.0, soft.g / (color.g + 1e-5)) * saturate(1.0 - glow.r - glow.g - glow.b);
    return vec4(color + glow, occludable);
}

void main() {
    vec4 albedo = surfaceColor();
    float day = daylight(vPosition);
    vec3 view = -unit(vPosition);
#ifdef UNLIT
    vec4 light = vec4(albedo.rgb, 0.0);
#else
    vec4 light = shade(albedo.rgb, view, day);
#endif
#ifdef CUTOUT
    if (albedo.a < argument.x) discard;
#endif
    light.rgb = min(light.rgb + marked(albedo.rgb, vMarks), 12.0);
    light = mix(light, vec4(air(-view), 0.0), mix(fogOver(vPosition, day), 1.0, mistOver(vPosition)));
    light.rgb = stored(light.rgb);
    if (vPosition.y < cloudTop) light = vec4(sunk(light.rgb, vPosition), light.a * saturate(1.0 - (cloudTop - vPosition.y) / 38.0));
#ifdef BLEND
    pixel = vec4(light.rgb * albedo.a, vMarks.x);
    covered = vec4(vec3(albedo.a), vMarks.x);
#else
    pixel = vec4(light.rgb, max(0.5 * light.a, vMarks.x));
#endif
}
