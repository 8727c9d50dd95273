// Silhouettes: depth for the shadow map, and the highlight's outline.
#ifdef CUTOUT
uniform sampler2D colorMap;
in vec4 vColor;
in vec2 vUV;
#endif
out vec4 pixel;

void main() {
#ifdef CUTOUT
    if (vColor.a * texture(colorMap, vUV).a < baseColor.a) discard;
#endif
    pixel = vec4(3.0, 1.3, 0.12, 0.0);
}
