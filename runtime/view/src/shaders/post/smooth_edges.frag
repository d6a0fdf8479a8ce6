// A slanted edge is drawn as stairs. This finds the step that a pixel lies on, works out where the
// true edge crosses the pixel, and mixes in that much of the neighbour on the other side.

const float FAINTEST_EDGE = 0.06;
const int LONGEST_STEP = 12;

vec3 colorAt(ivec2 place) {
    return texelFetch(source, clamp(place, ivec2(0), textureSize(source, 0) - 1), 0).rgb;
}

// Follows the edge between `here` and `there`. Gives the distance to the step's end, and
// 1 if the edge turns into this pixel's row there.
vec2 followEdge(ivec2 place, ivec2 along, ivec2 across, vec3 here, vec3 there) {
    for (int walked = 1; walked <= LONGEST_STEP; walked++) {
        place += along;
        vec3 near = colorAt(place);
        vec3 far = colorAt(place + across);
        bool turnsIn = distance(near, there) < distance(near, here);
        if (turnsIn || distance(far, here) < distance(far, there)) {
            return vec2(float(walked) - 0.5, float(turnsIn));
        }
    }
    return vec2(float(LONGEST_STEP), 0.0);
}

// The neighbour on one axis that differs most, and the share of this pixel that is its.
vec4 spill(ivec2 place, vec3 here, ivec2 across) {
    vec3 there = colorAt(place + across);
    vec3 behind = colorAt(place - across);
    if (distance(behind, here) > distance(there, here)) {
        there = behind;
        across = -across;
    }
    if (distance(there, here) < FAINTEST_EDGE) {
        return vec4(here, 0.0);
    }
    vec2 one = followEdge(place, across.yx, across, here, there);
    vec2 other = followEdge(place, -across.yx, across, here, there);
    // The true edge runs from half a pixel deep, at an end that turns in, to nothing midway.
    float span = one.x + other.x;
    float share = max(one.y * (0.5 - one.x / span), other.y * (0.5 - other.x / span));
    // A step of one pixel is a diagonal, which cuts off a corner.
    return vec4(there, span < 1.5 ? 0.2 * max(one.y, other.y) : max(share, 0.0));
}

void main() {
    ivec2 place = ivec2(gl_FragCoord.xy);
    vec3 here = colorAt(place);
    vec4 upright = spill(place, here, ivec2(0, 1));
    vec4 sideways = spill(place, here, ivec2(1, 0));
    vec4 most = upright.a >= sideways.a ? upright : sideways;
    pixel = vec4(mix(here, most.rgb, most.a), 1.0);
}
