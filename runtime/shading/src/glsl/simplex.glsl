// Perlin's simplex noise, with the hash and the scale of Brian Sharpe's version, which repeats every 69 cells.
float graphSimplexCorner(vec3 cell, vec3 offset) {
    vec3 wrapped = cell - 69.0 * floor((cell + 0.5) / 69.0);
    vec2 shifted = wrapped.xy + vec2(50.0, 161.0);
    vec2 squares = shifted * shifted;
    vec3 divisors = vec3(635.298681, 682.357502, 668.926525) + wrapped.z * vec3(48.500388, 65.294118, 63.934599);
    vec3 slope = fract(squares.x * squares.y * (1.0 / divisors)) - 0.49999;
    float reach = max(0.5 - dot(offset, offset), 0.0);
    return reach * reach * reach * dot(normalize(slope), offset);
}

float graphSimplex(vec3 seed) {
    vec3 point = seed * 0.70710678;
    vec3 cell = floor(point + dot(point, vec3(1.0 / 3.0)));
    vec3 offset = point - cell + dot(cell, vec3(1.0 / 6.0));
    // The corners are reached by stepping along the axes, from the largest offset to the smallest.
    vec3 leads = vec3(offset.x >= offset.y, offset.y >= offset.z, offset.z > offset.x);
    vec3 rank = leads + 1.0 - leads.zxy;
    float sum = 0.0;
    for (int steps = 0; steps < 4; steps++) {
        vec3 corner = step(2.5 - float(steps), rank);
        sum += graphSimplexCorner(cell + corner, offset - corner + float(steps) / 6.0);
    }
    return sum * 37.837227;
}
