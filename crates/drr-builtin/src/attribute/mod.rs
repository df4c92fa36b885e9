//! MLIR's builtin attributes, as handles.

mod kind;
mod lease;
mod store;

use std::num::NonZeroU32;

use smallvec::SmallVec;

pub use self::kind::{AttrClass, AttrKind};
pub use self::lease::{Lease, Scope};
use crate::dense::Packed;
use crate::{ApFloat, ApInt, DenseArray, DenseElements, Name, Shared, Type};

/// An attribute. Equal attributes have equal handles, `parse` reads MLIR text and `Display` gives it.
///
/// # How long it lives
///
/// A number or a splat of up to 64 bits lies in the handle, and so lives for ever. So does whatever
/// your own code makes outside a rewrite. Other data, such as a tensor, a list or a string, is freed:
///
/// - with its document, if it was read from one;
/// - once no op holds it, if a rule or a fold made it on the built-in IR.
///
/// To use a handle for longer, as in a cache that a helper fills, call [`Attr::keep`]. Reading a
/// freed attribute panics. It never reads as another one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C, packed(4))]
pub struct Attr {
    /// A copy takes the first eight bytes at once, and would stall if two writes had made them.
    bits: u64,
    /// The [`Form`] in the low bits. Above them, the type if the value lies in `bits`, else the class.
    head: NonZeroU32,
}

/// What the `bits` of a handle hold.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Unit = 1,
    Type,
    Integer,
    Float,
    /// An entry that is never freed.
    Lasting,
    /// The address of a counted entry.
    Leased,
    /// The three bits below this one hold the size of the element in bytes, less one.
    Splat = 8,
}

const FORM_BITS: u32 = 4;

impl Attr {
    /// The attribute of this `kind`, after sorting a dictionary and reducing equal strings to a
    /// splat. Of two dictionary entries with one name, the first stays.
    pub fn new(kind: AttrKind<'_>) -> Self {
        match kind {
            AttrKind::Unit => Self::unit(),
            AttrKind::Type(ty) => Self::of_type(ty),
            AttrKind::Integer { ty, value } => Self::of_apint(ty, value),
            AttrKind::Float { ty, value } => Self::of_apfloat(ty, value),
            AttrKind::Dense(ref dense) if dense.is_splat() && dense.data().len() <= 8 => {
                Self::small_splat(dense.ty, dense.data())
            }
            AttrKind::Dictionary(entries) if !entries.is_sorted_by(|a, b| a.0 < b.0) => {
                let mut sorted = SmallVec::<[_; 8]>::from_slice(&entries);
                sorted.sort_by_key(|entry| entry.0);
                sorted.dedup_by_key(|entry| entry.0);
                store::intern(&AttrKind::Dictionary(sorted[..].into()))
            }
            AttrKind::DenseStrings { ty, strings }
                if strings.len() > 1 && strings.iter().all(|string| *string == strings[0]) =>
            {
                let strings = strings[..1].into();
                store::intern(&AttrKind::DenseStrings { ty, strings })
            }
            _ => store::intern(&kind),
        }
    }

