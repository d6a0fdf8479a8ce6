// Depth of field. Each pixel gathers those around it whose blur reaches it.

#define FOCUS effect.values[1].x
#define FAR_BLUR effect.values[1].y
#define TAPS int(effect.values[1].z)

// The depth, and the radius in pixels.
vec2 blurAt(vec2 place, float widest) {
    ivec2 size = textureSize(second, 0);
    float depth = texelFetch(second, clamp(ivec2(place * vec2(size)), ivec2(0), size - 1), 0).r;
    depth = metresOf(depth, effect.values[0].x, effect.values[0].y, true);
    return vec2(depth, min(FAR_BLUR * abs(1.0 - FOCUS / depth), widest));
}

void main() {
    vec2 size = vec2(textureSize(source, 0));
    float widest = min(2.0 * FAR_BLUR, size.y / 20.0);
    vec2 own = blurAt(uv, widest);
    vec4 sum = vec4(textureLod(source, uv, 0.0).rgb, 1.0);
    for (int index = 0; index < TAPS; index++) {
        // Closer together near the middle, where small blurs need them.
        vec2 offset = discPoint(index, TAPS, 0.0);
        float weight = 4.0 * dot(offset, offset) + 1.0 / float(TAPS);
        offset *= length(offset) * widest;
        // A pixel's middle, so that its colour is not mixed with that of one at another depth.
        vec2 place = (floor(uv * size + offset) + 0.5) / size;
        vec2 other = blurAt(place, widest);
        // What is behind does not spill over what is sharp in front of it.
        float reach = other.x > own.x ? min(other.y, 2.0 * own.y) : other.y;
        vec3 light = mix(sum.rgb / sum.a, textureLod(source, place, 0.0).rgb, smoothstep(0.0, 1.0, reach - length(offset) + min(reach, 0.5)));
        sum += vec4(light, 1.0) * weight * min(own.y + other.y, 1.0) * float(TAPS) / 16.0;
    }
    pixel = vec4(sum.rgb / sum.a, 1.0);
}
