// The engine's light as one value: the columns are direct diffuse and specular, then those of the surroundings.
mat4 graphLightParts(vec3 facing, vec3 albedo, float metal, float rough, float open) {
    vec3 first, second, third, fourth;
    graphLight(facing, albedo, metal, rough, open, first, second, third, fourth);
    return mat4(mat4x3(first, second, third, fourth));
}
