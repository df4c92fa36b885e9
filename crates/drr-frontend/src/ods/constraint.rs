//! Constraints on types, attributes and properties, and the predicates behind them.

use super::{Arity, AttrOrType, Enum, EnumAttr, PlainValue, stated, text};
use drr_tablegen::{Record, RecordId, Sources, Span};

/// Wrappers such as `OptionalAttr` and `ConfinedProp` are followed this far.
const MAX_WRAPPERS: usize = 32;

/// Identifies a constraint within one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ConstraintId(RecordId);

/// A record that may be a constraint. One that is none has no predicate, and is of no kind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Constraint<'r>(pub(crate) Record<'r>);

impl<'r> Constraint<'r> {
    pub(crate) fn id(self) -> ConstraintId {
        ConstraintId(self.0.id())
    }

    pub(crate) fn is_constraint(self) -> bool {
        self.0.is_a("Constraint")
    }

    pub(crate) fn is_on_types(self) -> bool {
        self.0.is_a("TypeConstraint")
    }

    pub(crate) fn is_on_attributes(self) -> bool {
        self.0.is_a("AttrConstraint")
    }

    pub(crate) fn is_on_properties(self) -> bool {
        self.0.is_a("PropConstraint")
    }

    /// Whether an op can store an attribute of this kind.
    pub(crate) fn is_attribute(self) -> bool {
        self.0.is_a("Attr")
    }

    /// Whether an op can store a property of this kind.
    pub(crate) fn is_property(self) -> bool {
        self.0.is_a("Property")
    }

    pub(crate) fn is_enum_case(self) -> bool {
        self.0.is_a("EnumCase")
    }

    /// The constraint in words.
    pub(crate) fn summary(self) -> &'r str {
        self.0.string("summary").unwrap_or_default()
    }

    pub(crate) fn predicate(self) -> Option<Record<'r>> {
        self.0.def("predicate")
    }

    /// How many values a slot with this type constraint holds.
    pub(crate) fn arity(self) -> Arity {
        if self.0.is_a("Variadic") {
            Arity::Variadic
        } else if self.0.is_a("Optional") {
            Arity::Optional
        } else {
            Arity::One
        }
    }

    /// Whether the attribute stays absent if it is not given, though it may be read as a default.
    pub(crate) fn is_optional(self) -> bool {
        self.0.bit("isOptional")
    }

    /// Whether every op must hold this attribute or property.
    pub(crate) fn is_required(self) -> bool {
        !self.is_optional() && stated(self.0, "defaultValue").is_none()
    }

    /// The C++ for the value that stands in for an absent attribute or property, if that is not null.
    pub(crate) fn default_text(self) -> Option<&'r str> {
        let is_unit = |class: &str| class.ends_with("UnitAttr");
        stated(self.0, "defaultValue").filter(|_| !self.storage_class().is_some_and(is_unit))
    }

    /// The C++ type that snippets see for an attribute or a property.
    pub(crate) fn storage_class(self) -> Option<&'r str> {
        match self.is_on_properties() {
            true => self.property_class(),
            false => stated(self.0, "storageType"),
        }
    }

    /// The C++ type of a property's value.
    pub(crate) fn property_class(self) -> Option<&'r str> {
        stated(self.0, "interfaceType")
    }

    /// The C++ that makes the attribute out of the value `$0`.
    pub(crate) fn constant_builder(self) -> Option<&'r str> {
        self.unwrapped()
            .find_map(|it| stated(it.0, "constBuilderCall"))
    }

    /// The C++ that reads the value out of the attribute `$_self`, and the type of that value.
    pub(crate) fn conversion(self) -> (&'r str, &'r str) {
        let base = self.innermost().0;
        let code = base.string("convertFromStorage").unwrap_or("$_self");
        (code, text(base, "returnType"))
    }

    /// The width of the integer or float that the attribute holds.
    pub(crate) fn value_width(self) -> Option<i64> {
        self.0.def("valueType")?.int("bitwidth")
    }

    /// The attribute kind and the C++ value of a `ConstantAttr`.
    pub(crate) fn constant_attribute(self) -> Option<(Constraint<'r>, &'r str)> {
        let kind = self.0.def("attr").filter(|_| self.0.is_a("ConstantAttr"))?;
        Some((Constraint(kind), self.0.string("value")?))
    }

    /// The kind of attribute or property that a constant builds in `slot`, and the C++ for its value.
    pub(crate) fn constant(self, slot: Option<Record<'r>>) -> Option<(Record<'r>, String)> {
        let record = self.0;
        if record.is_a("ConstantProp") {
            let value = record.string("value")?;
            Some((record.def("baseProperty")?, value.to_owned()))
        } else if self.is_enum_case() {
            let own = record.string("constBuilderCall").map(|_| record);
            Some((own.or(slot)?, record.int("value")?.to_string()))
        } else {
            let (kind, value) = self.constant_attribute()?;
            Some((kind.0, value.to_owned()))
        }
    }

    /// Whether the property is stored as an integer, even if it is a `bool`.
    pub(crate) fn is_integer_property(self) -> bool {
        self.unwrapped().any(|it| it.0.is_a("IntProp"))
    }

    /// Whether the property is stored as a dense array, and not as a list.
    pub(crate) fn is_dense_array_property(self) -> bool {
        self.unwrapped().any(|it| it.0.is_a("IntArrayProp"))
    }

    /// The dialect's attribute in which an enum property is stored, if it is not stored as an integer.
    pub(crate) fn attribute_form(self) -> Option<Record<'r>> {
        let mut layers = self.unwrapped();
        let property = layers.find(|it| it.0.bit("storeInCustomAttribute"))?;
        property.0.def("attrForm").filter(|form| form.is_a("Attr"))
    }

    /// The enum that the attribute or property holds, if drr can read and write it there.
    pub(crate) fn enumeration(self) -> Option<EnumAttr> {
        let holder = self.attribute_form().map_or(self, Constraint);
        holder.unwrapped().find_map(|Constraint(layer)| {
            if layer.is_a("EnumAttrInfo") {
                Some(Enum(layer).as_integer())
            } else if layer.is_a("EnumProp") {
                Some(Enum(layer.def("enum")?).as_integer())
            } else {
                AttrOrType(layer).enumeration()
            }
        })
    }

    pub(super) fn plain_value(self) -> Option<PlainValue> {
        self.unwrapped().find_map(|layer| {
            Some(match layer.0.name() {
                "UnitAttr" => PlainValue::Unit,
                "BoolAttr" | "BoolProp" => PlainValue::Bool,
                "I32Attr" | "I32Prop" => PlainValue::I32,
                "I64Attr" | "I64Prop" => PlainValue::I64,
                "F32Attr" => PlainValue::F32,
                "F64Attr" => PlainValue::F64,
                "StrAttr" | "StringProp" => PlainValue::Text,
                "TypeAttr" => PlainValue::Type,
                _ => return None,
            })
        })
    }

    /// The constraint under all wrappers.
    pub(super) fn innermost(self) -> Constraint<'r> {
        self.unwrapped().last().unwrap_or(self)
    }

    /// The constraint, and then each that it wraps.
    fn unwrapped(self) -> impl Iterator<Item = Constraint<'r>> {
        let inner = |outer: &Self| outer.0.def("baseAttr").or(outer.0.def("baseProperty"));
        std::iter::successors(Some(self), move |outer| inner(outer).map(Constraint))
            .take(MAX_WRAPPERS)
    }
}

