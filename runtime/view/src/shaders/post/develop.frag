// Turns the scene's light into the screen's colours. post/mod.rs gives the numbers.

#define EXPOSURE effect.values[0].x
#define CONTRAST effect.values[0].y
#define CURVE int(effect.values[0].z)
#define HAS_HALO (effect.values[0].w > 0.0)
#define TONE_SIDE effect.values[1].x
#define GRADING_SIDE effect.values[1].y
#define SCALE effect.values[1].z
#define ABERRATION effect.values[2]
#define VIGNETTE effect.values[3]

vec3 lightAt(vec2 place) {
    vec3 light = max(textureLod(source, place, 0.0).rgb, 0.0);
    return HAS_HALO ? light + textureLod(second, place, 0.0).rgb : light;
}

// A table's first two rows are the corners of its domain.
vec3 lookUp(sampler2D table, float side, vec3 color) {
    vec3 low = readRow(table, 0).rgb;
    vec3 place = clamp((color - low) / max(readRow(table, 1).rgb - low, 1e-6), 0.0, 1.0) * (side - 1.0);
    vec3 corner = min(floor(place), side - 2.0);
    vec3 sum = vec3(0.0);
    for (int index = 0; index < 8; index++) {
        vec3 offset = vec3(index & 1, (index >> 1) & 1, index >> 2);
        vec3 weights = 1.0 - abs(place - corner - offset);
        sum += readRow(table, 2 + int(dot(corner + offset, vec3(1.0, side, side * side)))).rgb * weights.x * weights.y * weights.z;
    }
    return sum;
}

// Stephen Hill's fit to the Academy's transform.
vec3 aces(vec3 light) {
    light *= mat3(0.59719, 0.35458, 0.04823, 0.07600, 0.90834, 0.01566, 0.02840, 0.13383, 0.83777);
    light = (light * (light + 0.0245786) - 0.000090537) / (light * (0.983729 * light + 0.4329510) + 0.238081);
    return light * mat3(1.60475, -0.53108, -0.07367, -0.10208, 1.10813, -0.00605, -0.00327, -0.07276, 1.07602);
}

// By Khronos's specification of PBR Neutral.
vec3 neutral(vec3 light) {
    const float KNEE = 0.76;
    float least = min(light.r, min(light.g, light.b));
    light -= least < 0.08 ? least - 6.25 * least * least : 0.04;
    float peak = max(light.r, max(light.g, light.b));
    if (peak < KNEE) {
        return light;
    }
    float eased = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
    return mix(vec3(eased), light * eased / peak, 1.0 / (0.15 * (peak - eased) + 1.0));
}

// Blender's AgX: narrow the gamut, run the stops through an S, keep most of the hue, and widen it again.
vec3 agx(vec3 light) {
    light = max(light * mat3(0.54481, 0.37380, 0.08139, 0.14042, 0.75411, 0.10547, 0.08882, 0.17886, 0.73232), 1e-9);
    vec3 slope = 2.4 * clamp(log2(light / 0.18), -10.0, 6.5) / 16.5;
    vec3 bend = abs(slope) / mix(vec3(0.565676), vec3(0.715198), step(0.0, slope));
    vec3 shaped = pow(max(0.489437 + slope / pow(1.0 + pow(bend, vec3(1.5)), vec3(1.0 / 1.5)), 0.0), vec3(2.4));
    vec2 before = vec2(min(light.r, min(light.g, light.b)), max(light.r, max(light.g, light.b)));
    vec2 after = vec2(min(shaped.r, min(shaped.g, shaped.b)), max(shaped.r, max(shaped.g, shaped.b)));
    vec3 sameHue = mix(vec3(after.x), vec3(after.y), (light - before.x) / max(before.y - before.x, 1e-9));
    return mix(sameHue, shaped, 0.4) * mat3(1.96491, -0.85608, -0.10884, -0.29933, 1.32647, -0.02715, -0.16437, -0.23816, 1.40254);
}

vec3 encoded(vec3 light) {
    switch (CURVE) {
        case 1: light = 1.0 - exp2(-1.590579 * light); break;
        case 2: light = aces(light); break;
        case 3: light = neutral(light); break;
        case 4: light = agx(light); break;
        case 5: return lookUp(third, TONE_SIDE, (log2(max(light, 1e-9)) + 12.0) / 18.0);
    }
    return toSrgb(clamp(light, 0.0, 1.0));
}

void main() {
    vec2 size = vec2(textureSize(source, 0)) / SCALE;
    vec2 outward = uv * 2.0 - 1.0;
    // At twice the size, this one filtered read is the mean of four pixels.
    vec3 light = SCALE == 1.0 && !HAS_HALO ? max(texelFetch(source, ivec2(gl_FragCoord.xy), 0).rgb, 0.0) : lightAt(uv);
    if (ABERRATION.x != 0.0) {
        vec2 direction = unitOr(vec3(ABERRATION.zw == vec2(0.0) ? outward * size : ABERRATION.zw, 0.0), vec3(0.0)).xy;
        vec2 shift = direction * 0.3 * ABERRATION.x * pow(max(length(outward) / 2.0, 1e-4), ABERRATION.y) / size;
        light.rb = vec2(lightAt(uv - shift).r, lightAt(uv + shift).b);
    }
    if (VIGNETTE.x > 0.0) {
        vec2 off = (outward - VIGNETTE.zw) * mix(size / sqrt(size.x * size.y), vec2(1.0), VIGNETTE.y) * 0.3;
        light *= pow(1.0 + dot(off, off), -2.0 * VIGNETTE.x);
    }
    vec3 color = clamp(encoded(min(light * EXPOSURE, 1e9)), 0.0, 1.0);
    color = CONTRAST < 1.0 ? mix(vec3(0.5), color, CONTRAST) : mix(color, smoothstep(0.0, 1.0, color), CONTRAST - 1.0);
    pixel = vec4(GRADING_SIDE > 0.0 ? lookUp(fourth, GRADING_SIDE, color) : color, 1.0);
}
