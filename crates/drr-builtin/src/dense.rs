//! Packed numbers: `dense<…>` and `array<…>`.
//!
//! A number takes its width rounded up to whole bytes, little-endian, with the spare bits clear.
//! So an `i1` is one byte, an `index` eight, and a complex number is its two parts in turn.

use std::hash::{Hash, Hasher};
use std::ops::Deref;

use smallvec::SmallVec;

use crate::shared::Lifetime;
use crate::{ApFloat, ApInt, Attr, AttrKind, Shared, Type, TypeKind};

/// The numbers of a tensor or vector of static shape. Made by [`Attr::dense`] and its relatives.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DenseElements<'a> {
    pub(crate) ty: Type,
    /// One element if all are equal, else all of them in row-major order.
    pub(crate) data: Packed<'a>,
}

/// A flat list of numbers. Made by [`Attr::dense_array`] and its relatives.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DenseArray<'a> {
    pub(crate) element: Type,
    pub(crate) data: Packed<'a>,
}

/// The bytes of packed numbers.
#[derive(Clone, Debug)]
pub(crate) enum Packed<'a> {
    /// So many bytes of a splat that lies in its handle.
    Word([u8; 8], u8),
    Shared(Shared<'a, [u8]>),
}

impl Packed<'_> {
    pub(crate) fn store(&self, lifetime: Lifetime) -> Packed<'static> {
        match *self {
            Self::Word(bytes, size) => Packed::Word(bytes, size),
            Self::Shared(ref bytes) => Packed::Shared(bytes.store(lifetime)),
        }
    }
}

impl<'a> From<&'a [u8]> for Packed<'a> {
    fn from(bytes: &'a [u8]) -> Self {
        Self::Shared(bytes.into())
    }
}

impl Deref for Packed<'_> {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Word(bytes, size) => &bytes[..usize::from(*size)],
            Self::Shared(bytes) => bytes,
        }
    }
}

impl PartialEq for Packed<'_> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for Packed<'_> {}

impl Hash for Packed<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}

/// A copy of less than this is smaller than the bookkeeping for a buffer.
const SMALLEST_KEPT_BUFFER: usize = 256;

type Bytes = SmallVec<[u8; 64]>;

impl Type {
    /// The bytes that one packed element of this integer, index, float or complex type takes.
    #[inline]
    pub fn storage_size(self) -> Option<usize> {
        let scalar = |ty: Type| Some(ty.bit_width()?.div_ceil(8).max(1) as usize);
        scalar(self).or_else(|| match *self.kind() {
            TypeKind::Complex(part) => Some(2 * scalar(part)?),
            _ => None,
        })
    }
}

impl Attr {
    /// Dense elements from packed little-endian `data`, which holds every element of `ty`, or one
    /// for a splat. An `i1` takes a byte. `None` if `ty` is not a static shape of numbers, or the
    /// length is wrong.
    pub fn dense(ty: Type, data: &[u8]) -> Option<Self> {
        let data = data[..canonical_length(ty, data)?].into();
        Some(Self::new(AttrKind::Dense(DenseElements { ty, data })))
    }

    /// Like [`Attr::dense`], but keeps the buffer, such as a `Vec` or a shared slice of a file,
    /// and does not copy it unless it is small.
    pub fn dense_from_buffer(
        ty: Type,
        data: impl AsRef<[u8]> + Send + Sync + 'static,
    ) -> Option<Self> {
        let bytes = data.as_ref();
        match canonical_length(ty, bytes)? {
            length if length < bytes.len().max(SMALLEST_KEPT_BUFFER) => {
                Self::dense(ty, &bytes[..length])
            }
            _ => {
                let data = Packed::Shared(Shared::counted(data));
                Some(Self::new(AttrKind::Dense(DenseElements { ty, data })))
            }
        }
    }

    /// Dense integers, each wrapped to the element type. One value makes a splat.
    pub fn dense_i64(ty: Type, values: &[i64]) -> Option<Self> {
        Self::dense(ty, &pack_integers(ty.element_type()?, values)?)
    }