/// One `Pred` record.
pub(crate) enum Pred<'r> {
    Cpp(&'r str),
    Rust(&'r str),
    All(Vec<Record<'r>>),
    Any(Vec<Record<'r>>),
    Not(Record<'r>),
    /// The inner predicate, with a text replaced in the code of its leaves.
    Substituted {
        pattern: &'r str,
        replacement: &'r str,
        inner: Record<'r>,
    },
    /// The code of the inner predicate between two others.
    Concat {
        prefix: &'r str,
        inner: Record<'r>,
        suffix: &'r str,
    },
}

impl<'r> Pred<'r> {
    /// `None` for a record that is neither code nor a combination of predicates.
    pub(crate) fn read(record: Record<'r>) -> Option<Self> {
        if let Some(leaf) = Pred::leaf(record) {
            return Some(leaf);
        }
        let text = |field| record.string(field).unwrap_or_default();
        let children: Vec<_> = record.defs("children").collect();
        Some(match (record.def("kind")?.name(), &children[..]) {
            ("PredCombinerAnd", _) => Pred::All(children),
            ("PredCombinerOr", _) => Pred::Any(children),
            ("PredCombinerNot", &[inner]) => Pred::Not(inner),
            ("PredCombinerSubstLeaves", &[inner]) => Pred::Substituted {
                pattern: text("pattern"),
                replacement: text("replacement"),
                inner,
            },
            ("PredCombinerConcat", &[inner]) => Pred::Concat {
                prefix: text("prefix"),
                inner,
                suffix: text("suffix"),
            },
            _ => return None,
        })
    }

    /// `None` for any record but a predicate that is code.
    pub(crate) fn leaf(record: Record<'r>) -> Option<Self> {
        let code = record.string("predExpr")?;
        Some(match record.is_a("RustPred") {
            true => Pred::Rust(code),
            false => Pred::Cpp(code),
        })
    }

    pub(crate) fn is_predicate(record: Record<'_>) -> bool {
        record.is_a("Pred")
    }

    /// Where the code of a leaf is written.
    pub(crate) fn code_span(record: Record<'_>) -> Option<Span> {
        Some(record.field("predExpr")?.span())
    }
}

/// A record as a message names it: by its name, or by the text that made it.
pub(crate) fn written(record: Record<'_>, sources: &Sources) -> String {
    const MAX_LENGTH: usize = 60;
    if !record.is_anonymous() {
        return record.name().to_owned();
    }
    let text = sources.slice(record.span());
    match record.classes().next_back() {
        Some(class) if text.len() > MAX_LENGTH || text.contains('\n') => format!("{class}<…>"),
        _ => text.to_owned(),
    }
}
