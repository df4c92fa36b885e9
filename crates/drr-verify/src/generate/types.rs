//! The types that programs are made over.

use std::rc::Rc;
use std::sync::{LazyLock, Mutex, PoisonError};

use drr_runtime::{DYNAMIC, DialectTable, FloatKind, Signedness, Type, TypeKind, ValueSlot};
use rustc_hash::FxHashMap;

use super::Draw;
use super::numbers::Hints;

/// The most familiar first, since findings shrink in this order. Float formats without infinities or
/// -0 are tried only where a definition names them: few rules on floats are meant for those.
#[rustfmt::skip]
const ELEMENTS: [&str; 23] = [
    "i8", "i16", "i32", "i64", "i1", "index", "i4", "i2", "i3", "i5", "i33", "i128",
    "f32", "f16", "f64", "bf16", "f8E5M2", "ui8", "si8", "ui32", "si32", "ui64", "si64",
];

static ELEMENT_TYPES: LazyLock<Vec<Type>> =
    LazyLock::new(|| ELEMENTS.iter().flat_map(|name| name.parse()).collect());

/// The [`named_elements`] of each constraint, by its address. They take thousands of tests to find.
static NAMED: LazyLock<Mutex<FxHashMap<usize, Vec<Type>>>> = LazyLock::new(Mutex::default);

/// Widths up to this are tried if a rule or a definition names them.
const WIDEST_NAMED: u32 = 256;

/// The shape of a type without its elements.
#[derive(Clone, Debug, PartialEq)]
enum Form {
    Scalar,
    Vector(Vec<i64>),
    Tensor(Vec<i64>),
    Unranked,
    MemRef,
}

impl Form {
    fn of(&self, element: Type) -> Type {
        match self {
            Self::Scalar => element,
            Self::Vector(shape) => Type::vector(shape, element),
            Self::Tensor(shape) => Type::tensor(shape, element),
            Self::Unranked => Type::unranked_tensor(element),
            Self::MemRef => Type::new(TypeKind::MemRef {
                shape: &[2],
                element,
                layout: None,
                memory_space: None,
            }),
        }
    }
}

pub(super) struct Types {
    elements: Vec<Type>,
    forms: Vec<Form>,
    /// For slots that take none of the above.
    rare_elements: Vec<Type>,
    rare_forms: Vec<Form>,
    /// By the address of the constraint.
    accepted: FxHashMap<usize, Rc<Accepted>>,
}

/// The types that one slot takes, in a list for each form.
pub(super) struct Accepted(Vec<Alike>);

/// Types of one form.
struct Alike {
    form: Option<Type>,
    types: Vec<Type>,
    elements: Vec<Type>,
}

impl Types {
    pub fn new(table: &DialectTable, hints: &Hints) -> Self {
        let mut elements = ELEMENT_TYPES.clone();
        let tensors: [&[i64]; 7] = [&[2], &[], &[1], &[2, 1], &[1, 2], &[2, 2], &[DYNAMIC]];
        let mut forms = vec![Form::Scalar, Form::Vector(vec![2])];
        forms.extend(tensors.map(|shape| Form::Tensor(shape.to_vec())));
        forms.push(Form::Unranked);
        for number in hints.small_literals(WIDEST_NAMED).take(8) {
            let ty = Type::integer(number);
            elements.extend((!elements.contains(&ty)).then_some(ty));
            if (3..=8).contains(&number) {
                forms.extend([Form::Vector, Form::Tensor].map(|form| form(vec![number.into()])));
            }
        }
        let own = table
            .types
            .iter()
            .filter_map(|definition| definition.build(&[])?.as_type());
        let sizes = [1, 3, 4, 8, 16].map(|size| vec![size]);
        let shapes = sizes
            .into_iter()
            .chain((2..=5).map(|rank| [vec![1; rank - 2], vec![2, 2]].concat()));
        let shaped = shapes.flat_map(|shape| [Form::Vector(shape.clone()), Form::Tensor(shape)]);
        Self {
            elements,
            forms,
            rare_elements: own
                .chain([Type::complex(Type::f32()), Type::none()])
                .collect(),
            rare_forms: shaped.chain([Form::MemRef]).collect(),
            accepted: FxHashMap::default(),
        }
    }

    pub fn accepted(&mut self, slot: &'static ValueSlot) -> Rc<Accepted> {
        let constraint = slot.accepts.map_or(0, |accepts| accepts as usize);
        if let Some(accepted) = self.accepted.get(&constraint) {
            return accepted.clone();
        }
        let accepts = |ty: Type| slot.accepts.is_none_or(|accepts| accepts(ty) == Some(true));
        let mut elements = self.elements.clone();
        let holds = |element| self.forms[..3].iter().any(|form| accepts(form.of(element)));
        let mut named = NAMED.lock().unwrap_or_else(PoisonError::into_inner);
        let own = named
            .entry(constraint)
            .or_insert_with(|| named_elements(holds));
        elements.extend(own.iter().filter(|ty| !self.elements.contains(ty)));
        drop(named);
        let lists = |forms: &[Form], elements: &[Type]| {
            let list = |form: &Form| -> Vec<_> {
                let fits = |element: &&Type| {
                    element.bit_width().is_some() || !matches!(form, Form::Vector(_))
                };
                let types = elements
                    .iter()
                    .filter(fits)
                    .map(|&element| form.of(element));
                types.filter(|&ty| accepts(ty)).collect()
            };
            let lists: Vec<_> = forms
                .iter()
                .map(list)
                .filter(|list| !list.is_empty())
                .collect();
            (!lists.is_empty()).then_some(lists)
        };
        let lists = (lists(&self.forms, &elements))
            .or_else(|| lists(&self.rare_forms, &elements))
            .or_else(|| lists(&self.forms, &self.rare_elements));
        let alike = |types: Vec<Type>| Alike {
            form: form_of(types[0]),
            elements: types.iter().map(|ty| ty.element_type_or_self()).collect(),
            types,
        };
        let accepted = Rc::new(Accepted(lists.into_iter().flatten().map(alike).collect()));
        self.accepted.insert(constraint, accepted.clone());
        accepted
    }
}

