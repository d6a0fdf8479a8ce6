// Lays the GUIs over the finished picture, or into the scene's light.

in vec2 uv;
out vec4 pixel;

void main() {
    pixel = texture(picture, uv);
#ifdef LINEAR
    pixel.rgb = fromSrgb(pixel.rgb / max(pixel.a, 1e-4)) * pixel.a;
#endif
}
