// How Low lights most surfaces. A software rasteriser shades 16 pixels for the smallest triangle, so all that can be
// is worked out at the vertices.
struct Lighting {
    vec3 around, sun; // what the surface gives back of each, before its map
    vec3 glow;        // what is added to that
};

// fromLamps is the light of the lamps that have a bit in left: as it would be in the deepest shade, and in the open.
mat2x3 fromLamps(vec3 point, vec3 n, uint left) {
    mat2x3 light = mat2x3(0.0);
    do { // llvmpipe would run a for loop's body once more. With no bits, the first lamp gives nothing.
        int i = max(findLSB(left), 0);
        vec3 to = lamp[i].place.xyz - point;
        float d2 = dot(to, to) + 1e-6;
        vec3 open = lamp[i].color.rgb * (falloff(i, d2, 1.0) * wrapped(dot(n, to) * inversesqrt(d2)));
        light += mat2x3(open * lamp[i].color.w, open);
        left &= left - 1u;
    } while (left != 0u);
    return light;
}

// throughAir adds what changes across a large triangle: the lamps, the share of the day that a shade leaves, and the fog.
Lighting throughAir(Lighting lit, vec3 point, mat2x3 lamplit, vec3 albedo, vec3 fog, float day) {
    float clear = 1.0 - fogOver(point, day);
    vec3 around = day * lit.around + albedo * mix(lamplit[0], lamplit[1], day);
    return Lighting(clear * around, clear * day * lit.sun, mix(fog, lit.glow, clear));
}
