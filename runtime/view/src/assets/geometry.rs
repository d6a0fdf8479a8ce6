//! Vertex buffers, laid out as `mesh.vert` reads them.

use fyrox::core::math::TriangleDefinition;
use fyrox::graphics::buffer::BufferUsage;
use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::geometry_buffer::{
    AttributeDefinition, AttributeKind, ElementsDescriptor, GpuGeometryBuffer, GpuGeometryBufferDescriptor,
    VertexBufferData, VertexBufferDescriptor,
};
use fyrox::graphics::server::GraphicsServer;
use glam::{Mat4, Vec4};
use moonlet_level::terrain::{TUFT_SIZE, Tufts};
use moonlet_level::{Primitive, Topology};

use crate::device::Row;

/// Which of a geometry's buffers holds the copies to draw.
pub(crate) const INSTANCE_BUFFER: usize = 1;
/// Position, normal, tangent, both UV sets and colour.
const VERTEX_WIDTHS: [usize; 5] = [3, 3, 4, 4, 4];

/// The three rows of one copy's matrix, and then its paint.
pub(crate) type CopyRows = [[f32; 4]; 6];

/// Each copy serves `repeats` instances in a row.
pub(super) fn upload(
    server: &dyn GraphicsServer,
    primitive: &Primitive,
    repeats: usize,
) -> Result<GpuGeometryBuffer, FrameworkError> {
    let vertex_width: usize = VERTEX_WIDTHS.iter().sum();
    let is_faceted = primitive.is_flat && bends(primitive);
    let mut vertices: Vec<f32> = Vec::with_capacity(primitive.positions.len() * vertex_width);
    for (index, position) in primitive.positions.iter().enumerate() {
        vertices.extend(position.to_array());
        // With no normal, a pixel takes that of its triangle, however that has been bent.
        vertices.extend(
            primitive.normals.get(index).filter(|_| !is_faceted).copied().unwrap_or_default().to_array(),
        );
        vertices.extend(primitive.tangents.get(index).copied().unwrap_or_default().to_array());
        for uvs in &primitive.uvs {
            vertices.extend(uvs.get(index).copied().unwrap_or_default().to_array());
        }
        vertices.extend(primitive.colors.get(index).unwrap_or(&Vec4::ONE).to_array());
    }
    let triangles: Vec<_> = primitive.triangles.iter().copied().map(TriangleDefinition).collect();
    let buffers = [
        VertexBufferDescriptor {
            usage: BufferUsage::StaticDraw,
            attributes: &attributes(0, &VERTEX_WIDTHS, 0),
            data: VertexBufferData {
                element_size: vertex_width * size_of::<f32>(),
                ..VertexBufferData::new(Some(&vertices))
            },
        },
        VertexBufferDescriptor {
            usage: BufferUsage::StreamDraw,
            attributes: &attributes(VERTEX_WIDTHS.len() as u32, &[4; 6], repeats as u32),
            data: VertexBufferData::new::<CopyRows>(None),
        },
    ];
    match primitive.material.drawing.topology {
        Topology::Triangles => create(server, &buffers, ElementsDescriptor::Triangles(&triangles)),
        Topology::Lines => {
            let edges = primitive.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
            create(server, &buffers, ElementsDescriptor::Lines(&Vec::from_iter(edges)))
        }
        Topology::Points => {
            let corners = Vec::from_iter(0..primitive.positions.len() as u32);
            create(server, &buffers, ElementsDescriptor::Points(&corners))
        }
    }
}

pub(super) fn bends(primitive: &Primitive) -> bool {
    !primitive.influences.is_empty() || !primitive.morphs.is_empty()
}

/// For each vertex its joints with their weights, and the range of its morphs' rows. Then two rows for each of those.
pub(super) fn bend_rows(primitive: &Primitive) -> Vec<Row> {
    const ROWS_PER_VERTEX: usize = 5;
    let (count, mut rows) = (primitive.positions.len(), Vec::new());
    let first_morph = |vertex: usize| {
        (count * ROWS_PER_VERTEX + 2 * primitive.morphs.partition_point(|it| (it.vertex as usize) < vertex))
            as f32
    };
    for vertex in 0..count {
        let influences = primitive.influences.get(vertex).copied().unwrap_or_default();
        rows.extend(
            influences
                .as_chunks()
                .0
                .iter()
                .map(|&[(a, weight_a), (b, weight_b)]| [a as f32, weight_a, b as f32, weight_b]),
        );
        rows.push([first_morph(vertex), first_morph(vertex + 1), 0.0, 0.0]);
    }
    rows.extend(
        primitive
            .morphs
            .iter()
            .flat_map(|it| [it.position.extend(it.morph as f32), it.normal.extend(0.0)].map(Row::from)),
    );
    rows
}

