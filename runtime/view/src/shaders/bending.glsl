// Morphs and skins a vertex. assets/geometry.rs lays out the bend table, and bending.rs the poses.

const int ROWS_PER_VERTEX = 5;

vec4 tableRow(sampler2D table, int row) {
    return texelFetch(table, ivec2(row & 1023, row >> 10), 0);
}

// Unlike the inverse, these still exist when an axis is scaled to nothing.
mat3 cofactorsOf(mat3 axes) {
    return mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
}

// `pose` is the first row of this copy's.
void bend(int pose, inout vec3 place, inout vec3 facing, inout vec3 along) {
    int own = gl_VertexID * ROWS_PER_VERTEX, joints = int(tableRow(poseTable, pose).x);
    ivec2 morphs = ivec2(tableRow(bendTable, own + 4).xy);
    for (int row = morphs.x; row < morphs.y; row += 2) {
        vec4 offset = tableRow(bendTable, row);
        float weight = tableRow(poseTable, pose + 1 + 3 * joints + int(offset.w)).x;
        place += offset.xyz * weight;
        facing += tableRow(bendTable, row + 1).xyz * weight;
    }
    mat3x4 skin = mat3x4(0.0);
    float total = 0.0;
    // A row holds two joints, each with its weight, and the heaviest come first.
    for (int index = 0; index < 8 && joints > 0; index++) {
        vec4 pair = tableRow(bendTable, own + index / 2);
        vec2 influence = index % 2 == 0 ? pair.xy : pair.zw;
        if (influence.y == 0.0) {
            break;
        }
        int row = pose + 1 + 3 * int(influence.x);
        skin += mat3x4(tableRow(poseTable, row), tableRow(poseTable, row + 1), tableRow(poseTable, row + 2)) * influence.y;
        total += influence.y;
    }
    if (total > 0.0) {
        mat3 axes = transpose(mat3(skin));
        place = vec4(place, 1.0) * skin;
        facing = cofactorsOf(axes) * facing;
        along = axes * along;
    }
}
