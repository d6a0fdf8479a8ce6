// The mean of four by four pixels, of those that lie at about the same depth.

float depthAt(ivec2 place) {
    return metresOf(texelFetch(second, place, 0).r, effect.values[0].x, effect.values[0].y, effect.values[0].z > 0.0);
}

void main() {
    float depth = depthAt(ivec2(gl_FragCoord.xy));
    vec2 sum = vec2(0.0);
    for (int index = 0; index < 16; index++) {
        ivec2 place = clamp(ivec2(gl_FragCoord.xy) + ivec2(index & 3, index >> 2) - 2, ivec2(0), textureSize(source, 0) - 1);
        sum += vec2(texelFetch(source, place, 0).r, 1.0) * step(abs(depthAt(place) - depth), 0.05 * depth);
    }
    pixel = vec4(sum.x / sum.y);
}
