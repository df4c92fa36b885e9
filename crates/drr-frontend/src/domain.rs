//! Bounds on the types or attributes that a constraint accepts, for proving constraints disjoint or implied.
//!
//! The universe is a grid. A row is a container (a scalar, a tensor of some rank, a kind of attribute)
//! and a column is a class of element types. A predicate that is not recognised bounds nothing, so a
//! conclusion drawn from these sets is always true.

use crate::ods::{AttrOrType, Constraint, Enum, Pred, traits_of};
use crate::snippet::{Binary, Comparison, Syntax};
use drr_tablegen::{Record, RecordId, Records};
use rustc_hash::FxHashMap;
use std::ops::{BitAnd, BitOr, Not, Range};

const SCALAR: usize = 0;
const UNRANKED_TENSOR: usize = 1;
/// One row for each rank, the last for all higher ones.
const RANKED_TENSOR: Range<usize> = 2..9;
const VECTOR: usize = 9;
const MEMREF: usize = 10;
const ROWS: usize = 11;
/// Attributes reuse the rows, since a set of them never meets a set of types. The last row is all others.
const ATTRIBUTE_ROWS: [&str; 9] = [
    "IntegerAttr",
    "FloatAttr",
    "StringAttr",
    "ArrayAttr",
    "DictionaryAttr",
    "TypeAttr",
    "UnitAttr",
    "SymbolRefAttr",
    "DenseArrayAttr",
];
const INTEGER_ROW: usize = 0;
const ELEMENTS_ROW: usize = 9;

/// Each signedness has a column for each of these widths, and one for all others.
const WIDTHS: [i64; 7] = [1, 4, 8, 16, 32, 64, 128];
const SIGNEDNESS: [&str; 3] = ["isSignlessInteger", "isSignedInteger", "isUnsignedInteger"];
const INTEGERS: u128 = (1 << 24) - 1;
/// The named floats, followed by a column for all others.
const FLOATS: u128 = 0b11111 << 24;
const SINGLE_COLUMNS: [(&str, &str, u32); 7] = [
    ("isF16", "Float16Type", 24),
    ("isBF16", "BFloat16Type", 25),
    ("isF32", "Float32Type", 26),
    ("isF64", "Float64Type", 27),
    ("isIndex", "IndexType", 29),
    ("", "NoneType", 30),
    ("", "ComplexType", 31),
];
const INDEX: u128 = 1 << 29;
/// Types with no column of their own. The columns after it go to `TypeDef`s and `AttrDef`s.
const OTHER_COLUMN: u32 = 32;

/// A set of cells of the grid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Cells([u128; ROWS]);

impl Cells {
    pub(crate) const ALL: Cells = Cells([u128::MAX; ROWS]);
    const NONE: Cells = Cells([0; ROWS]);

    fn new(rows: Range<usize>, columns: u128) -> Cells {
        Cells(std::array::from_fn(|row| {
            if rows.contains(&row) { columns } else { 0 }
        }))
    }

    fn row(row: usize, columns: u128) -> Cells {
        Cells::new(row..row + 1, columns)
    }

    pub(crate) fn is_empty(self) -> bool {
        self == Cells::NONE
    }

    pub(crate) fn is_within(self, other: Cells) -> bool {
        (self & !other).is_empty()
    }

    /// The types that have the element type of one of these, and a shape that may be the same.
    pub(crate) fn with_compatible_shapes(self) -> Cells {
        let any_rank = self.0[UNRANKED_TENSOR] | self.0[VECTOR] | self.0[MEMREF];
        let shaped = self.0[UNRANKED_TENSOR..].iter().fold(0, BitOr::bitor);
        Cells(std::array::from_fn(|row| match row {
            SCALAR => self.0[row],
            _ if RANKED_TENSOR.contains(&row) => self.0[row] | any_rank,
            _ => shaped,
        }))
    }

    /// The types that have the element type of one of these.
    pub(crate) fn with_any_shape(self) -> Cells {
        Cells::new(0..ROWS, self.0.iter().fold(0, BitOr::bitor))
    }
}

