// How open each pixel is to the sky, by what the depths show around it.

#define IS_PERSPECTIVE (effect.values[0].z > 0.0)
#define HALF_SIZE effect.values[1].xy
#define RADIUS effect.values[2].x
#define STRENGTH effect.values[2].y
#define FARTHEST effect.values[2].w

// In the camera's space, but with Z as the depth.
vec3 pointAt(ivec2 place) {
    ivec2 size = textureSize(source, 0);
    float depth = texelFetch(source, clamp(place, ivec2(0), size - 1), 0).r;
    depth = metresOf(depth, effect.values[0].x, effect.values[0].y, IS_PERSPECTIVE);
    return vec3(((vec2(place) + 0.5) / vec2(size) * 2.0 - 1.0) * HALF_SIZE * (IS_PERSPECTIVE ? depth : 1.0), depth);
}

// Towards whichever neighbour is on the same surface.
vec3 slope(ivec2 place, vec3 here, ivec2 stride) {
    vec3 after = pointAt(place + stride) - here, before = here - pointAt(place - stride);
    return abs(after.z) < abs(before.z) ? after : before;
}

void main() {
    ivec2 place = ivec2(gl_FragCoord.xy);
    vec3 here = pointAt(place);
    vec3 normal = unitOr(cross(slope(place, here, ivec2(0, 1)), slope(place, here, ivec2(1, 0))) * 1e6, vec3(0.0, 0.0, -1.0));
    float height = float(textureSize(source, 0).y);
    float pixels = min(RADIUS / (HALF_SIZE.y * (IS_PERSPECTIVE ? here.z : 1.0)) * height / 2.0, height / 4.0);
    int taps = clamp(int(effect.values[2].z), 4, 64);
    // It repeats every four pixels, which the next filter evens out.
    float turn = float((place.x & 3) * 4 + (place.y & 3)) * 7.0 / 16.0;
    float blocked = 0.0;
    for (int index = 0; index < taps; index++) {
        vec2 offset = discPoint(index, taps, turn);
        vec3 toOther = pointAt(place + ivec2(offset * (length(offset) * pixels * mix(0.7, 1.0, fract(turn * 5.0)) + 2.0))) - here;
        float range = max(length(toOther), 1e-4);
        blocked += max(dot(normal, toOther) / range - 0.1, 0.0) * clamp(2.0 - 2.0 * range / max(RADIUS, 1e-4), 0.0, 1.0);
    }
    pixel = vec4(clamp(1.0 - 2.0 * STRENGTH * blocked / float(taps) * (1.0 - smoothstep(0.75 * FARTHEST, FARTHEST + 1e-3, here.z)), 0.0, 1.0));
}
