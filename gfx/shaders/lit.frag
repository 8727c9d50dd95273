// A lit surface. Alpha is the share of its light that ambient occlusion may take away.
uniform sampler2D colorMap, normalMap, emissiveMap;
uniform sampler2DShadow shadowMap;
uniform samplerCube skyMap;
uniform vec3 emissive;

in vec3 vPosition;
in vec4 vNormal;
in vec4 vColor;
in vec2 vUV;
out vec4 pixel;

// bumped applies the normal map in a frame made from screen derivatives (Schüler's cotangent frame), so
// that meshes need no tangents.
vec3 bumped(vec3 n) {
    vec3 acrossY = cross(dFdy(vPosition), n), acrossX = cross(n, dFdx(vPosition));
    vec2 dx = dFdx(vUV), dy = dFdy(vUV);
    vec3 t = acrossY * dx.x + acrossX * dy.x, b = acrossY * dx.y + acrossX * dy.y;
    vec3 bump = texture(normalMap, vUV).xyz * 2.0 - 1.0;
    float scale = surface.z * inversesqrt(max(max(dot(t, t), dot(b, b)), 1e-30));
    return normalize((t * bump.x - b * bump.y) * scale + n * max(bump.z, 0.05));
}

// sunlight is 0 in shadow and 1 outside it, and fades to 1 at the shadow map's edge.
float sunlight(vec3 n) {
    vec3 p = (toSun * vec4(vPosition + n * shadowTexel, 1.0)).xyz;
    float outside = saturate(max(max(abs(p.x), abs(p.y)), -p.z) * 10.0 - 9.0) + step(1.0, p.z);
    p = p * 0.5 + 0.5;
    vec3 texel = vec3(1.0 / vec2(textureSize(shadowMap, 0)), 0.0);
    float lit = texture(shadowMap, p + texel * vec3(-0.4, -1.1, 0)) + texture(shadowMap, p + texel * vec3(1.1, -0.4, 0)) +
                texture(shadowMap, p + texel * vec3(0.4, 1.1, 0)) + texture(shadowMap, p + texel * vec3(-1.1, 0.4, 0));
    return saturate(lit / 4.0 + outside);
}

// shine is the GGX highlight with the visibility and Fresnel terms folded into one, as Zioma gives it
// in "Optimizing PBR", SIGGRAPH 2015.
float shine(vec3 n, vec3 view, vec3 light, float alpha) {
    vec3 h = normalize(view + light + 1e-5);
    float d = square(saturate(dot(n, h))) * (alpha * alpha - 1.0) + 1.00001;
    return alpha * alpha / (d * d * max(square(dot(light, h)), 0.1) * (4.0 * alpha + 2.0));
}

vec3 lamplight(vec3 n, float day) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < MAX_LIGHTS; i++) { // unused ones are black: a loop that unrolls is faster
        vec3 to = lightPlace[i].xyz - vPosition;
        float d2 = dot(to, to) + 1e-6;
        float facing = saturate(dot(n, to) * inversesqrt(d2) * 0.85 + 0.15); // a flame is not a point
        sum += lightColor[i].rgb * (mix(day, 1.0, lightColor[i].w) * facing * square(saturate(1.0 - square(d2 * lightPlace[i].w))) / (1.0 + d2));
    }
    return sum;
}

// daylight is the share of the sun, the ambient light and the fog that the shades let through.
float daylight() {
    float share = 1.0;
    for (int i = 0; i < shades; i++) {
        vec3 depth = shadeSize[i].xyz - abs((toShade[i] * vec4(vPosition, 1.0)).xyz);
        share = min(share, 1.0 - shadeSize[i].w * (1.0 - square(1.0 - saturate(min(depth.x, min(depth.y, depth.z))))));
    }
    return share;
}

void main() {
    vec4 albedo = vColor;
    vec3 glow = emissive;
    vec3 smoothNormal = normalize(gl_FrontFacing ? vNormal.xyz : -vNormal.xyz), n = smoothNormal;
#ifdef MAPS
    albedo *= texture(colorMap, vUV);
    n = bumped(n);
#endif
#ifdef CUTOUT
    glow *= texture(emissiveMap, vUV).rgb;
    if (albedo.a < baseColor.a) discard;
#endif
    albedo = clamp(albedo, 0.0, 1.0); // multisampling extrapolates past a thin triangle's edge
    float range = length(vPosition), metallic = surface.x, roughness = max(surface.y, 0.2);
    vec3 view = -vPosition / range;
    vec3 diffuse = albedo.rgb * (1.0 - 0.8 * metallic), specular = mix(vec3(0.04), albedo.rgb, metallic);
    float rim = square(square(1.0 - saturate(dot(n, view))));

    // Light from the sky above, and sunlight that the ground and the far walls throw back.
    vec3 around = ambient.rgb * (0.72 + 0.38 * n.y) +
                  0.045 * sunColor.rgb * saturate(0.45 - 0.45 * n.y - 0.4 * dot(n.xz, sunward.xz));
    float day = daylight();
    vec3 lamps = lamplight(n, day);
    around *= day;
    vec3 soft = diffuse * (around + lamps) +
                (specular + 0.5 * rim * square(1.0 - roughness)) * (0.7 * day * haze(reflect(-view, n)) + 0.6 * (around + lamps));
    vec3 sun = day * sunColor.rgb * saturate(dot(n, sunward.xyz)) * saturate(8.0 * dot(smoothNormal, sunward.xyz)) * sunlight(smoothNormal);
    vec3 color = soft + sun * (diffuse + specular * shine(n, view, sunward.xyz, roughness * roughness));
    float occludable = mix(0.45, 1.0, soft.g / (color.g + 1e-5)) * saturate(1.0 - glow.r - glow.g - glow.b);
    color += glow + vNormal.w * (0.3 * albedo.rgb + 0.15 * rim * vec3(1.0, 0.8, 0.4));

    float fog = day * (1.0 - exp(-fogDensity * range));
    vec3 air = mix(haze(-view), skyColor.rgb, 0.35); // what is far off is bluer than the sky behind it
    pixel = mix(vec4(min(color, 12.0), occludable), vec4(air, 0.0), fog);
#ifdef DEEP
    // Mist hides a thing's detail before its outline, or it would look like glass.
    float depth = cloudTop - vPosition.y;
    pixel = mix(pixel, vec4(air, 0.0), 0.7 * smoothstep(0.0, 30.0, depth));
    pixel = mix(pixel, vec4(textureLod(skyMap, -view, 0.0).rgb, 0.0), smoothstep(16.0, 38.0, depth));
#endif
}
