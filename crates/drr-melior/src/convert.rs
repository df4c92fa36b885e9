//! Names, types and attributes, between an MLIR context and drr.
//!
//! Both sides intern them, so each is converted once, mostly through its text.
#![expect(unsafe_code, reason = "it converts through MLIR's C API")]

use std::ffi::c_void;
use std::hash::Hash;

use drr_runtime::{Attr, AttrKind, Name, Type};
use mlir_sys::{
    MlirAttribute, MlirContext, MlirIdentifier, MlirType, mlirAttributeGetType,
    mlirAttributeIsAInteger, mlirAttributeParseGet, mlirAttributePrint,
    mlirContextGetAllowUnregisteredDialects, mlirContextIsRegisteredOperation, mlirIdentifierGet,
    mlirIdentifierStr, mlirIntegerAttrGet, mlirIntegerAttrGetValueInt, mlirTypeParseGet,
    mlirTypePrint,
};
use rustc_hash::FxHashMap;

use crate::ffi::{bytes, printed, string_ref};

/// The conversions for one context.
///
/// A context never frees a name, type or attribute, so all pointers here live as long as it does.
pub struct Converter {
    context: MlirContext,
    names: Pairs<Name>,
    types: Pairs<Type>,
    attributes: Pairs<Attr>,
    buildable: FxHashMap<Name, bool>,
}

impl Converter {
    /// # Safety
    ///
    /// `context` outlives the converter, and owns all that is given to it.
    pub unsafe fn new(context: MlirContext) -> Self {
        Self {
            context,
            names: Pairs::default(),
            types: Pairs::default(),
            attributes: Pairs::default(),
            buildable: FxHashMap::default(),
        }
    }

    #[inline]
    pub fn name(&mut self, identifier: MlirIdentifier) -> Name {
        (self.names.ours(identifier.ptr)).unwrap_or_else(|| {
            // SAFETY: the context owns the identifier and its text.
            let text = unsafe { bytes(mlirIdentifierStr(identifier)) };
            let name = Name::new(&String::from_utf8_lossy(text));
            (self.names).add(identifier.ptr, Some(name), Name::new)
        })
    }

    #[inline]
    pub fn value_type(&mut self, raw: MlirType) -> Type {
        self.types.ours(raw.ptr).unwrap_or_else(|| {
            // SAFETY: the context owns the type.
            let text = unsafe { printed(mlirTypePrint, raw) };
            let parsed = text.parse().ok();
            (self.types).add(raw.ptr, parsed, |body| Type::dialect("drr", body))
        })
    }

    pub fn attribute(&mut self, raw: MlirAttribute) -> Attr {
        self.attributes.ours(raw.ptr).unwrap_or_else(|| {
            let converted = self.small_integer(raw).or_else(|| {
                // SAFETY: the context owns the attribute.
                let text = unsafe { printed(mlirAttributePrint, raw) };
                // MLIR prints all digits of a wide float, but reads a literal as an `f64`.
                let is_wide = text.contains("f80") || text.contains("f128");
                let reads_back = || {
                    // SAFETY: the context is live, and copies the text.
                    unsafe { mlirAttributeParseGet(self.context, string_ref(&text)) }.ptr == raw.ptr
                };
                (!is_wide || reads_back()).then(|| text.parse().ok())?
            });
            (self.attributes).add(raw.ptr, converted, |body| Attr::dialect("drr", body))
        })
    }

    pub fn raw_name(&mut self, name: Name) -> MlirIdentifier {
        let ptr = self.names.theirs(name).unwrap_or_else(|| {
            // SAFETY: the context is live, and copies the text.
            let made = unsafe { mlirIdentifierGet(self.context, string_ref(name.as_str())) };
            self.names.remember(name, made.ptr)
        });
        MlirIdentifier { ptr }
    }

