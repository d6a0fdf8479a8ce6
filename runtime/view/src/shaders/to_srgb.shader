// Stands in for Fyrox's tone map. Like Blender's Standard view, it clips at 1 and encodes as sRGB.
(
    name: "ToSrgb",
    resources: [(name: "hdrSampler", kind: Texture(kind: Sampler2D, fallback: White), binding: 0)],
    passes: [(
        name: "Primary",
        draw_parameters: (
            cull_face: None,
            color_write: (red: true, green: true, blue: true, alpha: true),
            depth_write: false,
            stencil_test: None,
            depth_test: None,
            blend: None,
            stencil_op: (fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0),
            scissor_box: None,
        ),
        vertex_shader: r#"
            layout(location = 0) in vec3 corner;

            void main() {
                gl_Position = vec4(corner.xy * 2.0 - 1.0, 0.0, 1.0);
            }
        "#,
        fragment_shader: r#"
            out vec4 pixel;

            void main() {
                vec3 light = clamp(texelFetch(hdrSampler, ivec2(gl_FragCoord.xy), 0).rgb, 0.0, 1.0);
                vec3 curve = 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055;
                pixel = vec4(mix(12.92 * light, curve, step(0.0031308, light)), 1.0);
            }
        "#,
    )],
)
