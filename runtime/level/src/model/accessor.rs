//! Reads accessors: strided, quantized or sparse, and never past the end of their bytes.

use gltf::json::accessor::ComponentType;
use gltf::json::accessor::sparse::Sparse;
use gltf::json::buffer::View;
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index};

use super::document::Document;
use super::{At, Imported, lookup, refuse, valid};

/// What a read is charged even when it gives nothing, so that empty ones cannot go on for ever.
const BYTES_PER_READ: usize = 256;

impl Document<'_> {
    /// The number of an accessor's elements, which its buffer view is checked to hold.
    pub(super) fn count(&self, index: Index<Accessor>) -> Imported<usize> {
        let accessor = lookup(&self.root.accessors, index.value(), "accessors")?;
        self.stored(accessor, self.width(index)?).at(|| place(index))?;
        Ok(accessor.count.0 as usize)
    }

    /// The number of components in each of an accessor's elements.
    pub(super) fn width(&self, index: Index<Accessor>) -> Imported<usize> {
        match lookup(&self.root.accessors, index.value(), "accessors")?.type_ {
            Checked::Valid(shape) => Ok(shape.multiplicity()),
            Checked::Invalid => Err(refuse(format!("accessors[{index}] has an unknown type"))),
        }
    }

    /// Elements of `WIDTH` finite numbers.
    pub(super) fn floats<const WIDTH: usize>(
        &self,
        index: Index<Accessor>,
        selection: Selection,
    ) -> Imported<Vec<[f32; WIDTH]>> {
        let elements: Vec<[f32; WIDTH]> = self.elements(index, selection, |number| number as f32)?;
        match elements.iter().position(|element| !element.iter().all(|number| number.is_finite())) {
            Some(slot) => Err(refuse(format!("element {} is NaN or infinite", selection.element(slot))))
                .at(|| place(index)),
            None => Ok(elements),
        }
    }

    /// Elements of `WIDTH` indices, each below `limit`.
    pub(super) fn indices<const WIDTH: usize>(
        &self,
        index: Index<Accessor>,
        selection: Selection,
        limit: usize,
        what: &str,
    ) -> Imported<Vec<[u32; WIDTH]>> {
        let elements =
            self.elements(index, selection, |number| if number >= 0.0 { number as u32 } else { u32::MAX })?;
        match elements.as_flattened().iter().find(|&&value| value as usize >= limit) {
            Some(value) => {
                Err(refuse(format!("the index {value} is out of range: there are {limit} {what}")))
                    .at(|| place(index))
            }
            None => Ok(elements),
        }
    }

    fn elements<T: Copy + Default, const WIDTH: usize>(
        &self,
        index: Index<Accessor>,
        selection: Selection,
        convert: impl Fn(f64) -> T,
    ) -> Imported<Vec<[T; WIDTH]>> {
        let width = self.width(index)?;
        let accessor = &self.root.accessors[index.value()];
        let read = || {
            if width != WIDTH {
                return Err(refuse(format!("its elements have {width} components where {WIDTH} are needed")));
            }
            let (format, stored) = self.stored(accessor, WIDTH)?;
            let count = accessor.count.0 as usize;
            let selected = selection.len(count)?;
            self.charge(1, BYTES_PER_READ)?;
            self.charge(selected, size_of::<[T; WIDTH]>())?;
            let element =
                |bytes: &[u8]| std::array::from_fn(|at| convert(format.number(&bytes[at * format.size..])));
            let mut elements: Vec<[T; WIDTH]> = match stored {
                Some(stored) => {
                    (0..selected).map(|slot| element(stored.get(selection.element(slot)))).collect()
                }
                None => vec![[T::default(); WIDTH]; selected],
            };
            let Some(Sparse { count: changes, indices: targets, values, .. }) = &accessor.sparse else {
                return Ok(elements);
            };
            let changes = changes.0 as usize;
            let target_format = Format::new(valid(&targets.component_type).map(|kind| kind.0), false)?;
            let targets =
                self.strided(targets.buffer_view, targets.byte_offset.0, changes, target_format.size)?;
            let values =
                self.strided(values.buffer_view, values.byte_offset.0, changes, format.size * WIDTH)?;
            self.charge(changes, size_of::<[T; WIDTH]>())?;
            for change in 0..changes {
                let target = target_format.number(targets.get(change)) as usize;
                if target >= count {
                    let message =
                        format!("the sparse index {target} is out of range: there are {count} elements");
                    return Err(refuse(message));
                }
                if let Some(slot) = selection.slot(target) {
                    elements[slot] = element(values.get(change));
                }
            }
            Ok(elements)
        };
        read().at(|| place(index))
    }

    /// An accessor with no buffer view stores nothing, and is all zeros.
    fn stored(&self, accessor: &Accessor, width: usize) -> Imported<(Format, Option<Strided<'_>>)> {
        let format = Format::new(valid(&accessor.component_type).map(|kind| kind.0), accessor.normalized)?;
        let offset = accessor.byte_offset.map_or(0, |offset| offset.0);
        let strided = |view| self.strided(view, offset, accessor.count.0 as usize, format.size * width);
        Ok((format, accessor.buffer_view.map(strided).transpose()?))
    }

    /// `count` elements of `size` bytes in a buffer view.
    fn strided(&self, view: Index<View>, offset: u64, count: usize, size: usize) -> Imported<Strided<'_>> {
        let (bytes, stride) = self.view(view.value())?;
        let (offset, stride) = (offset as usize, stride.unwrap_or(size));
        if stride < size {
            return Err(refuse(format!(
                "bufferViews[{view}] has a stride of {stride} for elements of {size} bytes"
            )));
        }
        let end = count
            .checked_sub(1)
            .map(|last| last.saturating_mul(stride).saturating_add(offset).saturating_add(size));
        if end > Some(bytes.len()) {
            let length = bytes.len();
            return Err(refuse(format!(
                "a count of {count} is out of range: bufferViews[{view}] has only {length} bytes"
            )));
        }
        Ok(Strided { bytes, offset, stride })
    }
}

