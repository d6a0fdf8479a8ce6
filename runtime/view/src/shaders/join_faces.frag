// Makes a panorama of a probe's six faces, which lie three in a row. pass/probes.rs has their order.

void main() {
    vec3 direction = panoramaDirection(uv);
    vec3 size = abs(direction);
    int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    vec3 forward = vec3(equal(ivec3(axis), ivec3(0, 1, 2))) * sign(direction[axis]);
    vec3 up = axis == 1 ? vec3(0.0, 0.0, 1.0) : vec3(0.0, 1.0, 0.0);
    int face = 2 * axis + int(direction[axis] < 0.0);
    float edge = 1.0 / float(textureSize(source, 0).y);
    vec2 place = vec2(dot(direction, cross(forward, up)), dot(direction, up)) / size[axis] * 0.5 + 0.5;
    place = (clamp(place, edge, 1.0 - edge) + vec2(face % 3, face / 3)) / vec2(3.0, 2.0);
    pixel = vec4(textureLod(source, place, 0.0).rgb / PANORAMA_SCALE, 1.0);
}