/// The element types that a constraint takes although it does not take their whole family.
fn named_elements(holds: impl Fn(Type) -> bool) -> Vec<Type> {
    let integers = |sign| (1..=WIDEST_NAMED + 1).map(move |width| Type::integer_with(width, sign));
    let signs = [
        Signedness::Signless,
        Signedness::Signed,
        Signedness::Unsigned,
    ];
    let mut families: Vec<Vec<_>> = signs.map(|sign| integers(sign).collect()).into();
    families.push(
        FloatKind::ALL
            .iter()
            .map(|&kind| Type::float(kind))
            .collect(),
    );
    let named = |family: Vec<Type>| {
        let taken: Vec<_> = family.iter().copied().filter(|&ty| holds(ty)).collect();
        let is_whole = taken.len() == family.len();
        // Of a long range of widths, only the ends are of interest.
        match taken.len() {
            _ if is_whole => Vec::new(),
            ..=8 => taken,
            count => vec![taken[0], taken[count - 1]],
        }
    };
    families.into_iter().flat_map(named).collect()
}

/// How a type is made from another of its op.
#[derive(Clone, Copy)]
pub(super) enum Relation {
    Same,
    /// The same shape, with elements that the program has elsewhere.
    KnownElement,
    AnyElement,
    AnyShape,
    Unrelated,
}

impl Accepted {
    /// A type in `relation` to `anchor`, or in the next relation that the slot allows. `known` has
    /// the program's element types.
    pub fn related(
        &self,
        draw: &mut impl Draw,
        relation: Relation,
        anchor: Type,
        known: &[Type],
    ) -> Option<Type> {
        let (form, element) = (form_of(anchor), anchor.element_type_or_self());
        let same_form = self.0.iter().filter(|alike| alike.form == form);
        let (options, next) = match relation {
            Relation::Same => (
                with_elements(same_form, |own| own == element),
                Relation::AnyElement,
            ),
            Relation::KnownElement => (
                with_elements(same_form, |own| own != element && known.contains(&own)),
                Relation::AnyElement,
            ),
            Relation::AnyElement => (with_elements(same_form, |_| true), Relation::AnyShape),
            Relation::AnyShape => {
                // MLIR broadcasts a tensor with a tensor, and takes a scalar beside a vector.
                let mixes = |alike: &&Alike| alike.types[0].is_tensor() == anchor.is_tensor();
                (
                    with_elements(self.0.iter().filter(mixes), |own| own == element),
                    Relation::Unrelated,
                )
            }
            Relation::Unrelated => return self.any(draw),
        };
        (draw.pick_if_any(&options)).or_else(|| self.related(draw, next, anchor, known))
    }

    /// Mostly a scalar, since shaped programs cost more and show few faults of their own.
    pub fn any(&self, draw: &mut impl Draw) -> Option<Type> {
        let count = self.0.len() as u64;
        let spare = if self.0.first()?.form.is_none() {
            2 * count
        } else {
            0
        };
        let alike = &self.0[draw.below(count + spare).saturating_sub(spare) as usize];
        Some(draw.pick(&alike.types))
    }
}

fn with_elements<'a>(
    forms: impl Iterator<Item = &'a Alike>,
    is_wanted: impl Fn(Type) -> bool,
) -> Vec<Type> {
    let types = forms.flat_map(|alike| alike.types.iter().zip(&alike.elements));
    types
        .filter(|&(_, &element)| is_wanted(element))
        .map(|(&ty, _)| ty)
        .collect()
}

/// Equal for types that differ only in their elements, and `None` for a scalar.
fn form_of(ty: Type) -> Option<Type> {
    ty.with_element_type(ELEMENT_TYPES[0])
}

/// Lower for the types that a reader takes in faster.
pub(crate) fn unfamiliarity(ty: Type) -> usize {
    let element = ty.element_type_or_self();
    let place = ELEMENT_TYPES.iter().position(|&known| known == element);
    let size = |&size: &i64| if size == DYNAMIC { 4 } else { size as usize };
    let shape = match ty.shape() {
        _ if ty == element => 0,
        Some(shape) => 1 + usize::from(ty.is_tensor()) + shape.iter().map(size).sum::<usize>(),
        None => 8,
    };
    place.unwrap_or(ELEMENTS.len()) + shape * ELEMENTS.len()
}
