// Stands in for Fyrox's ambient light, which would shade a G-buffer that nothing is drawn into.
(
    name: "Nothing",
    resources: [],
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
        vertex_shader: "void main() { gl_Position = vec4(2.0, 2.0, 2.0, 1.0); }",
        fragment_shader: "void main() {}",
    )],
)
