//! Names, types and attributes, between a pliron context and drr.

use std::collections::hash_map::Entry;
use std::fmt::{self, Display};
use std::hash::Hash;
use std::num::NonZero;

use drr_runtime::{ApFloat, ApInt, Attr, AttrKind, FloatKind, Name, Signedness, Type, TypeKind};
use pliron::attribute::{AttrObj, Attribute};
use pliron::builtin::attributes::{
    FPBFloatAttr, FPDoubleAttr, FPHalfAttr, FPSingleAttr, IntegerAttr, OperandSegmentSizesAttr,
    StringAttr, TypeAttr, UnitAttr, VecAttr,
};
use pliron::builtin::op_interfaces::ATTR_KEY_OPERAND_SEGMENT_SIZES;
use pliron::builtin::types::{self, BF16Type, FP16Type, FP32Type, FP64Type, IntegerType};
use pliron::combine::{Parser, eof};
use pliron::context::Context;
use pliron::identifier::Identifier;
use pliron::irfmt::parsers::spaced;
use pliron::parsable::{Parsable, parse_from_str};
use pliron::printable::{Printable, State};
use pliron::r#type::{TypeHandle, TypedHandle};
use pliron::utils::apfloat::Float;
use pliron::utils::apint::APInt;
use rustc_hash::FxHashMap;

const SEGMENT_SIZES: &str = "operandSegmentSizes";

const SIGNEDNESSES: [(Signedness, types::Signedness); 3] = [
    (Signedness::Signless, types::Signedness::Signless),
    (Signedness::Signed, types::Signedness::Signed),
    (Signedness::Unsigned, types::Signedness::Unsigned),
];

/// The conversions for one context.
#[derive(Default)]
pub struct Converter {
    types: Pairs<Type, TypeHandle>,
    /// Only those that go through their text. The others are quicker to convert than to look up.
    attributes: Pairs<Attr, AttrObj>,
}

/// The name under which rules see the attribute `key`.
pub fn attribute_name(key: &Identifier) -> Name {
    match *key == ATTR_KEY_OPERAND_SEGMENT_SIZES {
        true => Name::new(SEGMENT_SIZES),
        false => Name::new(key.as_ref()),
    }
}

/// The key of the attribute that rules call `name`, if pliron allows that name.
pub fn attribute_key(name: Name) -> Option<Identifier> {
    match name.as_str() {
        SEGMENT_SIZES => Some(ATTR_KEY_OPERAND_SEGMENT_SIZES.clone()),
        text => Identifier::is_valid(text).then(|| Identifier::new(text)),
    }
}

impl Converter {
    pub fn value_type(&mut self, context: &Context, handle: TypeHandle) -> Type {
        if let Some(&known) = self.types.ours.get(&handle) {
            return known;
        }
        let ty = handle.deref(context);
        let builtin = match ty.downcast_ref::<IntegerType>() {
            Some(integer) => (SIGNEDNESSES.iter())
                .find(|(_, theirs)| *theirs == integer.signedness())
                .map(|&(signedness, _)| Type::integer_with(integer.width(), signedness)),
            None if ty.is::<FP16Type>() => Some(Type::float(FloatKind::F16)),
            None if ty.is::<BF16Type>() => Some(Type::float(FloatKind::BF16)),
            None if ty.is::<FP32Type>() => Some(Type::f32()),
            None if ty.is::<FP64Type>() => Some(Type::f64()),
            None => None,
        };
        let converted = builtin.unwrap_or_else(|| {
            let id = ty.get_type_id();
            Type::dialect(id.dialect.as_ref(), &body(context, &id.name, &*ty))
        });
        self.types.add(converted, handle, Type::dialect)
    }

    pub fn attribute(&mut self, context: &Context, attribute: &AttrObj) -> Attr {
        if let Some(builtin) = self.builtin_attribute(context, &**attribute) {
            return builtin;
        }
        if let Some(&known) = self.attributes.ours.get(attribute) {
            return known;
        }
        let id = attribute.get_attr_id();
        let converted = Attr::dialect(id.dialect.as_ref(), &body(context, &id.name, &**attribute));
        (self.attributes).add(converted, attribute.clone(), Attr::dialect)
    }

    fn builtin_attribute(&mut self, context: &Context, attribute: &dyn Attribute) -> Option<Attr> {
        let float = |kind, bits| {
            let (ty, value) = (Type::float(kind), ApFloat::from_bits(kind, bits));
            Attr::new(AttrKind::Float { ty, value })
        };
        Some(
            if let Some(integer) = attribute.downcast_ref::<IntegerAttr>() {
                let ty = self.value_type(context, integer.get_type().into());
                let width = ty.bit_width()?;
                let mut bytes =
                    smallvec::SmallVec::<[u8; 16]>::from_elem(0, width.div_ceil(8) as usize);
                integer.value().to_u8_slice(&mut bytes);
                let value = ApInt::from_le_bytes(width, &bytes);
                Attr::new(AttrKind::Integer { ty, value })
            } else if let Some(FPHalfAttr(value)) = attribute.downcast_ref() {
                float(FloatKind::F16, value.to_bits())
            } else if let Some(FPBFloatAttr(value)) = attribute.downcast_ref() {
                float(FloatKind::BF16, value.to_bits())
            } else if let Some(FPSingleAttr(value)) = attribute.downcast_ref() {
                float(FloatKind::F32, value.to_bits())
            } else if let Some(FPDoubleAttr(value)) = attribute.downcast_ref() {
                float(FloatKind::F64, value.to_bits())
            } else if let Some(string) = attribute.downcast_ref::<StringAttr>() {
                Attr::string(string.as_str())
            } else if let Some(ty) = attribute.downcast_ref::<TypeAttr>() {
                Attr::of_type(self.value_type(context, ty.clone().into()))
            } else if let Some(VecAttr(items)) = attribute.downcast_ref() {
                Attr::array(&Vec::from_iter(
                    items.iter().map(|item| self.attribute(context, item)),
                ))
            } else if let Some(OperandSegmentSizesAttr(sizes)) = attribute.downcast_ref() {
                Attr::i32_array(&Vec::from_iter(sizes.iter().map(|size| size.cast_signed())))
            } else {
                attribute.is::<UnitAttr>().then(Attr::unit)?
            },
        )
    }