impl BitAnd for Cells {
    type Output = Cells;
    fn bitand(self, other: Cells) -> Cells {
        Cells(std::array::from_fn(|row| self.0[row] & other.0[row]))
    }
}

impl BitOr for Cells {
    type Output = Cells;
    fn bitor(self, other: Cells) -> Cells {
        !(!self & !other)
    }
}

impl Not for Cells {
    type Output = Cells;
    fn not(self) -> Cells {
        Cells(self.0.map(Not::not))
    }
}

/// What a constraint accepts lies between `must` and `may`.
#[derive(Clone, Copy)]
pub(crate) struct Domain {
    pub(crate) may: Cells,
    pub(crate) must: Cells,
}

impl Domain {
    const UNKNOWN: Domain = Domain::at_most(Cells::ALL);

    const fn exactly(cells: Cells) -> Domain {
        Domain {
            may: cells,
            must: cells,
        }
    }

    const fn at_most(may: Cells) -> Domain {
        Domain {
            may,
            must: Cells::NONE,
        }
    }

    /// The attributes of one kind whose type is in this domain.
    fn as_type_of(self, row: usize) -> Domain {
        let Domain { may, must } = self.as_elements();
        let row = Cells::row(row, u128::MAX);
        // The first row would stand for every scalar, so all rows take the columns of a container.
        let columns = |cells: Cells| Cells::new(0..ROWS, cells.0[UNRANKED_TENSOR]) & row;
        Domain {
            may: columns(may),
            must: columns(must),
        }
    }

    /// The containers whose elements are in this domain.
    fn as_elements(self) -> Domain {
        let nests = self.may.0[SCALAR + 1..].iter().any(|&columns| columns != 0);
        let may = self.may.0[SCALAR] | u128::from(nests) << OTHER_COLUMN;
        let must = self.must.0[SCALAR] & !(1 << OTHER_COLUMN);
        // A scalar such as `complex<f32>` has elements too, of which the grid knows nothing.
        let scalars = Cells::row(SCALAR, u128::MAX);
        Domain {
            may: Cells::new(0..ROWS, may) | scalars,
            must: Cells::new(0..ROWS, must) & !scalars,
        }
    }
}

/// Computes and remembers the domains of constraints.
#[derive(Default)]
pub(crate) struct Domains {
    known: FxHashMap<RecordId, Domain>,
}

/// Predicates nested deeper than this are taken as unknown.
const MAX_DEPTH: usize = 64;

impl Domains {
    pub(crate) fn new(records: &Records) -> Domains {
        let mut known = FxHashMap::default();
        let types: Vec<_> = AttrOrType::types(records).collect();
        let attributes = AttrOrType::attributes(records).collect();
        for (definitions, row) in [(types, SCALAR), (attributes, ROWS - 1)] {
            let predicates = definitions
                .into_iter()
                .filter(|it| it.dialect() != "builtin" && !is_float_or_memref(*it))
                .filter_map(|it| Constraint(it.0).predicate())
                .filter(|predicate| tests_a_class(*predicate));
            for (predicate, column) in predicates.zip(OTHER_COLUMN + 1..u128::BITS) {
                known.insert(
                    predicate.id(),
                    Domain::at_most(Cells::row(row, 1 << column)),
                );
            }
        }
        let enums = Enum::all(records).filter(|it| it.is_integer_attribute());
        let enums = enums.filter_map(|it| Constraint(it.0).predicate());
        known.extend(enums.map(|predicate| {
            (
                predicate.id(),
                Domain::at_most(Cells::row(INTEGER_ROW, INTEGERS)),
            )
        }));
        Domains { known }
    }

    pub(crate) fn of(&mut self, constraint: Record<'_>) -> Domain {
        let constraint = Constraint(constraint);
        match constraint.constant_attribute() {
            Some((kind, _)) => Domain::at_most(self.of_predicate(kind.predicate(), 0).may),
            None => self.of_predicate(constraint.predicate(), 0),
        }
    }