    /// `None` if MLIR does not accept the type.
    pub fn raw_type(&mut self, ty: Type) -> Option<MlirType> {
        let ptr = self.types.theirs(ty).unwrap_or_else(|| {
            // SAFETY: the context is live, and copies the text.
            let parsed = unsafe { mlirTypeParseGet(self.context, string_ref(&ty.to_string())) };
            self.types.remember(ty, parsed.ptr)
        });
        (!ptr.is_null()).then_some(MlirType { ptr })
    }

    /// `None` if MLIR does not accept the attribute.
    pub fn raw_attribute(&mut self, attribute: Attr) -> Option<MlirAttribute> {
        let ptr = self.attributes.theirs(attribute).unwrap_or_else(|| {
            let made = self.raw_small_integer(attribute).unwrap_or_else(|| {
                // SAFETY: the context is live, and copies the text.
                unsafe { mlirAttributeParseGet(self.context, string_ref(&attribute.to_string())) }
            });
            self.attributes.remember(attribute, made.ptr)
        });
        (!ptr.is_null()).then_some(MlirAttribute { ptr })
    }

    /// Whether the context allows ops called `name`.
    pub fn is_buildable(&mut self, name: Name) -> bool {
        // SAFETY: the context is live.
        *self.buildable.entry(name).or_insert_with(|| unsafe {
            mlirContextIsRegisteredOperation(self.context, string_ref(name.as_str()))
                || mlirContextGetAllowUnregisteredDialects(self.context)
        })
    }

    /// Programs have many distinct integers, so these skip the text.
    fn small_integer(&mut self, raw: MlirAttribute) -> Option<Attr> {
        // SAFETY: the context owns the attribute, whose value is read only if it is a signless
        // integer of at most 64 bits.
        unsafe {
            let ty =
                mlirAttributeIsAInteger(raw).then(|| self.value_type(mlirAttributeGetType(raw)))?;
            is_small_integer(ty).then(|| Attr::integer(ty, mlirIntegerAttrGetValueInt(raw)))
        }
    }

    fn raw_small_integer(&mut self, attribute: Attr) -> Option<MlirAttribute> {
        let (ty, value) = match attribute.kind() {
            AttrKind::Integer { ty, value } if is_small_integer(ty) => (ty, value.to_i64()?),
            _ => return None,
        };
        // SAFETY: the type is an integer type of the context, and wide enough for the value.
        Some(unsafe { mlirIntegerAttrGet(self.raw_type(ty)?, value) })
    }
}

fn is_small_integer(ty: Type) -> bool {
    matches!(
        ty.integer_layout(),
        Some((2..=64, drr_runtime::Signedness::Signless))
    )
}

/// Which of drr's handles stands for which of MLIR's pointers.
struct Pairs<T> {
    ours: FxHashMap<*const c_void, T>,
    /// A null pointer records that MLIR refused.
    theirs: FxHashMap<T, *const c_void>,
}

impl<T> Default for Pairs<T> {
    fn default() -> Self {
        Self {
            ours: FxHashMap::default(),
            theirs: FxHashMap::default(),
        }
    }
}

impl<T: Copy + Eq + Hash> Pairs<T> {
    #[inline]
    fn ours(&self, pointer: *const c_void) -> Option<T> {
        self.ours.get(&pointer).copied()
    }

    #[inline]
    fn theirs(&self, handle: T) -> Option<*const c_void> {
        self.theirs.get(&handle).copied()
    }

    fn remember(&mut self, handle: T, pointer: *const c_void) -> *const c_void {
        self.theirs.insert(handle, pointer);
        pointer
    }

    /// Pairs `pointer` with what it was converted to, or else with an opaque stand-in.
    ///
    /// Two things that MLIR tells apart can print alike, as `distinct[0]<>` do. The second gets a
    /// stand-in too, or a rule would take them for equal.
    fn add(&mut self, pointer: *const c_void, converted: Option<T>, opaque: fn(&str) -> T) -> T {
        let handle = converted
            .filter(|&handle| self.theirs(handle).is_none_or(|known| known == pointer))
            .unwrap_or_else(|| opaque(&format!("opaque<{}>", self.ours.len())));
        self.ours.insert(pointer, handle);
        self.theirs.insert(handle, pointer);
        handle
    }
}
