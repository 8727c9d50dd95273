// What every shader starts with. Some drivers refuse any letter that is not ASCII, even in a comment.
// Lamp and Frame are the Go types lamp and frame; positions are relative to the camera.
struct Lamp {
    vec4 place;  // w: 1 over the square of its range
    vec4 color;  // w: how far it is inside a shade
    vec4 cone;
    vec4 shadow; // its row, its strength, and the scale of its depths
};

layout(std140) uniform Frame {
    mat4 toClip, toSun, toWorld;
    vec4 sunward, sunColor, ambient, skyColor, fogColor;
    vec4 lens;
    vec3 eye;
    float time;
    float fogDensity, cloudTop, shadowBias;
    int shades;
    vec2 lampTile;
    float lampTexel;
    int lamps;
    Lamp lamp[MAX_LIGHTS];
    mat4 toShade[MAX_SHADES];
    vec4 shadeSize[MAX_SHADES];
};

uniform vec4 baseColor;
uniform vec4 surface;   // metallic, roughness, normal scale, flutter
uniform vec2 argument;  // each pass says what it means

float saturate(float x) { return clamp(x, 0.0, 1.0); }

float square(float x) { return x * x; }

// unit is normalize for a vector that may be zero.
vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-36)); }

// haze is the colour of clear air in a direction: the sky without its clouds, and the dark below.
vec3 haze(vec3 direction) {
    float facing = square(dot(direction, sunward.xyz) * 0.5 + 0.5);
    vec3 horizon = mix(mix(fogColor.rgb, skyColor.rgb, 0.5), fogColor.rgb + 0.2 * facing * sunColor.rgb, facing);
    float low = square(1.0 - abs(direction.y));
    vec3 far = direction.y > 0.0 ? skyColor.rgb : 0.22 * skyColor.rgb + 0.015 * fogColor.rgb;
    return mix(far, horizon, square(low) * mix(low, 1.0, facing));
}

vec3 sunDisc(vec3 direction) { return 3.0 * sunColor.rgb * smoothstep(0.99925, 0.9994, dot(direction, sunward.xyz)); }

// air is the colour of the fog in a direction. What is far off is bluer than the sky behind it.
vec3 air(vec3 direction) { return mix(haze(direction), skyColor.rgb, 0.35); }

// display turns light into sRGB pixels, through Narkowicz's fit of the ACES curve.
vec3 display(vec3 light) {
    vec3 x = 0.85 * clamp(light, 0.0, 1000.0); // Half floats may have overflowed.
    vec3 c = min(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14), 1.0);
#ifdef LOW
    vec3 root = sqrt(c);
    return min(root * (1.14 - 0.14 * root), 12.92 * c); // within 3 levels of the curve below, without a power
#else
    return mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, 12.92 * c, lessThan(c, vec3(0.0031308)));
#endif
}

// decoded is a texel of a colour map, in linear light. At Low the sampler may leave it in sRGB, which is much quicker.
vec4 decoded(vec4 texel) {
#ifdef UNDECODED
    texel.rgb *= texel.rgb * (0.72 + 0.28 * texel.rgb);
#endif
    return texel;
}

// fromSky is a texel of the sky's map, as the scene's picture keeps it. paint_sky.frag does the reverse.
vec3 fromSky(vec3 texel) {
#ifdef LOW
    return texel;
#else
    return texel * texel / (1.001 - texel * texel);
#endif
}

// stored is light as the scene's picture keeps it.
vec3 stored(vec3 light) {
#ifdef LOW
    return display(light);
#else
    return light;
#endif
}

// onFace is a point around a lamp as a face of its shadow sees it: right, up and ahead.
vec3 onFace(vec3 p, int face) {
    p = face < 2 ? p.yzx : face < 4 ? p.zxy : p;
    return p * ((face & 1) == 0 ? vec3(-1.0, 1.0, 1.0) : vec3(1.0, 1.0, -1.0));
}

// inLampShadow is such a point's place in the lamps' shadow map, from 0 to 1, times how far ahead it is.
vec3 inLampShadow(vec3 p, int face, vec4 shadow) {
    return vec3((p.xy * (0.5 / LAMP_SPREAD) + (vec2(face, shadow.x) + 0.5) * p.z) * lampTile, (p.z - LAMP_NEAR) * shadow.z);
}