    fn of_predicate(&mut self, predicate: Option<Record<'_>>, depth: usize) -> Domain {
        let Some(predicate) = predicate.filter(|_| depth < MAX_DEPTH) else {
            return Domain::UNKNOWN;
        };
        if let Some(&domain) = self.known.get(&predicate.id()) {
            return domain;
        }
        let domain = Pred::read(predicate).and_then(|pred| self.combine(pred, depth + 1));
        let domain = domain.unwrap_or(Domain::UNKNOWN);
        self.known.insert(predicate.id(), domain);
        domain
    }

    fn combine(&mut self, predicate: Pred<'_>, depth: usize) -> Option<Domain> {
        let mut of = |inner| self.of_predicate(Some(inner), depth);
        let mut fold = |children: Vec<_>, start, join: fn(Cells, Cells) -> Cells| {
            let children = children.into_iter().map(&mut of);
            children.fold(Domain::exactly(start), |sum, child| Domain {
                may: join(sum.may, child.may),
                must: join(sum.must, child.must),
            })
        };
        match predicate {
            Pred::Cpp(code) => leaf(&Syntax::expression(code)?),
            Pred::Rust(_) => None,
            Pred::All(children) => Some(fold(children, Cells::ALL, Cells::bitand)),
            Pred::Any(children) => Some(fold(children, Cells::NONE, Cells::bitor)),
            Pred::Not(inner) => {
                let Domain { may, must } = of(inner);
                Some(Domain {
                    may: !must,
                    must: !may,
                })
            }
            Pred::Substituted {
                pattern: "$_self",
                replacement,
                inner,
            } => {
                let subject = Syntax::expression(replacement)?;
                match reads_elements(&subject) {
                    true => Some(of(inner).as_elements()),
                    false => Some(of(inner).as_type_of(typed_attribute(&subject)?)),
                }
            }
            Pred::Substituted { .. } => None,
            // A lambda that is called on the elements. The inner predicate only renames `$_self` to its parameter.
            Pred::Concat {
                prefix,
                inner,
                suffix,
            } => {
                let whole = Syntax::expression(&format!("{prefix}true{suffix}"))?;
                let (Syntax::Call(_, arguments), Pred::Substituted { inner, .. }) =
                    (whole, Pred::read(inner)?)
                else {
                    return None;
                };
                matches!(&arguments[..], [only] if reads_elements(only))
                    .then(|| of(inner).as_elements())
            }
        }
    }
}

fn tests_a_class(predicate: Record<'_>) -> bool {
    let Some(Pred::Cpp(code)) = Pred::read(predicate) else {
        return false;
    };
    Syntax::expression(code).is_some_and(|code| code.class_of_self("isa").is_some())
}

fn reads_elements(code: &Syntax) -> bool {
    code.object_of("getElementType").is_some_and(is_shaped_self)
}

fn is_shaped_self(code: &Syntax) -> bool {
    code.class_of_self("cast")
        .is_some_and(|class| class == "ShapedType")
}

fn leaf(code: &Syntax) -> Option<Domain> {
    if let Some(holds) = code.as_bool() {
        return Some(Domain::exactly(if holds {
            Cells::ALL
        } else {
            Cells::NONE
        }));
    }
    if let Some(class) = code.class_of_self("isa") {
        return class_domain(&class);
    }
    if let Syntax::Binary(Binary::Comparison(Comparison::Equal), shaped, rank) = code {
        shaped
            .object_of("getRank")
            .filter(|it| is_shaped_self(it))?;
        let rank = usize::try_from(rank.as_integer()?).ok()?;
        let row = RANKED_TENSOR.start + rank.min(RANKED_TENSOR.len() - 1);
        let others = !Cells::new(UNRANKED_TENSOR..RANKED_TENSOR.end, u128::MAX);
        return Some(Domain::at_most(Cells::row(row, u128::MAX) | others));
    }
    let (ty, method, arguments) = code.as_method()?;
    let row = match ty.is_placeholder("$_self") {
        true => SCALAR,
        false => typed_attribute(ty)?,
    };
    match arguments {
        [] => scalar_test(row, method, None),
        [width] => scalar_test(row, method, Some(width.as_integer()?)),
        _ => None,
    }
}

