// What many programs share.

const float TAU = 6.2831853;
// Just under what 16-bit floats can hold.
const float BRIGHTEST = 60000.0;
// Panoramas hold their light divided by this, so that a sun fits.
const float PANORAMA_SCALE = 16.0;
// A blurred panorama is this many pictures, one above the other. The last is the light on a matt surface.
const float LAYERS = 7.0;
const float FIRST_ROUGHNESS = 0.2;
const float ROUGHNESS_STEP = 0.16;

float luminance(vec3 color) {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

vec3 unitOr(vec3 direction, vec3 fallback) {
    float squared = dot(direction, direction);
    return squared > 1e-20 ? direction * inversesqrt(squared) : fallback;
}

// Any two axes across a direction, and then that.
mat3 axesAbout(vec3 direction) {
    vec3 side = normalize(cross(direction, abs(direction.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    return mat3(side, cross(direction, side), direction);
}

// From 0 to 1, and far from that of the pixels around.
float dither() {
    return fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
}

// One of `count` points that cover the unit disc evenly.
vec2 discPoint(int index, int count, float turn) {
    float angle = float(index) * 2.3999632 + turn * TAU;
    return sqrt((float(index) + 0.5) / float(count)) * vec2(cos(angle), sin(angle));
}

// In metres from the camera, of what a depth buffer holds.
float metresOf(float depth, float near, float far, bool isPerspective) {
    return isPerspective ? near / (1.0 - depth + depth * near / far) : mix(near, far, depth);
}

vec2 panoramaPlace(vec3 direction) {
    float around = dot(direction.xz, direction.xz) > 0.0 ? atan(direction.z, direction.x) : 0.0;
    return vec2(around, 2.0 * asin(clamp(direction.y, -1.0, 1.0))) / TAU + 0.5;
}

vec3 panoramaDirection(vec2 place) {
    vec2 angles = (place - 0.5) * vec2(TAU, TAU / 2.0);
    return vec3(cos(angles.y) * cos(angles.x), sin(angles.y), cos(angles.y) * sin(angles.x));
}

// Averaged over about this angle.
vec3 readSharp(sampler2D panorama, vec3 direction, float angle) {
    float pixels = angle * float(textureSize(panorama, 0).x) / TAU;
    return textureLod(panorama, panoramaPlace(direction), log2(max(pixels, 1.0))).rgb * PANORAMA_SCALE;
}

vec3 readLayer(sampler2D blurred, vec3 direction, float layer) {
    vec2 place = panoramaPlace(direction);
    float edge = 0.5 * LAYERS / float(textureSize(blurred, 0).y);
    return textureLod(blurred, vec2(place.x, (layer + clamp(place.y, edge, 1.0 - edge)) / LAYERS), 0.0).rgb * PANORAMA_SCALE;
}

// A row of a table that is 1024 wide.
vec4 readRow(sampler2D table, int row) {
    return texelFetch(table, ivec2(row & 1023, row >> 10), 0);
}

vec3 toSrgb(vec3 light) {
    return mix(12.92 * light, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

vec3 fromSrgb(vec3 color) {
    return mix(color / 12.92, pow((color + 0.055) / 1.055, vec3(2.4)), step(0.04045, color));
}
