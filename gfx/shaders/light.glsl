// The light that arrives at a point, and what becomes of it on the way to the camera.
uniform sampler2DShadow shadowMap, lampShadowMap;
uniform samplerCube skyMap;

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

// ambience is the light from the sky above, and the sunlight that the ground and the far walls throw back.
vec3 ambience(vec3 n) {
    return ambient.rgb * (0.72 + 0.38 * n.y) + 0.045 * sunColor.rgb * saturate(0.45 - 0.45 * n.y - 0.4 * dot(n.xz, sunward.xz));
}

// inSun is where to look up a point with the normal n in the sun's shadow map, from -1 to 1.
vec3 inSun(vec3 point, vec3 n) { return (toSun * vec4(point + n * shadowBias, 1.0)).xyz; }

// sunlight is the share of the sun that no shadow keeps from such a place. It fades to 1 at the map's edge.
float sunlight(vec3 p) {
    float outside = saturate(max(max(abs(p.x), abs(p.y)), -p.z) * 10.0 - 9.0) + step(1.0, p.z);
    return saturate(filtered(shadowMap, p * 0.5 + 0.5) + outside);
}

// inShade is a point in the space of shade i.
vec3 inShade(vec3 point, int i) { return (toShade[i] * vec4(point, 1.0)).xyz; }

// leftByShade is the share of the day that shade i leaves at such a place.
float leftByShade(vec3 place, int i) {
    vec3 depth = shadeSize[i].xyz - abs(place);
    return 1.0 - shadeSize[i].w * (1.0 - square(1.0 - saturate(min(depth.x, min(depth.y, depth.z)))));
}

float outOfShade(vec3 point, int i) { return leftByShade(inShade(point, i), i); }

// daylight is the share of the sun, the ambient light and the fog that the shades let through.
float daylight(vec3 point) {
    float share = 1.0;
    int i = 0; // A loop of a fixed length would be unrolled, and llvmpipe takes long to compile that.
    if (shades > 0) do share = min(share, outOfShade(point, i)); while (++i < shades);
    return share;
}

// falloff is the share of lamp i that is left at a squared distance.
float falloff(int i, float d2, float day) {
    return square(saturate(1.0 - square(d2 * lamp[i].place.w))) / (1.0 + d2) * mix(day, 1.0, lamp[i].color.w);
}

// wrapped lets a lamp's light reach a little way round a surface, since a flame is not a point.
float wrapped(float facing) { return saturate(facing * 0.85 + 0.15); }

// lamplight is what lamp i gives a point with the normal n, were it facing the lamp; toward is the way to that.
vec3 lamplight(int i, vec3 point, vec3 n, float day, out vec3 toward) {
    vec3 from = point - lamp[i].place.xyz;
    float d2 = dot(from, from) + 1e-6;
    toward = -from * inversesqrt(d2);
    float share = falloff(i, d2, day) * square(saturate(dot(lamp[i].cone, vec4(-toward, 1.0))));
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
    return lamp[i].color.rgb * share;
}

// fogOver is the share of a point that the fog hides.
float fogOver(vec3 point, float day) { return day * (1.0 - exp(-fogDensity * length(point))); }

// What is below the clouds' top is hidden first by mist, and then by the sky itself. The mist takes a thing's
// detail before its outline, or it would look like glass.
float mistOver(vec3 point) { return 0.7 * smoothstep(0.0, 30.0, cloudTop - point.y); }

vec3 sunk(vec3 pixel, vec3 point) {
    return mix(pixel, fromSky(textureLod(skyMap, point, 0.0).rgb), smoothstep(16.0, 38.0, cloudTop - point.y));
}
