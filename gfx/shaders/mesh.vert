// The attributes are the Go types gpuVertex and instanceData.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 uv;
layout(location = 3) in vec4 halfColor;
layout(location = 4) in vec4 factors;
layout(location = 5) in vec4 rowX;
layout(location = 6) in vec4 rowY;
layout(location = 7) in vec4 rowZ;
layout(location = 8) in vec4 tint;     // w: the flash
layout(location = 9) in uvec4 details; // lamps, mark, pose, morphs

#ifdef LIT
out vec3 vPosition, vNormal;
flat out vec2 vMarks; // the highlight and the flash
flat out uint vLamps;
#ifdef VERTEX_LIT
out vec3 vAround, vSun, vGlow, vFog, vInSun, vInShade;
out vec3 vDimAround, vDimGlow; // what would be left in the deepest shade
out vec3 vShown;               // the pixel, if nothing is left to do there
#endif
#endif
#if defined(LIT) || defined(CUTOUT)
out vec4 vColor, vUV;
flat out vec3 vFactors; // metalness, roughness, and the effect of the maps
#endif

// turned takes a normal through a transform's rows. Their cofactors are the inverse transpose times the
// determinant, whose sign must be taken out.
vec3 turned(vec3 n, mat3x4 m) {
    mat3 cofactors = mat3(cross(m[1].xyz, m[2].xyz), cross(m[2].xyz, m[0].xyz), cross(m[0].xyz, m[1].xyz));
    return n * cofactors * (dot(m[0].xyz, cofactors[0]) < 0.0 ? -1.0 : 1.0);
}

// wave is about a sine, for less.
vec3 wave(vec3 angle) {
    vec3 x = 2.0 * fract(angle / 6.2831853) - 1.0;
    return 4.0 * x * (abs(x) - 1.0);
}

#ifdef RIGGED
uniform samplerBuffer rig, poses; // the Go types of those names give their layouts

void bend(inout vec3 p, inout vec3 n) {
    vec4 head = texelFetch(rig, 0);
    int pose = int(details.z), morphs = int(details.w);
    for (int i = 0; i < morphs; i++) {
        vec4 morph = texelFetch(poses, pose + i);
        int row = 1 + 2 * (gl_VertexID + int(head.x) * (1 + int(morph.x)));
        p += morph.y * texelFetch(rig, row).xyz;
        n += morph.y * texelFetch(rig, row + 1).xyz;
    }
    if (head.y == 0.0) return;
    vec4 joints = texelFetch(rig, 1 + 2 * gl_VertexID), weights = texelFetch(rig, 2 + 2 * gl_VertexID);
    mat3x4 skin = mat3x4(0.0);
    for (int i = 0; i < 4; i++) {
        int row = pose + morphs + 3 * int(joints[i]);
        skin += weights[i] * mat3x4(texelFetch(poses, row), texelFetch(poses, row + 1), texelFetch(poses, row + 2));
    }
    p = vec4(p, 1.0) * skin;
    n = turned(n, skin);
}
#endif

#ifdef VERTEX_LIT
uniform vec3 meanColor; // of the colour map

// lightVertex does for vertex_lit.frag what lit.frag does at each pixel. argument.y is 1 for a double-sided material.
void lightVertex() {
    vec3 view = -unit(vPosition), albedo = clamp(vColor.rgb, 0.0, 1.0);
    vec3 n = vNormal = argument.y * dot(vNormal, view) < 0.0 ? -vNormal : vNormal;
    float metallic = vFactors.x, roughness = max(vFactors.y, 0.4), facing = saturate(dot(n, sunward.xyz));
    Lighting lit = Lighting(
        scattered(albedo, metallic, roughness, rimOf(n, view), ambience(n), haze(reflect(-view, n))),
        sunColor.rgb * facing * (diffuseOf(albedo, metallic) + specularOf(albedo, metallic) * shine(n, view, sunward.xyz, roughness * roughness)),
        emissive.rgb + marked(albedo, vMarks));
    vFog = air(-view);
    mat2x3 lamplit = fromLamps(vPosition, n, vLamps);
    Lighting dim = throughAir(lit, vPosition, lamplit, albedo, vFog, 0.0);
    vDimAround = dim.around;
    vDimGlow = dim.glow;
#if defined(SHADED)
    lit = throughAir(lit, vPosition, lamplit, albedo, vFog, 1.0);
#elif !defined(COARSE)
    lit = throughAir(lit, vPosition, lamplit, albedo, vFog, outOfShade(vPosition, 0));
#endif
#if defined(MAPLESS) || defined(FINE)
    vec3 map = mix(vec3(1.0), meanColor, vFactors.z);
    lit.glow += lit.around * map;
    lit.sun *= map;
#endif
    vInSun = inSun(vPosition, n);
#ifdef FINE
    lit.glow += lit.sun * sunlight(vInSun);
    vShown = display(lit.glow);
#endif
    vAround = lit.around;
    vSun = lit.sun;
    vGlow = lit.glow;
    vInShade = inShade(vPosition, 0);
}
#endif

void main() {
    vec3 p = position, n = normal;
#ifdef RIGGED
    bend(p, n);
#endif
    mat3x4 rows = mat3x4(rowX, rowY, rowZ);
    p = vec4(p, 1.0) * rows;
#if defined(LIT) || defined(CUTOUT)
    vColor = 2.0 * halfColor * baseColor * vec4(mix(vec3(1.0), tint.rgb, factors.z), 1.0);
    vFactors = vec3(surface.xy * factors.xy, factors.w);
    vUV = uv;
#endif

#if defined(SUN_SHADOW)
    gl_Position = toSun * vec4(p, 1.0);
#elif defined(LAMP_SHADOW)
    p = onFace(p, int(details.y));
    gl_Position = vec4(2.0 * inLampShadow(p, int(details.y), lamp[details.x].shadow) - p.z, p.z);
    gl_ClipDistance[0] = LAMP_SPREAD * p.z + p.x;
    gl_ClipDistance[1] = LAMP_SPREAD * p.z - p.x;
    gl_ClipDistance[2] = LAMP_SPREAD * p.z + p.y;
    gl_ClipDistance[3] = LAMP_SPREAD * p.z - p.y;
#else
    vec3 world = p + eye;
    float phase = 11.0 * world.y + 3.0 * (world.x + world.z);
    p += surface.w * wave(vec3(phase - 9.0 * time, 14.0 * (world.x - world.z) + 12.0 * time, 1.3 * phase - 7.0 * time));
#ifdef IN_CLOUDS
    p.y = max(p.y, cloudTop - 38.0); // Nothing shows below that, so it is not worth its pixels.
#endif
    vPosition = p;
    n = turned(n, rows);
    vNormal = unit(n);
    vMarks = vec2(details.y, tint.w);
    vLamps = details.x;
#ifdef VERTEX_LIT
    lightVertex();
#endif
    gl_Position = toClip * vec4(p, 1.0);
#endif
}
