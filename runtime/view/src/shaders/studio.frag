// The built-in surroundings: a grey room with three soft lamps.

float lamp(vec3 direction, vec3 towards, float radius) {
    return smoothstep(cos(radius * 1.3), cos(radius), dot(direction, normalize(towards)));
}

void main() {
    vec3 direction = panoramaDirection(uv);
    vec3 light = vec3(mix(0.2, 0.55, smoothstep(-0.3, 0.6, direction.y)));
    light += vec3(6.0, 5.7, 5.2) * lamp(direction, vec3(-0.5, 0.7, 0.6), 0.3);
    light += vec3(1.5, 1.7, 2.0) * lamp(direction, vec3(0.9, 0.2, 0.4), 0.35);
    light += vec3(4.0) * lamp(direction, vec3(0.2, 0.5, -0.9), 0.2);
    pixel = vec4(light / PANORAMA_SCALE, 1.0);
}
