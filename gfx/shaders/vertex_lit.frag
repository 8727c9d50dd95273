// What Low draws most surfaces with, in place of lit.frag.
in vec3 vPosition, vNormal, vAround, vSun, vGlow, vFog, vInSun, vInShade, vDimAround, vDimGlow, vShown;
flat in vec2 vMarks;
flat in uint vLamps;
out vec4 pixel;

void main() {
#ifdef FINE
    vec3 light = vGlow;
#elif defined(MAPLESS)
    vec3 light = vGlow + vSun * sunlight(vInSun);
#else
    Lighting lit = Lighting(vAround, vSun, vGlow);
#ifdef COARSE
    lit = throughAir(lit, vPosition, fromLamps(vPosition, vNormal, vLamps), vColor.rgb, vFog, outOfShade(vPosition, 0));
#endif
    vec3 map = mix(vec3(1.0), decoded(texture(colorMap, vUV.xy)).rgb, vFactors.z);
    vec3 light = (lit.around + lit.sun * sunlight(vInSun)) * map + lit.glow;
#ifdef SHADED
    light = mix(vDimAround * map + vDimGlow, light, leftByShade(vInShade, 0));
#endif
#endif
#ifdef IN_CLOUDS
    pixel = vec4(sunk(display(mix(light, vFog, mistOver(vPosition))), vPosition), vMarks.x);
#elif defined(FINE)
    pixel = vec4(vShown, vMarks.x);
#else
    pixel = vec4(display(light), vMarks.x);
#endif
}
