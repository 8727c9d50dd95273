in vec2 vCorner;
flat in vec4 vColor;
flat in float vHardness;
out vec4 pixel;

void main() { pixel = vColor * (1.0 - smoothstep(vHardness, 1.0, length(vCorner))); }
