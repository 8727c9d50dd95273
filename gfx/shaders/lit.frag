// A lit surface. Alpha is 1 where it is highlighted, and elsewhere half the share of its light that
// ambient occlusion may take away.
uniform samplerCube skyMap;
uniform vec4 emissive; // w: the strength of the occlusion map

in vec3 vPosition, vNormal;
flat in vec2 vMarks;
#ifdef LOW
in vec3 vAir, vSheen;
#else
flat in uint vLamps;
#endif
layout(location = 0, index = 0) out vec4 pixel;
#ifdef BLEND
layout(location = 0, index = 1) out vec4 covered;
#endif

// bumped applies the normal map in a frame made from screen derivatives (Schüler's cotangent frame), so
// that meshes need no tangents.
vec3 bumped(vec3 n) {
    vec3 acrossY = cross(dFdy(vPosition), n), acrossX = cross(n, dFdx(vPosition));
    vec2 uv = uvOf(1), dx = dFdx(uv), dy = dFdy(uv);
    vec3 t = acrossY * dx.x + acrossX * dy.x, b = acrossY * dx.y + acrossX * dy.y;
    vec3 bump = texture(normalMap, uv).xyz * 2.0 - 1.0;
    float scale = (gl_FrontFacing ? surface.z : -surface.z) * vFinish.z * inversesqrt(max(max(dot(t, t), dot(b, b)), 1e-30));
    return normalize((t * bump.x - b * bump.y) * scale + n * max(bump.z, 0.05));
}

// shine is the GGX highlight with the visibility and Fresnel terms folded into one, as Zioma gives it
// in "Optimizing PBR", SIGGRAPH 2015.
float shine(vec3 n, vec3 view, vec3 light, float alpha) {
    vec3 h = normalize(view + light + 1e-5);
    float d = square(saturate(dot(n, h))) * (alpha * alpha - 1.0) + 1.00001;
    return alpha * alpha / (d * d * max(square(dot(light, h)), 0.1) * (4.0 * alpha + 2.0));
}

// wrapped is how far a surface faces a lamp, whose light reaches a little way round, since a flame is not a point.
float wrapped(vec3 n, vec3 toward) { return saturate(dot(n, toward) * 0.85 + 0.15); }

// shade returns the light that leaves the surface, and the share of it that is soft enough to be occluded.
vec4 shade(vec3 albedo, vec3 view, float day) {
    vec3 glow = emissive.rgb;
    float metallic = vFinish.x, roughness = vFinish.y, open = 1.0;
#ifdef ALL_MAPS
    glow *= texture(emissiveMap, uvOf(2)).rgb;
    vec3 factors = texture(roughMetalMap, uvOf(3)).rgb;
    metallic *= factors.b;
    roughness *= factors.g;
    open = mix(1.0, texture(bakedOcclusionMap, uvOf(4)).r, emissive.w);
#endif
    roughness = max(roughness, 0.2);
    vec3 smoothNormal = normalize((gl_FrontFacing ? vNormal : -vNormal) + 1e-6), n = smoothNormal;
#ifdef NORMAL_MAP
    n = bumped(n);
#endif
    vec3 diffuse = albedo * (1.0 - 0.8 * metallic), specular = mix(vec3(0.04), albedo, metallic);
    float rim = square(square(1.0 - saturate(dot(n, view)))), alpha = roughness * roughness;

    vec3 lamplit = vec3(0.0), glints = vec3(0.0), toward;
#ifdef LOW
    // On a software rasteriser, it costs less to try every lamp than to look one up.
    for (int i = 0; i < LOW_LIGHTS; i++) {
        vec3 light = lamplight(i, vPosition, n, day, toward);
        lamplit += light * wrapped(n, toward);
    }
    vec3 sheen = vSheen;
#else
    for (uint left = vLamps; left != 0u; left &= left - 1u) {
        vec3 light = lamplight(findLSB(left), vPosition, smoothNormal, day, toward);
        lamplit += light * wrapped(n, toward);
        glints += light * saturate(dot(n, toward)) * shine(n, view, toward, max(alpha, 0.1));
    }
    vec3 sheen = haze(reflect(-view, n));
#endif

    // Light from the sky above, and sunlight that the ground and the far walls throw back.
    vec3 around = lamplit + open * day * (ambient.rgb * (0.72 + 0.38 * n.y) +
                                          0.045 * sunColor.rgb * saturate(0.45 - 0.45 * n.y - 0.4 * dot(n.xz, sunward.xz)));
    vec3 soft = diffuse * around + (specular + 0.5 * rim * square(1.0 - roughness)) * (0.7 * open * day * sheen + 0.6 * around);
    vec3 sun = day * sunColor.rgb * saturate(dot(n, sunward.xyz)) * saturate(8.0 * dot(smoothNormal, sunward.xyz)) * sunlight(vPosition, smoothNormal);
    vec3 color = soft + sun * (diffuse + specular * shine(n, view, sunward.xyz, alpha)) + specular * glints;
    float occludable = mix(0.45, 1.0, soft.g / (color.g + 1e-5)) * saturate(1.0 - glow.r - glow.g - glow.b);
    return vec4(color + glow + vMarks.x * 0.15 * rim * vec3(1.0, 0.8, 0.4), occludable);
}

void main() {
    vec4 albedo = surfaceColor();
    float range = length(vPosition), day = daylight(vPosition);
    vec3 view = -vPosition / range;
#ifdef UNLIT
    vec4 light = vec4(albedo.rgb, 0.0);
#else
    vec4 light = shade(albedo.rgb, view, day);
#endif
#ifdef CUTOUT
    if (albedo.a < argument.x) discard;
#endif
    light.rgb = min(mix(light.rgb + 0.3 * vMarks.x * albedo.rgb, vec3(1.5), vMarks.y), 12.0);

#ifdef LOW
    vec3 fog = vAir;
#else
    vec3 fog = air(-view);
#endif
    light = mix(light, vec4(fog, 0.0), day * (1.0 - exp(-fogDensity * range)));
#ifdef DEEP
    // Mist hides a thing's detail before its outline, or it would look like glass.
    float depth = cloudTop - vPosition.y;
    light = mix(light, vec4(fog, 0.0), 0.7 * smoothstep(0.0, 30.0, depth));
    light = mix(light, vec4(textureLod(skyMap, -view, 0.0).rgb, 0.0), smoothstep(16.0, 38.0, depth));
#endif
#ifdef BLEND
    pixel = vec4(stored(light.rgb) * albedo.a, vMarks.x);
    covered = vec4(vec3(albedo.a), vMarks.x);
#else
    pixel = vec4(stored(light.rgb), max(0.5 * light.a, vMarks.x));
#endif
}
