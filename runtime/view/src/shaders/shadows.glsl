// Reads the maps that pass/shadows.rs lays out. Each result runs from 0, in shadow, to 1.

const int ROWS_PER_MAP = 6;

float pixelWidth(int map) {
    return shadows.maps[map * ROWS_PER_MAP + 5].x;
}

float servesUntil(int map) {
    return shadows.maps[map * ROWS_PER_MAP + 5].y;
}

// `pixel` is the width in metres of the map's pixels at `point`.
float readShadow(int map, vec3 point, vec3 faceNormal, vec3 toLamp, float pixel) {
    // A slanted face would shadow itself within the filter's reach, unless it is lifted that far.
    float facing = dot(faceNormal, toLamp);
    float slant = sqrt(max(1.0 - facing * facing, 0.0));
    point += (faceNormal * (2.2 * slant) + toLamp) * pixel;

    int row = map * ROWS_PER_MAP;
    mat4 viewProjection =
        mat4(shadows.maps[row], shadows.maps[row + 1], shadows.maps[row + 2], shadows.maps[row + 3]);
    vec3 tile = shadows.maps[row + 4].xyz;
    vec4 clip = viewProjection * vec4(point, 1.0);
    vec3 place = clip.xyz / clip.w * 0.5 + 0.5;
    vec2 spot = place.xy * tile.z;
    if (clip.w <= 0.0 || min(spot.x, spot.y) < 1.0 || max(spot.x, spot.y) >= tile.z - 1.0) {
        return 1.0;
    }

    // Nine pixels, weighed by a quadratic B-spline, so that edges have no stairs.
    vec2 within = fract(spot);
    vec2 before = 0.5 * (1.0 - within) * (1.0 - within);
    vec2 after = 0.5 * within * within;
    vec2 weights[3] = vec2[3](before, 1.0 - before - after, after);
    ivec2 corner = ivec2(tile.xy) + ivec2(spot) - 1;
    float depth = min(place.z, 1.0);
    float lit = 0.0;
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            lit += weights[x].x * weights[y].y * step(depth, texelFetch(shadowAtlas, corner + ivec2(x, y), 0).r);
        }
    }
    return lit;
}

// The cascade of a sun that serves `depth` from the camera.
int cascadeAt(int first, int count, float depth) {
    int map = first;
    while (map < first + count - 1 && depth > servesUntil(map)) {
        map++;
    }
    return map;
}

// Which of a point lamp's six maps looks along `direction`.
int cubeFace(vec3 direction) {
    vec3 size = abs(direction);
    if (size.x >= max(size.y, size.z)) {
        return direction.x > 0.0 ? 0 : 1;
    }
    if (size.y >= size.z) {
        return direction.y > 0.0 ? 2 : 3;
    }
    return direction.z > 0.0 ? 4 : 5;
}
