//! Enums, and the types and attributes that dialects declare, which are kept as text.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ptr;

use drr_builtin::parse::reader::Parameters;
use rustc_hash::FxHashMap;

use super::strings::interned;
use super::{NameSet, integer_bits};
use crate::{Attr, AttrOrTypeDef, DialectTable, EnumDefinition, FlagSyntax, Name, Type, TypeKind};
use drr_builtin::dialect_body::split_mnemonic;

/// A type or an attribute.
pub trait Handle: Copy {
    /// The dialect and the body, if a dialect declares it.
    fn dialect_text(self) -> Option<(Name, &'static str)>;
}

impl Handle for Type {
    #[inline]
    fn dialect_text(self) -> Option<(Name, &'static str)> {
        let TypeKind::Dialect { dialect, body } = *self.kind() else {
            return None;
        };
        Some((dialect, body))
    }
}

impl Handle for Attr {
    #[inline]
    fn dialect_text(self) -> Option<(Name, &'static str)> {
        self.as_dialect()
    }
}

#[inline]
pub fn has_mnemonic(handle: impl Handle, dialect: Name, mnemonic: &str) -> bool {
    let (own, body) = handle.dialect_text().unzip();
    let rest = body.and_then(|body| body.strip_prefix(mnemonic));
    own == Some(dialect) && rest.is_some_and(|rest| split_mnemonic(rest).0.is_empty())
}

/// The dialects that come with MLIR, in order.
const MLIR_DIALECTS: &[&str] = &[
    "acc",
    "affine",
    "amdgpu",
    "amx",
    "arith",
    "arm_neon",
    "arm_sme",
    "arm_sve",
    "async",
    "bufferization",
    "builtin",
    "cf",
    "complex",
    "dlti",
    "emitc",
    "func",
    "gpu",
    "index",
    "irdl",
    "linalg",
    "llvm",
    "math",
    "memref",
    "ml_program",
    "mpi",
    "nvgpu",
    "nvvm",
    "omp",
    "pdl",
    "pdl_interp",
    "ptr",
    "quant",
    "rocdl",
    "scf",
    "shape",
    "shard",
    "smt",
    "sparse_tensor",
    "spirv",
    "tensor",
    "tosa",
    "transform",
    "ub",
    "vector",
    "wasmssa",
    "x86vector",
    "xegpu",
    "xevm",
];

/// Whether a compiler for these rules has the dialect's C++: it is MLIR's own, or the `.td` file declares it.
pub(super) fn is_registered(dialect: &str, declared: &NameSet) -> bool {
    MLIR_DIALECTS.binary_search(&dialect).is_ok() || declared.0.contains(&Name::new(dialect))
}

pub fn is_opaque(handle: impl Handle, declared: &NameSet) -> bool {
    let dialect = handle.dialect_text();
    dialect.is_some_and(|(dialect, _)| !is_registered(dialect.as_str(), declared))
}

pub fn is_of_dialect(handle: impl Handle, dialect: Name) -> bool {
    handle.dialect_text().is_some_and(|(own, _)| own == dialect)
}

/// A `TypeDef` or an `AttrDef`. A type of it goes in and out wrapped in an attribute.
pub type Definition = &'static AttrOrTypeDef;

// A value is held as text, which is too slow to take apart or to write at each match. Such values are
// never freed, so these grow only with them.
thread_local! {
    static PARAMETERS: RefCell<FxHashMap<(usize, Attr), Option<Parameters>>> = RefCell::default();
    static VALUES: RefCell<FxHashMap<(usize, Parameters), Attr>> = RefCell::default();
}

pub fn definition(
    table: &DialectTable,
    is_type: bool,
    dialect: &str,
    mnemonic: &str,
) -> Option<Definition> {
    let all = if is_type {
        table.types
    } else {
        table.attributes
    };
    all.iter()
        .copied()
        .find(|it| it.dialect == dialect && it.mnemonic == mnemonic)
}

pub fn defined_value(
    definition: &Definition,
    parameters: impl IntoIterator<Item = Option<Attr>>,
) -> Option<Attr> {
    let key = (address(definition), Parameters::from_iter(parameters));
    VALUES.with_borrow_mut(|values| match values.get(&key) {
        Some(&known) => Some(known),
        None => {
            let value = definition.build(&key.1)?.keep();
            // A freed parameter would come back under another handle, and add an entry each time.
            key.1.iter().flatten().for_each(|it| _ = it.keep());
            values.insert(key, value);
            Some(value)
        }
    })
}

/// The parameter at `index`, which may be null.
pub fn defined_parameter(definition: &Definition, value: Attr, index: u64) -> Option<Option<Attr>> {
    PARAMETERS.with_borrow_mut(|known| {
        let parameters = known
            .entry((address(definition), value))
            .or_insert_with(|| {
                let parameters = definition.parameters(value)?.into_iter();
                Some(parameters.map(|it| it.map(Attr::keep)).collect())
            });
        parameters
            .as_ref()?
            .get(usize::try_from(index).ok()?)
            .copied()
    })
}

fn address(definition: Definition) -> usize {
    ptr::from_ref(definition).addr()
}

/// The spelling and number of each case of an enum.
pub struct EnumCases(EnumDefinition);

pub fn enum_cases(cases: impl IntoIterator<Item = (&'static str, u64)>) -> EnumCases {
    EnumCases(EnumDefinition {
        name: "",
        width: u64::BITS,
        cases: Vec::leak(cases.into_iter().collect()),
        flags: None,
    })
}

pub fn bit_enum_cases(
    cases: impl IntoIterator<Item = (&'static str, u64)>,
    separator: &'static str,
    groups_first: bool,
) -> EnumCases {
    let flags = Some(FlagSyntax {
        separator,
        groups_first,
        quoted: false,
    });
    EnumCases(EnumDefinition {
        flags,
        ..enum_cases(cases).0
    })
}

pub fn is_enum_integer(attr: Attr, ty: Type, cases: &EnumCases) -> bool {
    attr.ty() == Some(ty) && integer_bits(attr).is_some_and(|value| cases.0.allows(value))
}

pub fn enum_text(value: u64, cases: &EnumCases) -> Option<&'static str> {
    Some(match cases.0.text(value)? {
        Cow::Borrowed(text) => text,
        Cow::Owned(text) => interned(&text),
    })
}

/// Unlike MLIR's parser, `symbolize…` takes no quotes and no empty text.
pub fn enum_symbol(text: &str, cases: &EnumCases) -> Option<u64> {
    let is_bare = !text.is_empty() && !text.contains('"');
    let exact = cases
        .0
        .cases
        .iter()
        .find(|(own, _)| *own == text)
        .map(|(_, number)| *number);
    exact.or_else(|| {
        cases
            .0
            .value(text)
            .filter(|_| is_bare && cases.0.flags.is_some())
    })
}

/// The value of an `EnumProp`, which is stored as an integer or in its dialect's attribute.
pub fn property_enum(attr: Attr, cases: &EnumCases) -> Option<u64> {
    integer_bits(attr).or_else(|| {
        let text = split_mnemonic(attr.dialect_text()?.1).1;
        cases.0.value(text.trim_matches([' ', '<', '>']))
    })
}