/// One over their distance, and then three rows for each copy. Those that fill up the last tuft have no size.
pub(super) fn tuft_rows(tufts: &Tufts) -> Vec<Row> {
    let mut rows = vec![[tufts.distance.max(1e-3).recip(), 0.0, 0.0, 0.0]];
    for &place in &tufts.places {
        rows.extend(&Mat4::from(place).transpose().to_cols_array_2d()[..3]);
    }
    rows.resize(1 + 3 * TUFT_SIZE * tufts.frames.len(), [0.0; 4]);
    rows
}

/// What is known of one particle or letter.
pub(crate) type QuadRows = [Row; 4];

/// A square from 0 to 1, to draw many copies of.
pub(super) fn quad(server: &dyn GraphicsServer) -> Result<GpuGeometryBuffer, FrameworkError> {
    let buffers = [
        VertexBufferDescriptor {
            usage: BufferUsage::StaticDraw,
            attributes: &attributes(0, &[2], 0),
            data: VertexBufferData::new(Some(&[[0.0_f32, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]])),
        },
        VertexBufferDescriptor {
            usage: BufferUsage::StreamDraw,
            attributes: &attributes(1, &[4; 4], 1),
            data: VertexBufferData::new::<QuadRows>(None),
        },
    ];
    create(server, &buffers, ElementsDescriptor::Triangles(&[[0, 1, 2], [0, 2, 3]].map(TriangleDefinition)))
}

/// A place with its UV, and a colour.
pub(crate) type GuiCorner = [Row; 2];

/// An empty list of triangles, as `gui.vert` reads them.
pub(crate) fn gui_buffer(server: &dyn GraphicsServer) -> Result<GpuGeometryBuffer, FrameworkError> {
    let corners = VertexBufferDescriptor {
        usage: BufferUsage::StreamDraw,
        attributes: &attributes(0, &[4, 4], 0),
        data: VertexBufferData::new::<GuiCorner>(None),
    };
    create(server, &[corners], ElementsDescriptor::Triangles(&[]))
}

/// One triangle that covers the whole picture, in clip space.
pub(crate) fn screen_triangle(server: &dyn GraphicsServer) -> Result<GpuGeometryBuffer, FrameworkError> {
    let corners = VertexBufferDescriptor {
        usage: BufferUsage::StaticDraw,
        attributes: &attributes(0, &[2], 0),
        data: VertexBufferData::new(Some(&[[-1.0_f32, -1.0], [3.0, -1.0], [-1.0, 3.0]])),
    };
    create(server, &[corners], ElementsDescriptor::Triangles(&[TriangleDefinition([0, 1, 2])]))
}

/// A position and a colour.
pub(crate) type LineEnd = [f32; 7];

/// An empty list of lines, as `line.vert` reads them.
pub(crate) fn line_buffer(server: &dyn GraphicsServer) -> Result<GpuGeometryBuffer, FrameworkError> {
    let ends = VertexBufferDescriptor {
        usage: BufferUsage::StreamDraw,
        attributes: &attributes(0, &[3, 4], 0),
        data: VertexBufferData::new::<LineEnd>(None),
    };
    create(server, &[ends], ElementsDescriptor::Lines(&[]))
}

fn create(
    server: &dyn GraphicsServer,
    buffers: &[VertexBufferDescriptor],
    elements: ElementsDescriptor,
) -> Result<GpuGeometryBuffer, FrameworkError> {
    let usage = BufferUsage::StaticDraw;
    server.create_geometry_buffer(GpuGeometryBufferDescriptor { name: "Mesh", buffers, usage, elements })
}

/// A `divisor` of 0 steps with each vertex, and 1 with each copy.
fn attributes(first_location: u32, widths: &[usize], divisor: u32) -> Vec<AttributeDefinition> {
    let define = |(&component_count, location)| AttributeDefinition {
        location,
        kind: AttributeKind::Float,
        component_count,
        normalized: false,
        divisor,
    };
    widths.iter().zip(first_location..).map(define).collect()
}
