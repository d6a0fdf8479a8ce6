// Value noise over one face of a cell. A corner's value is a hash of its number, and strides number the corners.
float graphCloudFace(float first, vec2 strides, vec2 blend) {
    vec4 hash = fract((first + vec4(0.0, strides, strides.x + strides.y)) * 0.011);
    hash *= hash + 7.5;
    hash = fract(2.0 * hash * hash);
    vec2 edges = mix(hash.xz, hash.yw, blend.x);
    return mix(edges.x, edges.y, blend.y);
}

// Octaves of it, each twice as fine and half as strong as the last.
float graphCloudOctaves(vec3 point, vec3 strides, int octaves) {
    float sum = 0.0;
    float strength = 0.5;
    for (int octave = 0; octave < octaves; octave++) {
        float first = dot(floor(point), strides);
        vec3 blend = smoothstep(0.0, 1.0, fract(point));
        float below = graphCloudFace(first, strides.xy, blend.xy);
        sum += strength * mix(below, graphCloudFace(first + strides.z, strides.xy, blend.xy), blend.z);
        point *= 2.0;
        strength *= 0.5;
    }
    return sum;
}

float graphCloud(vec2 seed, vec2 chaos, int octaves) {
    return graphCloudOctaves(vec3(seed, 0.0), vec3((1.0 + chaos) * vec2(75.0, 120.0), 0.0), octaves);
}

float graphCloud(vec3 seed, vec3 chaos, int octaves) {
    return graphCloudOctaves(seed, (1.0 + chaos) * vec3(60.0, 120.0, 75.0), octaves);
}
