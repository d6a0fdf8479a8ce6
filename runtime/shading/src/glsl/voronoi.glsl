// The squared distance to the nearest cell's point, and a number for that cell. The points circle as the phase grows.
vec2 graphVoronoi(vec2 seed, float phase) {
    vec2 nearest = vec2(8.0, 0.0);
    for (int index = 0; index < 9; index++) {
        vec2 side = vec2(index % 3, index / 3) - 1.0;
        vec2 hash = fract(sin((floor(seed) + side) * mat2(127.1, 311.7, 269.5, 183.3)) * 18.5453);
        vec2 gap = side + 0.5 + 0.5 * sin(phase + 6.2831 * hash) - fract(seed);
        if (dot(gap, gap) < nearest.x) nearest = vec2(dot(gap, gap), hash.x);
    }
    return nearest;
}
