// The directions in which a surface's position changes with the screen's x alone, and with its y alone.
mat2x3 graphScreenAxes(vec3 point, vec3 up) {
    return mat2x3(cross(dFdy(point), up), cross(up, dFdx(point)));
}

// Christian Schueler's frame for a normal map, found from the UVs with no tangents.
mat3 graphUvFrame(vec3 facing, vec3 point, vec2 place, vec2 signs) {
    vec3 up = normalize(facing);
    mat2x3 axes = graphScreenAxes(point, up) * transpose(mat2(dFdx(place) * signs, dFdy(place) * signs));
    float size = max(max(length(axes[0]), length(axes[1])), 1e-30);
    return mat3(axes[0] / size, axes[1] / size, up);
}

// These two fall back on the UVs' frame for a mesh with no tangents.
mat3 graphTangentFrame(vec3 facing, vec3 along, float mirror, mat3 fallback) {
    if (dot(along, along) == 0.0) return fallback;
    return mat3(normalize(along), cross(normalize(facing), normalize(along)) * mirror, normalize(facing));
}

mat3 graphGivenFrame(mat3 given, vec4 along, mat3 fallback) {
    return along.xyz == vec3(0.0) ? fallback : given;
}

// Morten Mikkelsen's bump mapping by the surface gradient, but with its y turned over, as Babylon has it.
vec3 graphHeightNormal(float height, vec3 point, vec3 up) {
    mat2x3 axes = graphScreenAxes(point, up);
    float area = abs(dot(axes[0], dFdx(point)));
    vec3 slope = axes * vec2(dFdx(height), dFdy(height)) * vec3(1.0, -1.0, 1.0);
    return area > 0.0 ? normalize(up - slope / area) : up;
}