    /// What this attribute holds. [`Attr::class`] and the `as_…` methods are quicker.
    pub fn kind(self) -> AttrKind<'static> {
        const READABLE: &str = "a value lies in a handle only with a type that reads it";
        // Each arm builds its result in place. Copying it out of an `Option` would stall the processor.
        let ty = self.inline_type();
        match self.form() {
            Form::Unit => AttrKind::Unit,
            Form::Type => AttrKind::Type(ty),
            Form::Integer => AttrKind::Integer {
                ty,
                value: self.inline_integer(),
            },
            Form::Float => AttrKind::Float {
                ty,
                value: self.as_apfloat().expect(READABLE),
            },
            Form::Splat => AttrKind::Dense(self.inline_splat()),
            Form::Lasting => store::lasting(self).clone(),
            Form::Leased => self.read(|kind| Some(kind.clone())).expect(READABLE),
        }
    }

    /// Which kind of attribute this is.
    #[inline]
    pub fn class(self) -> AttrClass {
        match self.form() {
            Form::Unit => AttrClass::Unit,
            Form::Type => AttrClass::Type,
            Form::Integer => AttrClass::Integer,
            Form::Float => AttrClass::Float,
            Form::Splat => AttrClass::Dense,
            Form::Lasting | Form::Leased => AttrClass::ALL[self.above_form() as usize],
        }
    }

    /// Makes this attribute live as long as the process.
    pub fn keep(self) -> Self {
        if self.form() == Form::Leased {
            store::pin(self);
        }
        self
    }

    /// The bytes of this attribute's own list or text, without those of the attributes inside it.
    #[inline]
    pub fn data_size(self) -> usize {
        self.read(|kind| kind.data_size()).unwrap_or(0)
    }

    /// `unit`
    #[inline]
    pub fn unit() -> Self {
        Self::pack(Form::Unit, 0, 0)
    }

    /// `true` or `false`
    #[inline]
    pub fn bool(value: bool) -> Self {
        Self::inline(Form::Integer, Type::bool(), value.into())
    }

    /// `value` wrapped to the width of `ty`, which should be an integer type or `index`.
    #[inline]
    pub fn integer(ty: Type, value: i64) -> Self {
        Self::of_apint(ty, ApInt::from_i64(ty.bit_width().unwrap_or(64), value))
    }

    /// An integer of type `ty`, which should be as wide as `value`.
    #[inline]
    pub fn of_apint(ty: Type, value: ApInt) -> Self {
        match ty.integer_layout().zip(value.word()) {
            Some(((width, _), word)) if width == value.width() => {
                Self::inline(Form::Integer, ty, word)
            }
            _ => store::intern(&AttrKind::Integer { ty, value }),
        }
    }

    /// A float of type `ty`, which should have the format of `value`.
    #[inline]
    pub fn of_apfloat(ty: Type, value: ApFloat) -> Self {
        match u64::try_from(value.bits()) {
            Ok(bits) if ty.float_kind() == Some(value.kind()) => {
                Self::inline(Form::Float, ty, bits)
            }
            _ => store::intern(&AttrKind::Float { ty, value }),
        }
    }

    /// `value : i64`
    pub fn i64(value: i64) -> Self {
        Self::integer(Type::integer(64), value)
    }

    /// `value : i32`
    pub fn i32(value: i32) -> Self {
        Self::integer(Type::integer(32), value.into())
    }

    /// `value` rounded to `ty`, which should be a float type.
    pub fn float(ty: Type, value: f64) -> Self {
        let kind = ty.float_kind().unwrap_or(crate::FloatKind::F64);
        Self::of_apfloat(ty, ApFloat::from_f64(kind, value))
    }

    /// A string, from text or bytes.
    pub fn string(text: impl AsRef<[u8]>) -> Self {
        Self::new(AttrKind::String {
            bytes: text.as_ref().into(),
            ty: None,
        })
    }

    /// A type as an attribute.
    pub fn of_type(ty: Type) -> Self {
        Self::inline(Form::Type, ty, 0)
    }

    /// `[items]`
    pub fn array(items: &[Attr]) -> Self {
        Self::new(AttrKind::Array(items.into()))
    }

    /// `{entries}`, given in any order.
    pub fn dictionary(entries: &[(Name, Attr)]) -> Self {
        Self::new(AttrKind::Dictionary(entries.into()))
    }

    /// `@name`
    pub fn symbol(name: &str) -> Self {
        Self::new(AttrKind::SymbolRef {
            root: Name::new(name),
            nested: &[],
        })
    }

    /// `#dialect.body`, or `#dialect<body>` if the body needs the brackets.
    pub fn dialect(dialect: &str, body: &str) -> Self {
        Self::new(AttrKind::Dialect {
            dialect: Name::new(dialect),
            body,
            ty: None,
        })
    }

    /// The type of an attribute that has one. That of a plain string is `none`.
    #[inline]
    pub fn ty(self) -> Option<Type> {
        if matches!(self.form(), Form::Integer | Form::Float | Form::Splat) {
            return Some(self.inline_type());
        }
        self.read_seldom(|kind| match *kind {
            AttrKind::Integer { ty, .. }
            | AttrKind::Float { ty, .. }
            | AttrKind::Dense(DenseElements { ty, .. })
            | AttrKind::DenseStrings { ty, .. }
            | AttrKind::DenseResource { ty, .. }
            | AttrKind::ForeignElements { ty, .. }
            | AttrKind::Sparse { ty, .. } => Some(ty),
            AttrKind::String { ty, .. } => Some(ty.unwrap_or_else(Type::none)),
            AttrKind::Dialect { ty, .. } => ty,
            _ => None,
        })
    }

    /// The value of an `i1`.
    #[inline]
    pub fn as_bool(self) -> Option<bool> {
        (self.head == Self::bool(false).head).then_some(self.bits != 0)
    }

    /// The bits of an integer.
    #[inline]
    pub fn as_apint(self) -> Option<ApInt> {
        if self.form() == Form::Integer {
            return Some(self.inline_integer());
        }
        self.read_seldom(|kind| match kind {
            AttrKind::Integer { value, .. } => Some(value.clone()),
            _ => None,
        })
    }

    /// The value of an integer, if it fits. Unsigned types and `i1` are never negative.
    #[inline]
    pub fn as_i64(self) -> Option<i64> {
        self.as_apint()?.to_i64_as(self.ty()?)
    }

    /// The value of a float.
    #[inline]
    pub fn as_apfloat(self) -> Option<ApFloat> {
        if self.form() == Form::Float {
            return Some(ApFloat::from_bits(
                self.inline_type().float_kind()?,
                self.bits.into(),
            ));
        }
        self.read_seldom(|kind| match *kind {
            AttrKind::Float { value, .. } => Some(value),
            _ => None,
        })
    }

    /// The bits of an integer, or of a splat of one.
    #[inline]
    pub fn as_int(self) -> Option<ApInt> {
        self.as_apint()
            .or_else(|| self.as_dense().filter(DenseElements::is_splat)?.integer(0))
    }

    /// The value of a float, or of a splat of one.
    #[inline]
    pub fn as_float(self) -> Option<ApFloat> {
        if self.form() == Form::Splat {
            let kind = self.inline_type().element_type()?.float_kind()?;
            return Some(ApFloat::from_bits(kind, self.bits.into()));
        }
        self.as_apfloat()
            .or_else(|| self.as_dense().filter(DenseElements::is_splat)?.float(0))
    }

    /// The value of a float, as the nearest `f64`.
    pub fn as_f64(self) -> Option<f64> {
        self.as_apfloat().map(ApFloat::to_f64)
    }

    /// The bytes of a string. This [keeps](Attr::keep) it, which [`Attr::kind`] does not.
    #[inline]
    pub fn as_bytes(self) -> Option<&'static [u8]> {
        match (self.class() == AttrClass::String).then(|| store::pin(self))? {
            AttrKind::String { bytes, .. } => Some(bytes),
            _ => None,
        }
    }

    /// The text of a string, if it is UTF-8. This [keeps](Attr::keep) it.
    pub fn as_str(self) -> Option<&'static str> {
        str::from_utf8(self.as_bytes()?).ok()
    }

    /// The type that a type attribute holds.
    #[inline]
    pub fn as_type(self) -> Option<Type> {
        (self.form() == Form::Type).then(|| self.inline_type())
    }

    /// The items of an array.
    #[inline]
    pub fn as_array(self) -> Option<Shared<'static, [Attr]>> {
        self.read(|kind| match kind {
            AttrKind::Array(items) => Some(items.clone()),
            _ => None,
        })
    }

    /// The entries of a dictionary, sorted by name.
    pub fn as_dictionary(self) -> Option<Shared<'static, [(Name, Attr)]>> {
        self.read(|kind| match kind {
            AttrKind::Dictionary(entries) => Some(entries.clone()),
            _ => None,
        })
    }

    /// The numbers of a `dense<…>`.
    #[inline]
    pub fn as_dense(self) -> Option<DenseElements<'static>> {
        if self.form() == Form::Splat {
            return Some(self.inline_splat());
        }
        self.read_seldom(|kind| match kind {
            AttrKind::Dense(elements) => Some(elements.clone()),
            _ => None,
        })
    }

    /// Whether this is a `dense<…>` of numbers in which one stands for all.
    #[inline]
    pub fn is_splat(self) -> bool {
        let is_splat =
            |kind: &AttrKind<'_>| Some(matches!(kind, AttrKind::Dense(it) if it.is_splat()));
        self.form() == Form::Splat || self.read_seldom(is_splat) == Some(true)
    }

    /// The numbers of an `array<…>`.
    #[inline]
    pub fn as_dense_array(self) -> Option<DenseArray<'static>> {
        self.read(|kind| match kind {
            AttrKind::DenseArray(array) => Some(array.clone()),
            _ => None,
        })
    }

    /// The dialect of a dialect's attribute, and the text that follows its name.
    pub fn as_dialect(self) -> Option<(Name, &'static str)> {
        self.read(|kind| match *kind {
            AttrKind::Dialect { dialect, body, .. } => Some((dialect, body)),
            _ => None,
        })
    }

    /// Looks at the stored entry, if there is one. `look` must not make or read other attributes.
    #[inline]
    fn read<T>(self, look: impl FnOnce(&AttrKind<'static>) -> Option<T>) -> Option<T> {
        match self.form() {
            Form::Lasting => look(store::lasting(self)),
            Form::Leased => store::read_leased(self, look),
            _ => None,
        }
    }

    /// [`Attr::read`] out of line, so that its caller is small enough to be inlined.
    #[inline(never)]
    fn read_seldom<T>(self, look: impl FnOnce(&AttrKind<'static>) -> Option<T>) -> Option<T> {
        self.read(look)
    }

    /// A splat whose `element` has one to eight bytes.
    #[inline]
    fn small_splat(ty: Type, element: &[u8]) -> Self {
        let add_byte = |bits, &byte| bits << 8 | u64::from(byte);
        let mut splat = Self::inline(Form::Splat, ty, element.iter().rfold(0, add_byte));
        splat.head = { splat.head } | (element.len() as u32 - 1);
        splat
    }

    #[inline]
    fn inline_splat(self) -> DenseElements<'static> {
        let size = self.head.get() % Form::Splat as u32 + 1;
        DenseElements {
            ty: self.inline_type(),
            data: Packed::Word(self.bits.to_le_bytes(), size as u8),
        }
    }

    #[inline]
    fn inline_integer(self) -> ApInt {
        ApInt::narrow(self.inline_type().narrow_width(), self.bits)
    }

    #[inline]
    fn pack(form: Form, above: u32, bits: u64) -> Self {
        let head = NonZeroU32::new(above << FORM_BITS | form as u32).expect("no form is zero");
        Self { bits, head }
    }

    #[inline]
    fn inline(form: Form, ty: Type, bits: u64) -> Self {
        Self::pack(form, ty.id(), bits)
    }

    #[inline]
    fn form(self) -> Form {
        match self.head.get() % (1 << FORM_BITS) {
            1 => Form::Unit,
            2 => Form::Type,
            3 => Form::Integer,
            4 => Form::Float,
            5 => Form::Lasting,
            6 => Form::Leased,
            _ => Form::Splat,
        }
    }

    #[inline]
    fn above_form(self) -> u32 {
        self.head.get() >> FORM_BITS
    }

    #[inline]
    fn inline_type(self) -> Type {
        Type::from_id(self.above_form())
    }
}
