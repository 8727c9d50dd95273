uniform sampler2D depthMap;
flat in vec4 vColor;
out vec4 pixel;

void main() {
    if (gl_FragCoord.z > texelFetch(depthMap, ivec2(gl_FragCoord.xy), 0).r) discard;
    pixel = vColor;
}