/// For code that reads the type of an attribute or of its elements, the attribute's row.
fn typed_attribute(code: &Syntax) -> Option<usize> {
    let class = |ty: &Syntax| ty.object_of("getType")?.class_of_self("cast");
    match code.object_of("getElementType") {
        Some(ty) => class(ty)
            .filter(|class| class.starts_with("Dense") && class.ends_with("ElementsAttr"))
            .map(|_| ELEMENTS_ROW),
        None => attribute_row(&class(code)?),
    }
}

/// `FloatType` and `BaseMemRefType` are interfaces, so a dialect's type can be one.
fn is_float_or_memref(definition: AttrOrType<'_>) -> bool {
    let mut names = traits_of(definition.0)
        .into_iter()
        .filter_map(|it| it.mlir_name());
    names.any(|name| ["FloatType", "BaseMemRefType"].contains(&name))
}

fn attribute_row(class: &str) -> Option<usize> {
    ATTRIBUTE_ROWS.iter().position(|&name| name == class)
}

fn class_domain(class: &str) -> Option<Domain> {
    let whole = |rows| Domain::exactly(Cells::new(rows, u128::MAX));
    let part_of = |row| Domain::at_most(Cells::row(row, u128::MAX));
    let scalars = |columns| Domain::exactly(Cells::row(SCALAR, columns));
    if let Some(row) = attribute_row(class) {
        return Some(whole(row..row + 1));
    }
    Some(match class {
        "IntegerType" => scalars(INTEGERS),
        "FloatType" => scalars(FLOATS),
        "TensorType" => whole(UNRANKED_TENSOR..RANKED_TENSOR.end),
        "RankedTensorType" => whole(RANKED_TENSOR),
        "UnrankedTensorType" => whole(UNRANKED_TENSOR..UNRANKED_TENSOR + 1),
        "VectorType" => whole(VECTOR..VECTOR + 1),
        "MemRefType" | "UnrankedMemRefType" | "BaseMemRefType" => part_of(MEMREF),
        "BoolAttr" => Domain::exactly(Cells::row(INTEGER_ROW, 1)),
        "FlatSymbolRefAttr" => part_of(attribute_row("SymbolRefAttr")?),
        "DenseElementsAttr" => part_of(ELEMENTS_ROW),
        "DenseIntElementsAttr" => Domain::at_most(Cells::row(ELEMENTS_ROW, INTEGERS | INDEX)),
        "DenseFPElementsAttr" => Domain::at_most(Cells::row(ELEMENTS_ROW, FLOATS)),
        // An interface: dense arrays and dialects' attributes can implement it.
        "ElementsAttr" => Domain::at_most(Cells::new(ELEMENTS_ROW - 1..ROWS, u128::MAX)),
        _ if class.starts_with("Dense") && class.ends_with("ArrayAttr") => {
            part_of(attribute_row("DenseArrayAttr")?)
        }
        _ => scalars(1 << SINGLE_COLUMNS.iter().find(|(_, name, _)| *name == class)?.2),
    })
}

/// The domain of a call such as `isSignlessInteger(32)` on the type that `row` holds.
fn scalar_test(row: usize, method: &str, width: Option<i64>) -> Option<Domain> {
    let per_signedness = WIDTHS.len() + 1;
    let group = |index: usize| ((1 << per_signedness) - 1) << (index * per_signedness);
    let mut columns = match method {
        "isInteger" => INTEGERS,
        "isSignlessIntOrIndex" => group(0) | INDEX,
        "isIntOrIndex" => INTEGERS | INDEX,
        _ => match SIGNEDNESS.iter().position(|&name| name == method) {
            Some(index) => group(index),
            None => 1 << SINGLE_COLUMNS.iter().find(|(name, ..)| *name == method)?.2,
        },
    };
    let Some(width) = width else {
        return Some(Domain::exactly(Cells::row(row, columns)));
    };
    let column = WIDTHS.iter().position(|&known| known == width);
    columns &= (0..SIGNEDNESS.len())
        .map(|index| 1 << (index * per_signedness + column.unwrap_or(WIDTHS.len())))
        .sum::<u128>();
    let cells = Cells::row(row, columns);
    Some(if column.is_some() {
        Domain::exactly(cells)
    } else {
        Domain::at_most(cells)
    })
}
