// One corner of a letter. labels/mod.rs gives the numbers.

layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 rectangle;
layout(location = 2) in vec4 inImage;

out vec2 uv;

void main() {
    uv = (inImage.xy + corner * inImage.zw) / vec2(textureSize(field, 0));
    vec2 place = rectangle.xy + corner * rectangle.zw;
    gl_Position = effect.values[0] * place.x + effect.values[1] * place.y + effect.values[2];
}
