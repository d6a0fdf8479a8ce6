vec2 graphRotate(vec2 point, float angle) {
    return point * cos(angle) + vec2(-point.y, point.x) * sin(angle);
}

// On a mesh that is stretched unevenly, a direction is taken for a normal.
vec3 graphTurnDirection(mat4 matrix, vec3 direction, mat4 mesh) {
    vec3 stretch = vec3(length(mesh[0].xyz), length(mesh[1].xyz), length(mesh[2].xyz));
    bool isEven = distance(stretch, stretch.yzx) <= 0.0001 * stretch.x;
    return isEven ? mat3(matrix) * direction : direction * inverse(mat3(matrix));
}
