// Places one copy of a scattered mesh in its tuft. assets/geometry.rs lays out the table.

const int TUFT_SIZE = 64;
// Over this share of their distance, copies shrink away.
const float SHRINKING = 0.15;

// `frame` is the tuft's place, about the camera.
mat3x4 scattered(int tuft, mat3x4 frame) {
    int row = 1 + 3 * (tuft * TUFT_SIZE + gl_InstanceID % TUFT_SIZE);
    mat3x4 place = mat4(tableRow(bendTable, row), tableRow(bendTable, row + 1), tableRow(bendTable, row + 2), vec4(0.0, 0.0, 0.0, 1.0)) * frame;
    float away = length(vec3(place[0].w, place[1].w, place[2].w)) * tableRow(bendTable, 0).x;
    vec4 size = vec4(vec3(clamp((1.0 - away) / SHRINKING, 0.0, 1.0)), 1.0);
    return mat3x4(place[0] * size, place[1] * size, place[2] * size);
}
