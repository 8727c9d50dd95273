// The painted sky, with a sun that stays sharp at any size.
uniform samplerCube skyMap;
in vec2 vUV;
out vec4 pixel;

void main() {
    vec3 direction = normalize(mat3(toWorld) * vec3((vUV * 2.0 - 1.0) * lens.xy, -1.0));
    vec4 sky = textureLod(skyMap, direction, 0.0);
    float disc = smoothstep(0.99925, 0.9994, dot(direction, sunward.xyz));
    pixel = vec4(stored(sky.rgb + 3.0 * sunColor.rgb * disc * sky.a), 0.0);
}
