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
    position = vec4(vertexPosition, 1.0) * mat3x4(copyRowX, copyRowY, copyRowZ);
    gl_Position = eye.viewProjection * vec4(position, 1.0);

    // Directions do not care for size, and products of extreme scales would overflow.
    vec3 largest = max(abs(copyRowX.xyz), max(abs(copyRowY.xyz), abs(copyRowZ.xyz)));
    float size = max(max(largest.x, largest.y), max(largest.z, 1e-30));
    mat3 axes = transpose(mat3(copyRowX.xyz, copyRowY.xyz, copyRowZ.xyz)) / size;
    // Unlike the inverse, these still exist when an axis is scaled to nothing.
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    winding = dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    normal = unitOrZero(cofactors * vertexNormal) * winding;
    tangent = vec4(unitOrZero(axes * vertexTangent.xyz), vertexTangent.w * winding);
    uvs = vertexUvs;
    tint = vertexColor;
    paintedColor = copyColor;
    paintedEmission = copyEmission;
    paintedFinish = copyFinish;
}
