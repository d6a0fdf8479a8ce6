// What lies between the camera and all that it sees. pass/lighting.rs fills the block.

#define IS_PERSPECTIVE (eye.forward.w > 0.0)
#define SKY_INTENSITY lighting.sky.x

// Where to look in the sky's pictures.
vec3 inSky(vec3 direction) {
    vec2 turn = lighting.sky.yz;
    return vec3(turn.x * direction.x - turn.y * direction.z, direction.y, turn.y * direction.x + turn.x * direction.z);
}

// The share of a surface that shows through the fog.
float clearness(float range) {
    float thickness = range * lighting.fog.x;
    switch (int(lighting.fogColor.w)) {
        case 1: return clamp((lighting.fog.z - range) / max(lighting.fog.z - lighting.fog.y, 1e-4), 0.0, 1.0);
        case 2: return exp(-thickness);
        case 3: return exp(-thickness * thickness);
    }
    return 1.0;
}
