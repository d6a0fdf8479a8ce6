// How a surface reflects: as Blender's Principled BSDF does, with GGX facets over a Lambert base.

struct Surface {
    vec3 position;
    vec3 normal;
    // Of the flat triangle, on the side that is seen.
    vec3 faceNormal;
    vec3 toEye;
    vec3 albedo;
    float metallic;
    float roughness;
    float transmission;
    // These follow from the rest. The first two are what it gives back of light from all sides.
    vec3 matt;
    vec3 gloss;
    // These put back the light that bounces between facets.
    vec3 metalBoost;
    float plainBoost;
};

#define REFLECTANCE material.more.x
// With no reflectance at all there is none at the edges either.
#define EDGE_REFLECTANCE min(REFLECTANCE * 250.0, 1.0)

vec3 boost(vec4 table, vec3 meanReflectance) {
    return 1.0 + (1.0 - table.x) / table.x * meanReflectance * table.w / (1.0 - meanReflectance * (1.0 - table.w));
}

void finish(inout Surface surface) {
    vec2 size = vec2(textureSize(reflectanceTable, 0));
    vec2 place = vec2(clamp(dot(surface.normal, surface.toEye), 0.0, 1.0), surface.roughness);
    vec4 table = textureLod(reflectanceTable, (place * (size - 1.0) + 0.5) / size, 0.0);
    vec3 metal = min(surface.albedo, 1.0);
    surface.metalBoost = boost(table, mix(metal, vec3(1.0), 1.0 / 21.0)) * surface.metallic;
    surface.plainBoost = boost(table, vec3(mix(REFLECTANCE, EDGE_REFLECTANCE, 0.054))).x * (1.0 - surface.metallic);
    float plain = (REFLECTANCE * (table.x - table.z) + EDGE_REFLECTANCE * table.z) * surface.plainBoost;
    surface.gloss = (metal * (table.x - table.y) + table.y) * surface.metalBoost + plain;
    surface.matt = surface.albedo * max(1.0 - surface.metallic - plain, 0.0);
}

// Fresnel's law for an index of 1.5, scaled to run from 0 square on to 1 edge on.
float grazing(float cosine) {
    float g = sqrt(1.25 + cosine * cosine);
    float a = (g - cosine) / (g + cosine);
    float b = (cosine * (g + cosine) - 1.0) / (cosine * (g - cosine) + 1.0);
    return (0.5 * a * a * (1.0 + b * b) - 0.04) / 0.96;
}

// The highlight, times pi and the cosine, of a lamp whose radius has this tangent.
vec3 highlight(Surface surface, vec3 toLamp, float size) {
    float facing = max(dot(surface.normal, toLamp), 0.0);
    vec3 halfway = unitOr(toLamp + surface.toEye, surface.normal);
    float seen = max(dot(surface.normal, surface.toEye), 1e-3);
    // A perfect mirror would show a lamp of no size in no pixel.
    float spread = min(pow(max(surface.roughness, 0.06), 4.0) + size * size / 8.0, 1.0);

    vec3 off = cross(surface.normal, halfway);
    float aligned = dot(surface.normal, halfway);
    float lobe = dot(off, off) + aligned * aligned * spread;
    float visibility = 0.5 / max(facing * sqrt(mix(seen * seen, 1.0, spread)) + seen * sqrt(mix(facing * facing, 1.0, spread)), 1e-6);
    float cosine = clamp(dot(halfway, toLamp), 0.0, 1.0);
    vec3 metal = mix(min(surface.albedo, 1.0), vec3(1.0), pow(1.0 - cosine, 5.0)) * surface.metalBoost;
    float plain = mix(REFLECTANCE, EDGE_REFLECTANCE, grazing(cosine)) * surface.plainBoost;
    return (metal + plain) * (spread / (lobe * lobe) * visibility * facing);
}
