// A GUI is blended in sRGB, as a browser does it, and kept multiplied by its alpha.

in vec2 uv;
in vec4 tint;

out vec4 pixel;

void main() {
    vec4 texel = texture(picture, uv);
    vec4 color = tint * (effect.values[1].x == 0.0 ? vec4(1.0) : effect.values[1].x == 1.0 ? vec4(1.0, 1.0, 1.0, texel.r) : texel);
    pixel = vec4(color.rgb * color.a, color.a);
}
