//! Reads accessors: strided, quantized or sparse, and never past the end of their bytes.

use gltf::json::accessor::ComponentType;
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index};

use super::document::Document;
use super::{At, Imported, lookup, refuse, valid};

impl Document<'_> {
    /// The number of components in each of an accessor's elements.
    pub(super) fn width(&self, index: Index<Accessor>) -> Imported<usize> {
        match lookup(&self.root.accessors, index.value(), "accessors")?.type_ {
            Checked::Valid(shape) => Ok(shape.multiplicity()),
            Checked::Invalid => Err(refuse(format!("accessors[{index}] has an unknown type"))),
        }
    }

    /// Elements of `WIDTH` finite numbers.
    pub(super) fn floats<const WIDTH: usize>(&self, index: Index<Accessor>) -> Imported<Vec<[f32; WIDTH]>> {
        let elements = self.elements(index, |number| number as f32)?;
        match elements
            .iter()
            .position(|element: &[f32; WIDTH]| !element.iter().all(|number| number.is_finite()))
        {
            Some(element) => Err(refuse(format!("element {element} is NaN or infinite"))).at(|| place(index)),
            None => Ok(elements),
        }
    }

    /// Elements of `WIDTH` indices, each below `limit`.
    pub(super) fn indices<const WIDTH: usize>(
        &self,
        index: Index<Accessor>,
        limit: usize,
        what: &str,
    ) -> Imported<Vec<[u32; WIDTH]>> {
        let elements = self.elements(index, |number| if number >= 0.0 { number as u32 } else { u32::MAX })?;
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
        convert: impl Fn(f64) -> T,
    ) -> Imported<Vec<[T; WIDTH]>> {
        let width = self.width(index)?;
        let accessor = &self.root.accessors[index.value()];
        let read = || {
            if width != WIDTH {
                return Err(refuse(format!("its elements have {width} components where {WIDTH} are needed")));
            }
            let format =
                Format::new(valid(&accessor.component_type).map(|kind| kind.0), accessor.normalized)?;
            let count = accessor.count.0 as usize;
            let element =
                |bytes: &[u8]| std::array::from_fn(|at| convert(format.number(&bytes[at * format.size..])));
            let offset = accessor.byte_offset.map_or(0, |offset| offset.0);
            let stored = (accessor.buffer_view)
                .map(|view| self.slices(view.value(), offset, count, format.size * WIDTH))
                .transpose()?;
            self.charge(count, size_of::<[T; WIDTH]>())?;
            let mut elements: Vec<[T; WIDTH]> = match stored {
                Some(stored) => stored.map(element).collect(),
                None => vec![[T::default(); WIDTH]; count],
            };
            if let Some(sparse) = &accessor.sparse {
                let (targets, values, changes) = (&sparse.indices, &sparse.values, sparse.count.0 as usize);
                let target_format = Format::new(valid(&targets.component_type).map(|kind| kind.0), false)?;
                let targets = self.slices(
                    targets.buffer_view.value(),
                    targets.byte_offset.0,
                    changes,
                    target_format.size,
                )?;
                let values = self.slices(
                    values.buffer_view.value(),
                    values.byte_offset.0,
                    changes,
                    format.size * WIDTH,
                )?;
                self.charge(changes, size_of::<[T; WIDTH]>())?;
                for (target, value) in targets.map(|bytes| target_format.number(bytes) as usize).zip(values) {
                    let out_of_range = || {
                        refuse(format!(
                            "the sparse index {target} is out of range: there are {count} elements"
                        ))
                    };
                    *elements.get_mut(target).ok_or_else(out_of_range)? = element(value);
                }
            }
            Ok(elements)
        };
        read().at(|| place(index))
    }

    /// The bytes of `count` elements in a buffer view.
    fn slices(
        &self,
        view: usize,
        offset: u64,
        count: usize,
        size: usize,
    ) -> Imported<impl Iterator<Item = &[u8]>> {
        let (bytes, stride) = self.view(view)?;
        let (offset, stride) = (offset as usize, stride.unwrap_or(size));
        let end = count
            .checked_sub(1)
            .map(|last| last.saturating_mul(stride).saturating_add(offset).saturating_add(size));
        if end > Some(bytes.len()) {
            let length = bytes.len();
            return Err(refuse(format!(
                "a count of {count} is out of range: bufferViews[{view}] has only {length} bytes"
            )));
        }
        Ok((0..count).map(move |element| &bytes[offset + element * stride..][..size]))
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
