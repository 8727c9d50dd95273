// One face of the sky's cube map: argument.x says which. Alpha is how clear the way to the sun is.
// At Low it is painted as it will be shown, sun and all.
in vec2 vUV;
out vec4 pixel;

vec2 hash(vec2 cell) {
    uvec2 c = uvec2(ivec2(cell) + 4096);
    uint h = c.x * 0x9e3779b1u ^ c.y * 0x85ebca77u;
    h = (h ^ h >> 15) * 0x2c1b3c6du;
    h = (h ^ h >> 13) * 0x297a2d39u;
    return vec2(h >> 16, h & 0xffffu) / 65535.0;
}

float noise(vec2 p) {
    vec2 cell = floor(p), t = smoothstep(0.0, 1.0, p - cell);
    return mix(mix(hash(cell).x, hash(cell + vec2(1, 0)).x, t.x), mix(hash(cell + vec2(0, 1)).x, hash(cell + 1.0).x, t.x), t.y);
}

float billows(vec2 p) {
    float sum = 0.0, weight = 0.53;
    for (int i = 0; i < 4; i++, weight *= 0.48, p = mat2(1.7, 1.2, -1.2, 1.7) * p + 7.0) sum += weight * noise(p);
    return sum;
}

// puffs is the height, from 0 to 1, of a row of count overlapping domes round the horizon.
float puffs(float turn, float count, float seed) {
    float x = turn * count, height = 0.0;
    for (float cell = floor(x) - 1.0; cell < floor(x) + 1.5; cell++) {
        vec2 h = hash(vec2(mod(cell, count), seed));
        float radius = 0.55 + 0.45 * h.y;
        height = max(height, sqrt(max(square(radius) - square(x - cell - 0.25 - 0.5 * h.x), 0.0)));
    }
    return height;
}

// peaks is the height, from 0 to 1, of a jagged line with count corners round the horizon.
float peaks(float turn, float count, float seed) {
    float x = turn * count, cell = floor(x);
    return mix(hash(vec2(mod(cell, count), seed)).x, hash(vec2(mod(cell + 1.0, count), seed)).x, x - cell);
}

vec3 faceDirection() {
    vec2 p = vUV * 2.0 - 1.0;
    vec3 faces[6] = vec3[](vec3(1, -p.y, -p.x), vec3(-1, -p.y, p.x), vec3(p.x, 1, p.y),
                           vec3(p.x, -1, -p.y), vec3(p.x, -p.y, 1), vec3(-p.x, -p.y, -1));
    return normalize(faces[int(argument.x)]);
}

void main() {
    vec3 d = faceDirection();
    float toward = saturate(dot(d, sunward.xyz) * 0.5 + 0.5), turn = atan(d.x, d.z + 1e-9) / 6.2831853 + 0.5;
    float edge = 0.6 * length(fwidth(d)) + 1e-6;
    vec3 air = haze(d), horizon = haze(normalize(vec3(d.x, 0.0, d.z + 1e-9)));
    vec3 bright = 0.75 * fogColor.rgb + sunColor.rgb * (0.1 + 0.2 * pow(toward, 5.0));
    vec3 shade = mix(skyColor.rgb, fogColor.rgb, 0.32);
    vec3 color = air + sunColor.rgb * (0.1 * pow(toward, 40.0) + 0.3 * pow(toward, 600.0));

    // A ceiling of cloud, bright on the side that faces the sun.
    vec2 above = d.xz / (abs(d.y) + 0.16) * vec2(0.9, 1.7) + 3.0;
    float thickness = billows(above), slope = thickness - billows(above + 0.16 * sunward.xz);
    thickness -= 0.3 * smoothstep(0.4, 0.9, d.y); // seen from straight below, they would look flat
    float cloud = smoothstep(0.55, 0.58, thickness) * smoothstep(0.03, 0.22, d.y);
    color = mix(color, mix(shade, bright, smoothstep(-0.07, 0.07, slope - 0.35 * (thickness - 0.62))), 0.85 * cloud);
    float clear = 1.0 - 0.9 * cloud;

    // Ranges of mountains, each nearer and darker than the last, with their feet in mist.
    for (float i = 0.0; i < 3.0 && abs(d.y) < 0.17; i++) {
        float top = (0.13 - 0.025 * i) * (square(peaks(turn, 37.0 - 6.0 * i, i)) + 0.2 * peaks(turn, 131.0, i + 3.0) + 0.07 * peaks(turn, 401.0, i + 6.0)) - 0.018 * i;
        float rock = smoothstep(-edge, edge, top - d.y);
        color = mix(color, mix(horizon, 0.7 * shade, (0.45 + 0.2 * i) * smoothstep(-0.07, 0.06, d.y + 0.01 * i)), rock);
        clear *= 1.0 - rock;
    }

    // Banks of cloud below the horizon, larger as they come nearer, that sink into the dark.
    // Only those whose tops are near this direction can show.
    float nearest = floor(sqrt(max(-d.y, 0.0) / 0.0075) - 1.0);
    for (float i = max(nearest - 4.0, 0.0); i < min(nearest + 3.0, 10.0) && d.y < 0.01; i++) {
        float size = 0.011 * pow(1.33, i), count = floor(3.4 * (1.0 - 0.055 * i) / size);
        float heap = puffs(turn, ceil(count / 7.0), i + 10.0) * 4.2 + puffs(turn, ceil(count / 2.2), i + 20.0) * 1.3;
        float top = -0.012 - 0.018 * i - 0.0075 * i * i + size * (heap + 0.55 * puffs(turn, count, i + 30.0) - 4.6);
        float below = (top - d.y) / size;
        below += 1.1 * (noise(d.xy * 0.9 / size) + noise(d.zy * 0.9 / size + 50.0) - 1.0);
        vec3 bank = mix(mix(bright + 0.8 * ambient.rgb * dot(fogColor.rgb, vec3(0.8)), horizon, 0.35), mix(shade, air, 0.3), smoothstep(-1.2, 2.8, below));
        color = mix(color, mix(bank, air, smoothstep(0.05, 0.8, -d.y)), smoothstep(-edge - 0.03 * size, edge + 0.12 * size, top - d.y));
    }
#ifdef LOW
    pixel = vec4(display(color + clear * sunDisc(d)), 0.0);
#else
    float dither = (hash(gl_FragCoord.xy).x - 0.5) / 255.0;
    pixel = vec4(sqrt(color / (1.0 + color)) + dither, clear); // so that any light fits in a byte
#endif
}