/// Which of an accessor's elements to read. Many primitives may each use a little of a large one.
#[derive(Clone, Copy)]
pub(super) enum Selection<'a> {
    All,
    /// The elements `used`, in rising order, of an accessor that must have `count`.
    Vertices {
        used: &'a [u32],
        count: usize,
    },
}

impl Selection<'_> {
    /// How many it takes from an accessor of `available` elements.
    fn len(self, available: usize) -> Imported<usize> {
        match self {
            Self::All => Ok(available),
            Self::Vertices { used, count } if count == available => Ok(used.len()),
            Self::Vertices { count, .. } => {
                Err(refuse(format!("it has {available} elements for {count} vertices")))
            }
        }
    }

    /// The element that goes in a slot of the result.
    fn element(self, slot: usize) -> usize {
        match self {
            Self::All => slot,
            Self::Vertices { used, .. } => used[slot] as usize,
        }
    }

    /// The slot of the result that an element goes in, if any.
    fn slot(self, element: usize) -> Option<usize> {
        match self {
            Self::All => Some(element),
            Self::Vertices { used, .. } => used.binary_search(&element.try_into().ok()?).ok(),
        }
    }
}

struct Strided<'a> {
    bytes: &'a [u8],
    offset: usize,
    stride: usize,
}

impl Strided<'_> {
    /// The bytes from the start of an element on.
    fn get(&self, element: usize) -> &[u8] {
        &self.bytes[self.offset + element * self.stride..]
    }
}

fn place(index: Index<Accessor>) -> String {
    format!("accessors[{index}]")
}

/// How one component is stored.
#[derive(Clone, Copy)]
struct Format {
    kind: ComponentType,
    size: usize,
    normalized: bool,
}

impl Format {
    fn new(kind: Option<ComponentType>, normalized: bool) -> Imported<Self> {
        match kind {
            Some(kind) => Ok(Self { kind, size: kind.size(), normalized }),
            None => Err(refuse("its component type is unknown")),
        }
    }

    /// Reads the component that `bytes` begins with.
    fn number(self, bytes: &[u8]) -> f64 {
        let pair = || [bytes[0], bytes[1]];
        let quad = || [bytes[0], bytes[1], bytes[2], bytes[3]];
        let (number, largest): (f64, f64) = match self.kind {
            ComponentType::F32 => return f32::from_le_bytes(quad()).into(),
            ComponentType::I8 => ((bytes[0] as i8).into(), i8::MAX.into()),
            ComponentType::U8 => (bytes[0].into(), u8::MAX.into()),
            ComponentType::I16 => (i16::from_le_bytes(pair()).into(), i16::MAX.into()),
            ComponentType::U16 => (u16::from_le_bytes(pair()).into(), u16::MAX.into()),
            ComponentType::U32 => (u32::from_le_bytes(quad()).into(), u32::MAX.into()),
        };
        if self.normalized { (number / largest).max(-1.0) } else { number }
    }
}
