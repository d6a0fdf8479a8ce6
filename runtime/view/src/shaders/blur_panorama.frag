// Makes each layer of a blurred panorama from the sharp one.

const int TAPS = 96;
const ivec2 PATCHES = ivec2(32, 16);

// Sums the whole sky, so that a small sun is counted exactly.
vec3 broad(vec3 normal, float spread, bool isMatt) {
    int level = int(log2(float(textureSize(source, 0).x / PATCHES.x)) + 0.5);
    vec4 sum = vec4(0.0);
    for (int index = 0; index < PATCHES.x * PATCHES.y; index++) {
        ivec2 place = ivec2(index % PATCHES.x, index / PATCHES.x);
        vec3 direction = panoramaDirection((vec2(place) + 0.5) / vec2(PATCHES));
        float facing = max(dot(direction, normal), 0.0);
        float lobe = isMatt ? 1.0 : mix(1.0, spread, 0.5 + 0.5 * facing);
        sum += vec4(texelFetch(source, place, level).rgb, 1.0) * facing * length(direction.xz) / (lobe * lobe);
    }
    return sum.rgb / sum.a;
}

// Each tap reads a copy that is as coarse as the taps are far apart.
vec3 narrow(vec3 normal, float spread) {
    mat3 axes = axesAbout(normal);
    vec4 sum = vec4(0.0);
    for (int index = 0; index < TAPS; index++) {
        vec2 point = discPoint(index, TAPS, 0.0);
        vec3 facet = normalize(vec3(point * sqrt(spread), sqrt(1.0 - dot(point, point))));
        vec3 direction = reflect(vec3(0.0, 0.0, -1.0), facet);
        float apart = mix(1.0, spread, facet.z * facet.z) * sqrt(2.0 * TAU / (spread * float(TAPS)));
        sum += vec4(readSharp(source, axes * direction, apart) / PANORAMA_SCALE, 1.0) * max(direction.z, 0.0);
    }
    return sum.rgb / sum.a;
}

void main() {
    float layer = floor(uv.y * LAYERS);
    vec3 normal = panoramaDirection(vec2(uv.x, uv.y * LAYERS - layer));
    float roughness = FIRST_ROUGHNESS + layer * ROUGHNESS_STEP;
    float spread = pow(roughness, 4.0);
    pixel = vec4(roughness < 0.5 ? narrow(normal, spread) : broad(normal, spread, layer == LAYERS - 1.0), 1.0);
}
