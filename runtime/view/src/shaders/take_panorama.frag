// An image has its top row first.

void main() {
    pixel = vec4(min(texture(source, vec2(uv.x, 1.0 - uv.y)).rgb / PANORAMA_SCALE, BRIGHTEST), 1.0);
}
