// Places one vertex of one copy. Fyrox declares the blocks and textures that programs.rs lists.

layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec4 vertexTangent;
layout(location = 3) in vec4 vertexUvs;
layout(location = 4) in vec4 vertexColor;
layout(location = 5) in vec4 copyRowX;
layout(location = 6) in vec4 copyRowY;
layout(location = 7) in vec4 copyRowZ;
layout(location = 8) in vec4 copyColor;
layout(location = 9) in vec4 copyEmission;
layout(location = 10) in vec4 copyFinish;

// Later passes test against the depths of earlier ones.
invariant gl_Position;
out vec3 position;
out vec3 normal;
out vec4 tangent;
out vec4 uvs;
out vec4 tint;
flat out vec4 paintedColor;
flat out vec4 paintedEmission;
flat out vec4 paintedFinish;
// -1 for a mirrored copy, and 1 for any other.
flat out float winding;

vec3 unitOrZero(vec3 direction) {
    return direction * inversesqrt(max(dot(direction, direction), 1e-30));
}

void main() {
    vec3 place = vertexPosition, facing = vertexNormal, along = vertexTangent.xyz;
    if (copyFinish.w >= 0.0 && textureSize(bendTable, 0).x > 1) {
        bend(int(copyFinish.w), place, facing, along);
    }
    mat3x4 rows = mat3x4(copyRowX, copyRowY, copyRowZ);
    if (copyFinish.w < -1.5) {
        rows = scattered(int(-1.5 - copyFinish.w), rows);
    }
    position = vec4(place, 1.0) * rows;
#ifdef GRAPH
    graphPosition = place;
    graphNormal = unitOrZero(facing);
    graphTangent = vec4(unitOrZero(along), vertexTangent.w);
    vec4 shift = vec4(graph.origin.xyz, 0.0);
    graphRows = mat3x4(rows[0] + shift.wwwx, rows[1] + shift.wwwy, rows[2] + shift.wwwz);
#endif
#ifdef GRAPH_MOVES
    position = graphMoved() - graph.origin.xyz;
#endif
    gl_Position = eye.viewProjection * vec4(position, 1.0);

    // Directions do not care for size, and products of extreme scales would overflow.
    vec3 largest = max(abs(rows[0].xyz), max(abs(rows[1].xyz), abs(rows[2].xyz)));
    float size = max(max(largest.x, largest.y), max(largest.z, 1e-30));
    mat3 axes = transpose(mat3(rows)) / size;
    mat3 cofactors = cofactorsOf(axes);
    winding = dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    normal = unitOrZero(cofactors * facing) * winding;
    tangent = vec4(unitOrZero(axes * along), vertexTangent.w * winding);
    uvs = vertexUvs;
    tint = vertexColor;
    paintedColor = copyColor;
    paintedEmission = copyEmission;
    paintedFinish = copyFinish;
}
