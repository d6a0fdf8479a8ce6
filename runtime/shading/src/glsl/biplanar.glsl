// The axis that a normal lies most along, and the next.
vec2 graphFacedAxes(vec3 facing) {
    vec3 size = abs(facing);
    float most = size.x > max(size.y, size.z) ? 0.0 : size.y > size.z ? 1.0 : 2.0;
    float least = size.x < min(size.y, size.z) ? 0.0 : size.y < size.z ? 1.0 : 2.0;
    return vec2(most, most == least ? 1.0 : 3.0 - most - least);
}

vec2 graphAcross(vec3 point, float axis) {
    return axis == 0.0 ? point.yz : axis == 1.0 ? point.zx : point.xy;
}

// An axis counts for nothing at the diagonal, where the third takes its place.
float graphSecondShare(vec3 facing, vec2 axes, float sharpness) {
    vec2 sizes = abs(vec2(facing[int(axes.x)], facing[int(axes.y)]));
    vec2 weights = clamp((sizes - 0.5773) / (1.0 - 0.5773), 0.0, 1.0);
    return weights.y == 0.0 ? 0.0 : 1.0 / (1.0 + pow(weights.x / weights.y, sharpness / 8.0));
}
