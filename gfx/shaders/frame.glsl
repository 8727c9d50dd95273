// What every shader starts with. The block is the Go type frame; positions are relative to the camera.
layout(std140) uniform Frame {
    mat4 toClip, toSun, toWorld;
    vec4 sunward, sunColor, ambient, skyColor, fogColor;
    vec4 lens;
    vec3 eye;
    float time;
    float fogDensity, cloudTop, shadowTexel;
    int shades;
    vec4 lightPlace[MAX_LIGHTS], lightColor[MAX_LIGHTS];
    mat4 toShade[MAX_SHADES];
    vec4 shadeSize[MAX_SHADES];
};

uniform vec4 baseColor; // alpha: the cut-off
uniform vec4 surface;   // metallic, roughness, normal scale, flutter
uniform vec2 argument;  // each pass says what it means

float saturate(float x) { return clamp(x, 0.0, 1.0); }

float square(float x) { return x * x; }

// haze is the colour of clear air in a direction: the sky without its clouds, and the dark below.
vec3 haze(vec3 direction) {
    float facing = square(dot(direction, sunward.xyz) * 0.5 + 0.5);
    vec3 horizon = mix(mix(fogColor.rgb, skyColor.rgb, 0.5), fogColor.rgb + 0.2 * facing * sunColor.rgb, facing);
    float low = square(1.0 - abs(direction.y));
    vec3 far = direction.y > 0.0 ? skyColor.rgb : 0.22 * skyColor.rgb + 0.015 * fogColor.rgb;
    return mix(far, horizon, square(low) * mix(low, 1.0, facing));
}
