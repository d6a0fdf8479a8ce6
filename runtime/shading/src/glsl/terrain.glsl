// Lays a terrain's layers over one another. The level crate's terrain/layers.rs follows the same rules.

const float graphSlopeBlend = 8.0;

vec3 graphUp, graphDx, graphDy, graphAlbedo;
float graphSlope, graphFray, graphMottle, graphGrain, graphRoughness, graphLeft, graphShare;

uint graphMix(uint bits) {
    bits = (bits ^ bits >> 16) * 0x7FEB352Du;
    bits = (bits ^ bits >> 15) * 0x846CA68Bu;
    return bits ^ bits >> 16;
}

float graphChance(uint seed, ivec2 cell) {
    return float(graphMix(graphMix(graphMix(seed ^ uint(cell.x)) ^ uint(cell.y)) + 0x9E3779B9u) >> 8) / 8388608.0 - 1.0;
}

// From -1 to 1. It fades once its features, `width` metres wide, are too small to see.
float graphNoise(uint seed, vec2 place, float width) {
    ivec2 cell = ivec2(floor(place / width));
    vec2 eased = smoothstep(0.0, 1.0, fract(place / width));
    float near = mix(graphChance(seed, cell), graphChance(seed, cell + ivec2(1, 0)), eased.x);
    float far = mix(graphChance(seed, cell + ivec2(0, 1)), graphChance(seed, cell + 1), eased.x);
    return mix(near, far, eased.y) * (1.0 - smoothstep(0.4, 1.2, max(length(graphDx), length(graphDy)) / width));
}

void graphSurvey() {
    graphUp = unitOr(graphNormal, vec3(0.0, 1.0, 0.0));
    graphDx = dFdx(graphPosition);
    graphDy = dFdy(graphPosition);
    graphSlope = degrees(acos(clamp(graphUp.y, -1.0, 1.0)));
    // Askew, to hide the noise's grid, and sheared by height, so that it does not streak down a cliff.
    vec2 place = graphPosition.xz, askew = mat2(0.8, 0.6, -0.6, 0.8) * place + graphPosition.y * vec2(0.9, -0.6);
    graphFray = 0.7 * graphNoise(1u, place, 7.0) + 0.3 * graphNoise(2u, place, 1.3);
    graphMottle = 0.6 * graphNoise(3u, askew, 23.0) + 0.4 * graphNoise(4u, askew, 3.7);
    graphGrain = 0.6 * graphNoise(5u, askew, 0.6) + 0.4 * graphNoise(6u, askew.yx, 0.11);
    graphAlbedo = vec3(0.0);
    graphRoughness = 0.0;
    graphLeft = 1.0;
}

float graphBand(float value, vec2 range, float width, float shift) {
    return smoothstep(-0.5, 0.5, (value - range.x) / width + shift) * smoothstep(-0.5, 0.5, (range.y - value) / width - shift);
}

float graphCover(vec2 heights, float blend, vec2 slopes, float variation) {
    float shift = graphFray * variation * 2.0;
    return graphBand(graphPosition.y, heights, blend, shift) * graphBand(graphSlope, slopes, graphSlopeBlend, shift);
}

// Takes a layer's share of what those above it have left.
bool graphShows(float cover) {
    graphShare = graphLeft * cover;
    graphLeft -= graphShare;
    return graphShare > 0.0;
}

// From above, and on steep ground from the sides.
vec3 graphTiled(sampler2D map, float side) {
    vec3 shares = max(abs(graphUp) - 0.45, 0.0), flip = vec3(1.0, -1.0, 1.0) / side;
    vec3 at = graphPosition * flip, dx = graphDx * flip, dy = graphDy * flip, sum = vec3(0.0);
    if (shares.x > 0.0) sum += shares.x * textureGrad(map, at.zy, dx.zy, dy.zy).rgb;
    if (shares.y > 0.0) sum += shares.y * textureGrad(map, at.xz, dx.xz, dy.xz).rgb;
    if (shares.z > 0.0) sum += shares.z * textureGrad(map, at.xy, dx.xy, dy.xy).rgb;
    return fromSrgb(sum / (shares.x + shares.y + shares.z));
}

void graphLay(vec3 color, float roughness, float variation) {
    vec3 shade = 1.0 + variation * (graphMottle * vec3(0.7, 0.5, 0.35) + graphGrain * 0.3);
    graphAlbedo += graphShare * color * shade;
    graphRoughness += graphShare * roughness;
}

vec4 graphLit() {
    mat3 axes = mat3(graphWorld);
    vec3 facing = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) * graphUp, a, b, c, d;
    graphLight(facing * sign(determinant(axes)), graphAlbedo, 0.0, graphRoughness, 1.0, a, b, c, d);
    return vec4(a + b + c + d, 1.0);
}
