// Places one corner of one particle. pass/sprites.rs gives the numbers.

layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 placeAndAngle;
layout(location = 2) in vec4 sizeAndCell;
layout(location = 3) in vec4 color;
layout(location = 4) in vec4 velocity;

out vec2 uv;
out vec2 offCenter;
out vec4 tint;
out float range;

vec3 unitOr(vec3 direction, vec3 fallback) {
    return dot(direction, direction) > 1e-12 ? normalize(direction) : fallback;
}

void main() {
    vec3 right = normalize(eye.right.xyz), up = normalize(eye.up.xyz);
    vec3 toEye = eye.forward.w > 0.0 ? eye.position.xyz - placeAndAngle.xyz : -eye.forward.xyz;
    switch (int(sprite.look.y)) {
        case 1: up = vec3(0.0, 1.0, 0.0); right = unitOr(cross(up, toEye), right); break;
        case 2: up = unitOr(velocity.xyz, up); right = unitOr(cross(up, toEye), right); break;
        case 3:
            vec3 normal = unitOr(velocity.xyz, vec3(0.0, 1.0, 0.0));
            right = unitOr(cross(vec3(0.0, 1.0, 0.0), normal), vec3(1.0, 0.0, 0.0));
            up = cross(normal, right);
    }
    offCenter = corner * 2.0 - 1.0;
    float sine = sin(placeAndAngle.w), cosine = cos(placeAndAngle.w);
    vec2 offset = mat2(cosine, sine, -sine, cosine) * (offCenter * sizeAndCell.xy / 2.0);
    vec3 position = placeAndAngle.xyz + right * offset.x + up * offset.y;
    gl_Position = eye.viewProjection * vec4(position, 1.0);

    uv = vec2(corner.x, 1.0 - corner.y);
    if (sprite.sheet.x > 0.0) {
        vec2 cell = sprite.sheet.xy / vec2(textureSize(picture, 0));
        float columns = max(floor(1.0 / cell.x + 1e-3), 1.0), row = floor((sizeAndCell.z + 0.5) / columns);
        uv = (uv + vec2(floor(sizeAndCell.z + 0.5) - row * columns, row)) * cell;
    }
    uv.y = sprite.sheet.z > 0.0 ? 1.0 - uv.y : uv.y;
    tint = color;
    range = distance(position, eye.position.xyz);
}
