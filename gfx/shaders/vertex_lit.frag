// What Low draws most surfaces with, in place of lit.frag. A software rasteriser pays for every uniform that a
// pixel reads, so all that varies slowly comes from the vertices.
in vec3 vPosition, vNormal, vAround, vSun, vFog, vInSun, vInShade;
flat in vec3 vGlow;
flat in vec2 vMarks;
out vec4 pixel;

void main() {
    vec3 map = vec3(1.0);
#ifdef COLOR_MAP
    map = mix(map, texture(colorMap, vUV.xy).rgb, vFactors.z);
#endif
    float day = 1.0;
#ifdef SHADED
    day = outOfShade(vInShade, shadeSize[0]);
#endif
    vec3 light = day * (vAround + vSun * sunlight(vInSun));
#ifdef LAMPLIT
    for (int i = 0; i < LOW_LIGHTS; i++) { // It costs less to try every lamp than to look one up.
        vec3 to = lamp[i].place.xyz - vPosition;
        float d2 = dot(to, to) + 1e-6;
        light += vColor.rgb * lamp[i].color.rgb * (falloff(i, d2, day) * wrapped(dot(vNormal, to) * inversesqrt(d2)));
    }
#endif
    pixel = vec4(display(fogged(vec4(light * map + vGlow, 0.0), vPosition, vFog, day).rgb), vMarks.x);
}
