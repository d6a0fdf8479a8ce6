// One end of a line of the overlay.

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 color;

out vec4 lineColor;

void main() {
    lineColor = color;
    gl_Position = eye.viewProjection * vec4(position, 1.0);
}
