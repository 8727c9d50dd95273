uniform sampler2D depthMap;
flat in vec4 vColor;
flat in float vOnTop;
out vec4 pixel;

void main() {
    if (gl_FragCoord.z > texelFetch(depthMap, ivec2(gl_FragCoord.xy), 0).r + vOnTop) discard;
    pixel = vColor;
}
