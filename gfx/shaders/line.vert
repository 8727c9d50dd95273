// The attributes are the Go type lineEnd.
layout(location = 0) in vec3 place;
layout(location = 1) in vec4 color;

flat out vec4 vColor;

void main() {
    vColor = color;
    gl_Position = toClip * vec4(place * 0.99, 1.0); // a little nearer, so that it shows on a surface
}
