// The painted sky.
uniform samplerCube skyMap;
in vec3 vDirection;
out vec4 pixel;

void main() {
    pixel = textureLod(skyMap, vDirection, 0.0);
#ifndef LOW
    pixel = vec4(fromSky(pixel.rgb) + pixel.a * sunDisc(normalize(vDirection)), 0.0); // so that it stays sharp at any size
#endif
}