    /// Dense floats, each rounded to the element type. One value makes a splat.
    pub fn dense_f64(ty: Type, values: &[f64]) -> Option<Self> {
        Self::dense(ty, &pack_floats(ty.element_type()?, values)?)
    }

    /// Dense elements from scalar attributes of the element type, or from strings. A complex
    /// element is an array of its two parts. One value makes a splat.
    pub fn dense_from_attributes(ty: Type, values: &[Attr]) -> Option<Self> {
        let element = ty.element_type()?;
        if element.storage_size().is_none() {
            let strings: Option<Vec<_>> = values.iter().map(|value| value.as_bytes()).collect();
            return Self::dense_strings(ty, &strings?);
        }
        let mut data = Bytes::new();
        for &value in values {
            match (*element.kind(), value.as_array().as_deref()) {
                (TypeKind::Complex(part), Some(&[real, imaginary])) => {
                    pack_attribute(part, real, &mut data)?;
                    pack_attribute(part, imaginary, &mut data)?;
                }
                _ => pack_attribute(element, value, &mut data)?,
            }
        }
        Self::dense(ty, &data)
    }

    /// Dense strings: one for each element of `ty`, or one for a splat.
    pub fn dense_strings(ty: Type, strings: &[&[u8]]) -> Option<Self> {
        let count = usize::try_from(ty.element_count()?).ok()?;
        let fits = strings.len() == count || strings.len() == 1;
        let strings = strings.iter().map(|&string| string.into()).collect();
        fits.then(|| Self::new(AttrKind::DenseStrings { ty, strings }))
    }

    /// `array<element: …>` from packed `data`. `None` unless it holds whole integers or floats.
    pub fn dense_array(element: Type, data: &[u8]) -> Option<Self> {
        element.bit_width()?;
        let whole = data.len().is_multiple_of(element.storage_size()?);
        whole.then(|| {
            Self::new(AttrKind::DenseArray(DenseArray {
                element,
                data: data.into(),
            }))
        })
    }

    /// `array<i32: values>`
    pub fn i32_array(values: &[i32]) -> Self {
        let data: Bytes = values
            .iter()
            .flat_map(|value| value.to_le_bytes())
            .collect();
        Self::new(AttrKind::DenseArray(DenseArray {
            element: Type::integer(32),
            data: data[..].into(),
        }))
    }
}

/// How much of `data` to store: one element if all are equal.
fn canonical_length(ty: Type, data: &[u8]) -> Option<usize> {
    let size = ty.element_type()?.storage_size()?;
    let count = usize::try_from(ty.element_count()?).ok()?;
    if data.len() != size && Some(data.len()) != count.checked_mul(size) {
        return None;
    }
    let is_splat =
        data.len() == size || data.len() > size && data[size..] == data[..data.len() - size];
    Some(if is_splat { size } else { data.len() })
}

fn pack_integers(element: Type, values: &[i64]) -> Option<Bytes> {
    let (width, _) = element.integer_layout()?;
    let mut data = Bytes::new();
    for &value in values {
        data.extend(ApInt::from_i64(width, value).le_bytes());
    }
    Some(data)
}

fn pack_floats(element: Type, values: &[f64]) -> Option<Bytes> {
    let kind = element.float_kind()?;
    let pack = |&value: &f64| ApFloat::from_f64(kind, value).le_bytes();
    Some(values.iter().flat_map(pack).collect())
}

fn pack_attribute(element: Type, value: Attr, data: &mut Bytes) -> Option<()> {
    match value.kind() {
        AttrKind::Integer { ty, value } if ty == element => data.extend(value.le_bytes()),
        AttrKind::Float { ty, value } if ty == element => data.extend(value.le_bytes()),
        _ => return None,
    }
    Some(())
}

fn unpack_integer(element: Type, bytes: &[u8]) -> Option<ApInt> {
    Some(ApInt::from_le_bytes(element.integer_layout()?.0, bytes))
}

fn unpack_float(element: Type, bytes: &[u8]) -> Option<ApFloat> {
    Some(ApFloat::from_le_bytes(element.float_kind()?, bytes))
}

