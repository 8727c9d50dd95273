// argument: how far to move the picture, in clip units.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 color;
layout(location = 4) in vec4 rowX;
layout(location = 5) in vec4 rowY;
layout(location = 6) in vec4 rowZ;
layout(location = 7) in vec4 tint; // alpha: the highlight

out vec3 vPosition;
out vec4 vNormal; // w: the highlight
out vec4 vColor;
out vec2 vUV;

void main() {
    vec3 p = vec4(position, 1.0) * mat3x4(rowX, rowY, rowZ);
    vec3 world = p + eye;
    float phase = 11.0 * world.y + 3.0 * (world.x + world.z);
    p += surface.w * sin(vec3(phase - 9.0 * time, 14.0 * (world.x - world.z) + 12.0 * time, 1.3 * phase - 7.0 * time));

    // The cofactors are the inverse transpose times the determinant, whose sign must be taken out.
    mat3 cofactors = mat3(cross(rowY.xyz, rowZ.xyz), cross(rowZ.xyz, rowX.xyz), cross(rowX.xyz, rowY.xyz));
    vNormal = vec4(normalize(normal * cofactors) * sign(dot(rowX.xyz, cofactors[0])), tint.a);
    vPosition = p;
    vColor = color * vec4(baseColor.rgb * tint.rgb, 1.0);
    vUV = uv;
#ifdef SHADOW
    gl_Position = toSun * vec4(p, 1.0);
#else
    gl_Position = toClip * vec4(p, 1.0);
    gl_Position.xy += argument * gl_Position.w;
#endif
}
