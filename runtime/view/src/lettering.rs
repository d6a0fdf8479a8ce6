//! Draws panels with the text layout and the renderer of Fyrox's UI.
//!
//! Panels are made afresh for each picture, so there is no tree of widgets to keep in step.

use fyrox::asset::manager::ResourceManager;
use fyrox::core::algebra::Vector2;
use fyrox::core::color::Color;
use fyrox::core::math::Rect;
use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::framebuffer::GpuFrameBuffer;
use fyrox::graphics::server::GraphicsServer;
use fyrox::gui::brush::Brush;
use fyrox::gui::draw::{CommandTexture, Draw, DrawingContext};
use fyrox::gui::font::{Font, FontResource, FontStyles};
use fyrox::gui::formatted_text::FormattedTextBuilder;
use fyrox::gui::style::DEFAULT_STYLE;
use fyrox::gui::widget::WidgetMaterial;
use fyrox::renderer::Renderer;
use fyrox::renderer::cache::shader::ShaderCache;
use fyrox::renderer::cache::texture::TextureCache;
use fyrox::renderer::cache::uniform::UniformMemoryAllocator;
use fyrox::renderer::ui_renderer::UiRenderContext;

use crate::{Grid, Panel, Row, Tone};

const BACKGROUND: Color = Color::from_rgba(16, 18, 24, 230);
const BAR: Color = Color::opaque(44, 68, 112);
/// The width of the font's characters, as a share of its size.
const ADVANCE: f32 = 0.602;
const ATLAS_SIDE: usize = 512;

pub(crate) struct Lettering {
    font: FontResource,
    material: WidgetMaterial,
    drawing: DrawingContext,
    /// The renderer has these three too, but frees them only when an `Engine` drives it.
    textures: TextureCache,
    shaders: ShaderCache,
    uniforms: UniformMemoryAllocator,
}

impl Lettering {
    pub(crate) fn new(server: &dyn GraphicsServer) -> Result<Self, FrameworkError> {
        // Fyrox has no font of fixed width, which code and tables need.
        let font = Font::from_memory(
            epaint_default_fonts::HACK_REGULAR,
            ATLAS_SIDE,
            FontStyles::default(),
            Vec::new(),
        )
        .map_err(|error| FrameworkError::Custom(error.to_owned()))?;
        let limits = server.capabilities();
        Ok(Self {
            font: FontResource::new_embedded(font),
            material: WidgetMaterial::default(),
            drawing: DrawingContext::new(DEFAULT_STYLE.resource.clone()),
            textures: TextureCache::default(),
            shaders: ShaderCache::default(),
            uniforms: UniformMemoryAllocator::new(
                limits.max_uniform_block_size,
                limits.uniform_buffer_offset_alignment,
            ),
        })
    }

    pub(crate) fn draw(
        &mut self,
        grid: Grid,
        panels: &[Panel],
        picture: &GpuFrameBuffer,
        renderer: &mut Renderer,
        resources: &ResourceManager,
    ) -> Result<(), FrameworkError> {
        self.drawing.clear();
        self.uniforms.clear();
        // Each new character makes a new texture of the font's atlas, and the old ones must age.
        self.textures.update(1.0);
        panels.iter().for_each(|panel| self.add_panel(grid, panel));

        let [width, height] = grid.size;
        let viewport = Rect::new(0, 0, width.cast_signed(), height.cast_signed());
        renderer.ui_renderer.render(UiRenderContext {
            server: &*renderer.server,
            viewport,
            frame_buffer: picture,
            frame_width: width as f32,
            frame_height: height as f32,
            drawing_context: &self.drawing,
            renderer_resources: &renderer.renderer_resources,
            texture_cache: &mut self.textures,
            uniform_buffer_cache: &mut renderer.uniform_buffer_cache,
            render_pass_cache: &mut self.shaders,
            uniform_memory_allocator: &mut self.uniforms,
            resource_manager: resources,
        })?;
        // This clears nothing, but turns off the scissor box, which would clip the copy to the window.
        picture.clear(viewport, None, None, None);
        Ok(())
    }

    fn add_panel(&mut self, grid: Grid, Panel { area, rows }: &Panel) {
        let (cell, whole) = (grid.cell(), grid.area());
        // A panel at the picture's edge also covers the part of a cell that is left there.
        let edge = |end: usize, last: usize, side: f32, pixels: u32| {
            if end < last { end as f32 * side } else { pixels as f32 }
        };
        let (left, top) = (area.left as f32 * cell.x, area.top as f32 * cell.y);
        let right = edge(area.left + area.width, whole.width, cell.x, grid.size[0]);
        let bottom = edge(area.top + area.height, whole.height, cell.y, grid.size[1]);
        self.fill(Rect::new(left, top, right - left, bottom - top), BACKGROUND);
        for (index, row) in rows.iter().take(area.height).enumerate() {
            let bounds = Rect::new(left, top + index as f32 * cell.y, right - left, cell.y);
            self.add_row(row, bounds, cell.x, area.text_width());
        }
    }

    fn add_row(&mut self, row: &Row, bounds: Rect<f32>, cell_width: f32, columns: usize) {
        let color = color_of(row.tone);
        let start = bounds.position + Vector2::new(cell_width, 0.0);
        if row.is_marked {
            self.fill(bounds, BAR);
        }
        if let Some(caret) = row.caret {
            let left = start.x + caret as f32 * cell_width;
            self.fill(Rect::new(left, start.y, cell_width / 4.0, bounds.h()), color);
        }
        let printable =
            row.text.chars().map(|character| if character.is_control() { ' ' } else { character });
        let mut characters: Vec<char> = printable.take(columns + 1).collect();
        if characters.len() > columns {
            characters.splice(columns - 1.., ['…']);
        }
        let mut text = FormattedTextBuilder::new(self.font.clone())
            .with_chars(characters)
            .with_font_size((cell_width / ADVANCE).into())
            .with_brush(Brush::Solid(color))
            .with_constraint(Vector2::repeat(f32::INFINITY))
            .build();
        text.measure_and_arrange();
        // Glyphs blur unless they lie on whole pixels.
        let overhang = text.get_glyphs().first().map_or(0.0, |glyph| glyph.bounds.y().fract());
        self.drawing.draw_text(bounds, start - Vector2::new(0.0, overhang), &self.material, &text);
    }

    fn fill(&mut self, bounds: Rect<f32>, color: Color) {
        self.drawing.push_rect_filled(&bounds, None);
        self.drawing.commit(bounds, Brush::Solid(color), CommandTexture::None, &self.material, None);
    }
}

fn color_of(tone: Tone) -> Color {
    match tone {
        Tone::Plain => Color::opaque(232, 232, 232),
        Tone::Faint => Color::opaque(160, 166, 176),
        Tone::Heading => Color::opaque(128, 204, 255),
        Tone::Warning => Color::opaque(255, 208, 96),
        Tone::Error => Color::opaque(255, 112, 104),
    }
}
