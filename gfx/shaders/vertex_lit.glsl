// How Low lights most surfaces. A software rasteriser shades 16 pixels for the smallest triangle, so all that can be
// is worked out at the vertices.
struct Lighting {
    vec3 around, sun; // what the surface gives back of each, before its map
    vec3 glow;        // what is added to that
};

// throughAir adds what changes across a large triangle: the lamps, the share of the day that a shade leaves, and the fog.
Lighting throughAir(Lighting lit, vec3 point, vec3 n, vec3 albedo, vec3 fog, float day) {
    vec3 lamplit = vec3(0.0);
#ifndef DISTANT
    for (int i = 0; i < LOW_LIGHTS; i++) { // It costs less to try every lamp than to look one up.
        vec3 to = lamp[i].place.xyz - point;
        float d2 = dot(to, to) + 1e-6;
        lamplit += lamp[i].color.rgb * (falloff(i, d2, day) * wrapped(dot(n, to) * inversesqrt(d2)));
    }
#endif
    float clear = 1.0 - fogOver(point, day);
    return Lighting(clear * (day * lit.around + albedo * lamplit), clear * day * lit.sun, mix(fog, lit.glow, clear));
}
