float graphShuffle(float index) {
    float product = (34.0 * index + 1.0) * index;
    return product - 289.0 * floor(product / 289.0);
}

// The distances to the nearest two of Worley's points, which are scattered as in Stefan Gustavson's cellular noise.
vec2 graphWorley(vec3 seed, float jitter, bool isManhattan) {
    vec3 home = mod(floor(seed), 289.0);
    vec2 nearest = vec2(1e20);
    for (int index = 0; index < 27; index++) {
        vec3 side = vec3(index % 3, index / 3 % 3, index / 9) - 1.0;
        vec3 cell = home + side;
        float hash = graphShuffle(graphShuffle(graphShuffle(cell.x) + cell.y) + cell.z);
        // The hash's three digits in base 7 place the point in its cell.
        vec2 rest = floor((hash + 0.5) / vec2(7.0, 49.0));
        vec3 digits = vec3(hash, rest) - 7.0 * vec3(rest, 0.0);
        vec3 gap = fract(seed) - 0.5 - side + jitter * (digits - vec3(3.0, 3.0, 2.5)) / vec3(7.0, 7.0, 6.0);
        float far = isManhattan ? dot(abs(gap), vec3(1.0)) : dot(gap, gap);
        nearest = vec2(min(nearest.x, far), clamp(far, nearest.x, nearest.y));
    }
    return sqrt(nearest);
}