fn unpack_attribute(ty: Type, bytes: &[u8]) -> Option<Attr> {
    Some(match *ty.kind() {
        TypeKind::Complex(part) => {
            let (real, imaginary) = bytes.split_at(bytes.len() / 2);
            Attr::array(&[
                unpack_attribute(part, real)?,
                unpack_attribute(part, imaginary)?,
            ])
        }
        TypeKind::Float(_) => Attr::of_apfloat(ty, unpack_float(ty, bytes)?),
        _ => Attr::of_apint(ty, unpack_integer(ty, bytes)?),
    })
}

/// The accessors that both containers build on their `element_type`, `len` and `element_bytes`.
macro_rules! element_accessors {
    () => {
        /// Whether there are no elements.
        #[inline]
        pub fn is_empty(&self) -> bool {
            self.len() == 0
        }

        /// The bytes that one element takes.
        #[inline]
        pub fn element_size(&self) -> usize {
            match self.data {
                Packed::Word(_, size) => size.into(),
                Packed::Shared(_) => self.element_type().storage_size().unwrap_or(1),
            }
        }

        /// Element `index`, if the elements are integers.
        #[inline]
        pub fn integer(&self, index: usize) -> Option<ApInt> {
            unpack_integer(self.element_type(), self.element_bytes(index)?)
        }

        /// Element `index`, if it is an integer that fits. Unsigned types and `i1` are never
        /// negative.
        #[inline]
        pub fn i64(&self, index: usize) -> Option<i64> {
            self.integer(index)?.to_i64_as(self.element_type())
        }

        /// Element `index`, if the elements are floats.
        #[inline]
        pub fn float(&self, index: usize) -> Option<ApFloat> {
            unpack_float(self.element_type(), self.element_bytes(index)?)
        }

        /// Element `index` as an attribute. A complex number is an array of its two parts.
        #[inline]
        pub fn attribute(&self, index: usize) -> Option<Attr> {
            unpack_attribute(self.element_type(), self.element_bytes(index)?)
        }

        /// Every element, or none if they are not integers. A splat is repeated.
        pub fn integers(&self) -> impl Iterator<Item = ApInt> {
            (0..self.len()).map_while(move |index| self.integer(index))
        }

        /// Every element, or none if they are not floats. A splat is repeated.
        pub fn floats(&self) -> impl Iterator<Item = ApFloat> {
            (0..self.len()).map_while(move |index| self.float(index))
        }
    };
}

impl DenseElements<'_> {
    /// The tensor or vector type.
    #[inline]
    pub fn ty(&self) -> Type {
        self.ty
    }

    /// The type of one element.
    #[inline]
    pub fn element_type(&self) -> Type {
        self.ty.element_type_or_self()
    }

    /// The packed bytes: of one element for a splat, else of all.
    #[inline]
    pub fn data(&self) -> &[u8] {
        &self.data
    }

    /// The number of elements that the type has.
    #[inline]
    pub fn len(&self) -> usize {
        self.ty.element_count().map_or(0, |count| count as usize)
    }

    /// Whether one stored element stands for all.
    #[inline]
    pub fn is_splat(&self) -> bool {
        self.data.len() == self.element_size()
    }

    /// The bytes of element `index`. A splat answers for any index.
    #[inline]
    pub fn element_bytes(&self, index: usize) -> Option<&[u8]> {
        let size = self.element_size();
        if self.data.len() == size {
            return Some(&self.data);
        }
        self.data.chunks_exact(size).nth(index)
    }

    element_accessors!();
}

impl DenseArray<'_> {
    /// The type of one element.
    #[inline]
    pub fn element_type(&self) -> Type {
        self.element
    }

    /// The packed bytes.
    #[inline]
    pub fn data(&self) -> &[u8] {
        &self.data
    }

    /// The number of elements.
    #[inline]
    pub fn len(&self) -> usize {
        self.data.len() / self.element_size()
    }

    /// The bytes of element `index`.
    #[inline]
    pub fn element_bytes(&self, index: usize) -> Option<&[u8]> {
        self.data.chunks_exact(self.element_size()).nth(index)
    }

    element_accessors!();
}
