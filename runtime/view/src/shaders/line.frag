// A line of the overlay, which takes no light.

in vec4 lineColor;

out vec4 pixel;

void main() {
    pixel = vec4(lineColor.rgb, 1.0);
}
