// The light that arrives at a point.
uniform sampler2DShadow shadowMap, lampShadowMap;

// filtered is 0 in shadow and 1 outside it.
float filtered(sampler2DShadow map, vec3 p) {
#ifdef LOW
    return textureLod(map, p, 0.0);
#else
    vec3 texel = vec3(1.0 / vec2(textureSize(map, 0)), 0.0);
    return (textureLod(map, p + texel * vec3(-0.4, -1.1, 0), 0.0) + textureLod(map, p + texel * vec3(1.1, -0.4, 0), 0.0) +
            textureLod(map, p + texel * vec3(0.4, 1.1, 0), 0.0) + textureLod(map, p + texel * vec3(-1.1, 0.4, 0), 0.0)) / 4.0;
#endif
}

// sunlight is the share of the sun that no shadow keeps from a point with the normal n. It fades to 1 at the shadow map's edge.
float sunlight(vec3 point, vec3 n) {
    vec3 p = (toSun * vec4(point + n * shadowTexel, 1.0)).xyz;
    float outside = saturate(max(max(abs(p.x), abs(p.y)), -p.z) * 10.0 - 9.0) + step(1.0, p.z);
    return saturate(filtered(shadowMap, p * 0.5 + 0.5) + outside);
}

// daylight is the share of the sun, the ambient light and the fog that the shades let through.
float daylight(vec3 point) {
    float share = 1.0;
#if defined(SHADED) || defined(PARTICLE)
    for (int i = 0; i < MAX_SHADES; i++) { // Those not in use have no darkness: a loop that unrolls is faster.
        vec3 depth = shadeSize[i].xyz - abs((toShade[i] * vec4(point, 1.0)).xyz);
        share = min(share, 1.0 - shadeSize[i].w * (1.0 - square(1.0 - saturate(min(depth.x, min(depth.y, depth.z))))));
    }
#endif
    return share;
}

// lamplight is what lamp i gives a point with the normal n, were it facing the lamp; toward is the way to that.
vec3 lamplight(int i, vec3 point, vec3 n, float day, out vec3 toward) {
    vec3 from = point - lamp[i].place.xyz;
    float d2 = dot(from, from) + 1e-6;
    toward = -from * inversesqrt(d2);
    float share = square(saturate(1.0 - square(d2 * lamp[i].place.w)) * saturate(dot(lamp[i].cone, vec4(-toward, 1.0)))) / (1.0 + d2);
#ifndef LOW
    vec4 shadow = lamp[i].shadow;
    if (shadow.y * share > 0.0) {
        from += n * (0.01 + 1.5 * lampTexel * sqrt(d2));
        vec3 size = abs(from);
        int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2, face = 2 * axis + int(from[axis] < 0.0);
        vec3 p = onFace(from, face);
        share *= mix(1.0, filtered(lampShadowMap, inLampShadow(p, face, shadow) / p.z), shadow.y);
    }
#endif
    return lamp[i].color.rgb * (share * mix(day, 1.0, lamp[i].color.w));
}