    /// `None` if pliron has no such type.
    pub fn pliron_type(&mut self, context: &mut Context, ty: Type) -> Option<TypeHandle> {
        if let Some(&known) = self.types.theirs.get(&ty) {
            return Some(known);
        }
        let handle = match *ty.kind() {
            TypeKind::Integer { width, signedness } => {
                let &(_, signedness) = SIGNEDNESSES.iter().find(|(ours, _)| *ours == signedness)?;
                IntegerType::get(context, NonZero::new(width)?.get(), signedness).into()
            }
            TypeKind::Float(FloatKind::F16) => FP16Type::get(context).into(),
            TypeKind::Float(FloatKind::BF16) => BF16Type::get(context).into(),
            TypeKind::Float(FloatKind::F32) => FP32Type::get(context).into(),
            TypeKind::Float(FloatKind::F64) => FP64Type::get(context).into(),
            TypeKind::Dialect { dialect, body } => parse::<TypeHandle>(context, dialect, body)?,
            _ => return None,
        };
        self.types.theirs.insert(ty, handle);
        Some(handle)
    }

    /// `None` if pliron has no such attribute.
    pub fn pliron_attribute(&mut self, context: &mut Context, attribute: Attr) -> Option<AttrObj> {
        Some(match attribute.kind() {
            AttrKind::Unit => UnitAttr.into(),
            AttrKind::Integer { ty, ref value } => {
                let handle = self.pliron_type(context, ty)?;
                let bytes: smallvec::SmallVec<[u8; 16]> = value.le_bytes().collect();
                let value = APInt::from_u8_slice(&bytes, NonZero::new(value.width() as usize)?);
                IntegerAttr::new(TypedHandle::from_handle(handle, context).ok()?, value).into()
            }
            AttrKind::Float { value, .. } => match value.kind() {
                FloatKind::F16 => FPHalfAttr(Float::from_bits(value.bits())).into(),
                FloatKind::BF16 => FPBFloatAttr(Float::from_bits(value.bits())).into(),
                FloatKind::F32 => FPSingleAttr(Float::from_bits(value.bits())).into(),
                FloatKind::F64 => FPDoubleAttr(Float::from_bits(value.bits())).into(),
                _ => return None,
            },
            AttrKind::String { ty: None, .. } => StringAttr::from(attribute.as_str()?).into(),
            AttrKind::Type(ty) => TypeAttr::new(self.pliron_type(context, ty)?).into(),
            AttrKind::Array(items) => {
                let items = items
                    .iter()
                    .map(|&item| self.pliron_attribute(context, item));
                VecAttr(items.collect::<Option<_>>()?).into()
            }
            AttrKind::DenseArray(array) if array.element_type() == Type::integer(32) => {
                let sizes = (0..array.len()).map(|index| u32::try_from(array.i64(index)?).ok());
                OperandSegmentSizesAttr(sizes.collect::<Option<_>>()?).into()
            }
            AttrKind::Dialect {
                dialect,
                body,
                ty: None,
            } => match self.attributes.theirs.entry(attribute) {
                Entry::Occupied(known) => known.get().clone(),
                Entry::Vacant(new) => new
                    .insert(parse::<AttrObj>(context, dialect, body)?)
                    .clone(),
            },
            _ => return None,
        })
    }
}

/// `name<text>`, or `name` for an item that prints nothing.
fn body(context: &Context, name: &impl Display, item: &(impl Printable + ?Sized)) -> String {
    let text = fmt::from_fn(|f| item.fmt(context, &State::default(), f)).to_string();
    match text.trim() {
        "" => name.to_string(),
        text => format!("{name}<{text}>"),
    }
}

/// The inverse of [`body`].
fn parse<T>(context: &mut Context, dialect: Name, body: &str) -> Option<T>
where
    T: Parsable<Arg = (), Parsed = T> + 'static,
{
    let (name, text) = match body.split_once('<') {
        Some((name, rest)) => (name, rest.strip_suffix('>')?),
        None => (body, ""),
    };
    let text = format!("{}.{name} {text}", dialect.as_str());
    parse_from_str(spaced(T::parser(())).skip(eof()), context, &text).ok()
}

/// Which of drr's handles stands for which of pliron's items.
struct Pairs<Ours, Theirs> {
    ours: FxHashMap<Theirs, Ours>,
    theirs: FxHashMap<Ours, Theirs>,
}

impl<Ours, Theirs> Default for Pairs<Ours, Theirs> {
    fn default() -> Self {
        Self {
            ours: FxHashMap::default(),
            theirs: FxHashMap::default(),
        }
    }
}

impl<Ours: Copy + Eq + Hash, Theirs: Clone + Eq + Hash> Pairs<Ours, Theirs> {
    /// An item that prints like another one gets a stand-in, or a rule would take them for equal.
    fn add(&mut self, mut ours: Ours, theirs: Theirs, dialect: fn(&str, &str) -> Ours) -> Ours {
        if self.theirs.get(&ours).is_some_and(|known| *known != theirs) {
            ours = dialect("drr", &format!("opaque<{}>", self.ours.len()));
        }
        self.ours.insert(theirs.clone(), ours);
        self.theirs.insert(ours, theirs);
        ours
    }
}
