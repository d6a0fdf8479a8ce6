// What shows where no mesh does.

out vec4 pixel;

void main() {
    pixel = lighting.background;
}
