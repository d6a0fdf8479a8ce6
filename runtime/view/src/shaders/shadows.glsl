// Reads the maps that pass/shadows.rs lays out. Each result runs from 0, in shadow, to 1.

const int ROWS_PER_MAP = 6;
const int SEARCH_TAPS = 12;
const int SOFT_TAPS = 24;
// In metres: a sun's shadow grows no softer for what is farther than this from the ground.
const float FARTHEST_BLOCKER = 8.0;

// Its corner and its side in the atlas, and its lamp's radius.
vec4 tileOf(int map) {
    return shadows.maps[map * ROWS_PER_MAP + 4];
}

// A pixel's width, the depth that it serves until, and the depths that it spans.
vec4 measuresOf(int map) {
    return shadows.maps[map * ROWS_PER_MAP + 5];
}

// The pixel in the atlas and the depth, which is negative for a point that the map does not show.
vec3 placeIn(int map, vec3 point) {
    int row = map * ROWS_PER_MAP;
    vec4 clip = mat4(shadows.maps[row], shadows.maps[row + 1], shadows.maps[row + 2], shadows.maps[row + 3]) * vec4(point, 1.0);
    vec3 place = clip.xyz / clip.w * 0.5 + 0.5;
    vec4 tile = tileOf(map);
    vec2 spot = place.xy * tile.z;
    bool isOutside = clip.w <= 0.0 || min(spot.x, spot.y) < 1.0 || max(spot.x, spot.y) >= tile.z - 1.0;
    return isOutside ? vec3(0.0, 0.0, -1.0) : vec3(tile.xy + spot, min(place.z, 1.0));
}

// Which of a lamp's six maps looks along `direction`.
int cubeFace(vec3 direction) {
    vec3 size = abs(direction);
    int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    return 2 * axis + int(direction[axis] <= 0.0);
}

// Nine pixels, weighed by a quadratic B-spline, so that edges have no stairs.
float crispShadow(vec3 place) {
    if (place.z < 0.0) {
        return 1.0;
    }
    vec2 within = fract(place.xy);
    vec2 before = 0.5 * (1.0 - within) * (1.0 - within);
    vec2 after = 0.5 * within * within;
    vec2 weights[3] = vec2[3](before, 1.0 - before - after, after);
    float lit = 0.0;
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            lit += weights[x].x * weights[y].y * step(place.z, texelFetch(shadowAtlas, ivec2(place.xy) + ivec2(x, y) - 1, 0).r);
        }
    }
    return lit;
}

// Over a disc that lies on the surface: the share that is blocked, and the sum of the blockers' distances.
vec2 blockers(int map, bool isCube, bool isSun, vec3 point, vec3 lamp, mat2x3 disc, int taps) {
    vec2 depths = measuresOf(map).zw;
    vec2 sum = vec2(0.0);
    float turn = dither();
    for (int index = 0; index < taps; index++) {
        vec3 tap = point + disc * discPoint(index, taps, turn);
        vec3 place = placeIn(isCube ? map + cubeFace(tap - lamp) : map, tap);
        float blocker = texelFetch(shadowAtlas, ivec2(place.xy), 0).r;
        if (blocker < place.z) {
            float near = metresOf(blocker, depths.x, depths.y, !isSun), far = metresOf(place.z, depths.x, depths.y, !isSun);
            // For a lamp that is no sun, as a share of the blocker's own distance from it.
            sum += vec2(1.0, (far - near) / (isSun ? 1.0 : near));
        }
    }
    return sum / float(taps);
}

// `maps` are the lamp's first and their count.
float unshadowed(ivec2 maps, vec3 point, vec3 faceNormal, vec3 toLamp, float range, bool isSun) {
    int map = maps.x;
    float fade = 0.0;
    if (isSun) {
        float depth = dot(point - eye.position.xyz, eye.forward.xyz);
        while (map < maps.x + maps.y - 1 && depth > measuresOf(map).y) {
            map++;
        }
        fade = smoothstep(0.8, 1.0, depth / measuresOf(maps.x + maps.y - 1).y);
    }
    bool isCube = !isSun && maps.y > 1;
    vec3 lamp = point + toLamp * range;
    // A slanted face would shadow itself within the filter's reach, unless it is lifted that far.
    float pixel = measuresOf(map).x * range;
    float facing = dot(faceNormal, toLamp);
    point += (faceNormal * (2.2 * sqrt(max(1.0 - facing * facing, 0.0))) + toLamp) * pixel;
    float lit = crispShadow(placeIn(isCube ? map + cubeFace(-toLamp) : map, point));

    float radius = tileOf(map).w;
    float widest = isSun ? radius * FARTHEST_BLOCKER : min(radius * 1.5, range * 0.5);
    if (widest > 1.5 * pixel) {
        mat3 axes = axesAbout(toLamp);
        vec2 slopes = (faceNormal * mat2x3(axes[0], axes[1])) / max(facing, 0.2);
        mat2x3 disc = mat2x3(axes[0] - toLamp * slopes.x, axes[1] - toLamp * slopes.y);
        // The narrow search finds thin things that the wide one steps over.
        vec2 found = blockers(map, isCube, isSun, point, lamp, disc * widest, SEARCH_TAPS);
        found += blockers(map, isCube, isSun, point, lamp, disc * widest * 0.15, SEARCH_TAPS / 3);
        float width = min(radius * found.y / max(found.x, 1e-4), widest);
        if (width > pixel) {
            float soft = 1.0 - blockers(map, isCube, isSun, point, lamp, disc * width, SOFT_TAPS).x;
            lit = mix(lit, soft, smoothstep(pixel, 2.0 * pixel, width));
        }
    }
    return max(lit, fade);
}
