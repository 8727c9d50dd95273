// One triangle that covers the target, on the far plane.
out vec2 vUV;
out vec3 vDirection; // from the camera

void main() {
    vUV = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    vDirection = mat3(toWorld) * vec3((vUV * 2.0 - 1.0) * lens.xy, -1.0);
    gl_Position = vec4(vUV * 2.0 - 1.0, 1.0, 1.0);
}
