// The attributes are the Go type sprite. A particle is lit once, at its middle.
layout(location = 0) in vec4 place;  // w: the radius
layout(location = 1) in vec4 streak; // w: the hardness
layout(location = 2) in vec4 color;
layout(location = 3) in float glow;

out vec2 vCorner;
flat out vec4 vColor; // times its opacity, and how much it covers
flat out float vHardness;

void main() {
    float range = length(place.xyz) + 1e-6, day = daylight(place.xyz);
    vec3 ahead = place.xyz / range, toward;
    vec3 light = day * (ambient.rgb + 0.5 * sunColor.rgb * sunlight(inSun(place.xyz, vec3(0.0))));
    for (int i = 0; i < lamps; i++) light += 0.6 * lamplight(i, place.xyz, vec3(0.0), day, toward);
    // It fades into the fog, and as it comes so near that it would fill the view.
    float opacity = color.a * mix(1.0, exp(-fogDensity * range), day) * saturate(range / place.w - 1.0);
    vColor = opacity * vec4(stored(color.rgb * mix(light, vec3(1.0), glow)), 1.0 - glow);
    vHardness = min(streak.w, 0.95);

    vec3 stretch = streak.xyz - ahead * dot(streak.xyz, ahead);
    vec3 across = unit(cross(ahead, stretch + 1e-5 * toWorld[1].xyz)), along = cross(across, ahead);
    vCorner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    vec3 corner = place.xyz + across * place.w * vCorner.x + (along * place.w + stretch) * vCorner.y;
    // It is drawn where its near side would be, so that the ground cuts less of it off.
    gl_Position = toClip * vec4(corner * max(1.0 - place.w / range, 0.5), 1.0);
}
