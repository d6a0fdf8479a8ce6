// One corner of a GUI's triangle. The first row of numbers leads from its pixels to clip space.

layout(location = 0) in vec4 placeAndUv;
layout(location = 1) in vec4 color;

out vec2 uv;
out vec4 tint;

void main() {
    uv = placeAndUv.zw;
    tint = color;
    gl_Position = vec4(placeAndUv.xy * effect.values[0].xy + effect.values[0].zw, 0.0, 1.0);
}
