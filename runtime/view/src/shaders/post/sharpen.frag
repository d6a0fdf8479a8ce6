// Adds how much a pixel differs from the four beside it.

void main() {
    vec3 here = texture(source, uv).rgb;
    vec3 around = textureOffset(source, uv, ivec2(1, 0)).rgb + textureOffset(source, uv, ivec2(-1, 0)).rgb
        + textureOffset(source, uv, ivec2(0, 1)).rgb + textureOffset(source, uv, ivec2(0, -1)).rgb;
    pixel = vec4(here * effect.values[0].y + (4.0 * here - around) * effect.values[0].x, 1.0);
}
