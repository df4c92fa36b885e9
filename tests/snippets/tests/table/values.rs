//! Reads inputs and spells results, as `table/reference/values.h` does for C++.

use std::collections::HashMap;
use std::sync::Mutex;

use drr_ir::syntax::Registry;
use drr_ir::{Body, Location, Op, Value};
use drr_runtime::api::List;
use drr_runtime::{ApFloat, ApInt, Attr, FloatKind, Ir, Name, Type};

use crate::inputs::ITEM_END;

/// The ops and values of `program.mlir`, by the names that both sides give them.
pub struct Program {
    pub ops: Vec<(String, (Op, Location))>,
    pub values: Vec<(String, Value)>,
    registry: Registry,
    attributes: Mutex<HashMap<String, Attr>>,
}

impl Program {
    pub fn new(ir: &Body, registry: Registry) -> Self {
        let ops = || all_ops(ir).filter(|&op| id(ir, op).is_some());
        let arguments = ops()
            .flat_map(|op| ir.operands(op))
            .filter(|&value| ir.defining_op(value).is_none());
        let values = ops().flat_map(|op| ir.results(op)).chain(arguments);
        Program {
            registry,
            attributes: Mutex::default(),
            ops: ops()
                .map(|op| (op.show(ir), (op, ir.location(op))))
                .collect(),
            values: values.map(|value| (value.show(ir), value)).collect(),
        }
    }

    /// The attribute or wrapped type as a tool reads it, which knows the dialect's syntax.
    fn attribute(&self, text: &str) -> Attr {
        let parse = || {
            let body = self
                .registry
                .parse(format!("\"u.holder\"() {{held = {text}}} : () -> ()"))
                .unwrap()
                .body;
            let holder = all_ops(&body).next().unwrap();
            body.attribute(holder, Name::new("held")).unwrap().keep()
        };
        *self
            .attributes
            .lock()
            .unwrap()
            .entry(text.to_owned())
            .or_insert_with(parse)
    }
}

fn all_ops(ir: &Body) -> impl Iterator<Item = Op> + '_ {
    let mut pending: Vec<Op> = ir.ops().collect();
    std::iter::from_fn(move || {
        let op = pending.pop()?;
        pending.extend(ir.nested_ops(op));
        Some(op)
    })
}

fn id(ir: &Body, op: Op) -> Option<i64> {
    ir.attribute(op, Name::new("id"))?.as_i64()
}

fn named<T: Copy>(items: &[(String, T)], name: &str) -> T {
    items.iter().find(|(own, _)| own == name).unwrap().1
}

/// One set of inputs of a probe.
pub struct Case<'a> {
    pub inputs: Vec<&'a str>,
    pub program: &'a Program,
}

impl Case<'_> {
    pub fn input<T: Input>(&self, position: usize) -> T {
        T::read(self.inputs[position], self.program)
    }

    pub fn show(&self, result: Option<impl Show>, ir: &Body) -> Option<String> {
        Some(result?.show(ir))
    }
}

pub trait Input {
    fn read(text: &str, program: &Program) -> Self;
}

pub trait Show {
    fn show(&self, ir: &Body) -> String;
}

/// Implements both traits, from an expression for each.
macro_rules! values {
    ($($ty:ty: |$text:ident, $program:pat_param| $read:expr, |$value:ident, $ir:pat_param| $show:expr;)*) => {$(
        impl Input for $ty {
            fn read($text: &str, $program: &Program) -> Self {
                $read
            }
        }

        impl Show for $ty {
            fn show(&self, $ir: &Body) -> String {
                let $value = self;
                $show
            }
        }
    )*};
    ($($integer:ty),*) => {
        values! {$(
            $integer: |text, _| text.parse().unwrap(), |value, _| format!("{value} {}", stringify!($integer));
        )*}
    };
}

values!(i8, u8, i16, u16, i32, u32, i64, u64);
values! {
    bool: |text, _| text == "1", |value, _| value.to_string();
    f32: |text, _| text.parse::<f64>().unwrap() as f32, |value, _| float(f64::from(*value), "f32");
    f64: |text, _| text.parse().unwrap(), |value, _| float(*value, "f64");
    &'static str: |text, _| Name::new(text).as_str(), |value, _| Attr::string(value).to_string();
    Name: |text, _| Name::new(text), |value, ir| value.as_str().show(ir);
    Type: |text, program| program.attribute(text).as_type().unwrap(), |value, _| value.to_string();
    Attr: |text, program| program.attribute(text), |value, ir| {
        value.as_apfloat().map_or_else(|| value.to_string(), |number| format!("attribute {}", number.show(ir)))
    };
    ApInt: |text, _| {
        let (digits, width) = text.split_once(" : ").unwrap();
        ApInt::from_digits(width.parse().unwrap(), digits, 10).unwrap()
    }, |value, _| format!("{} : {}", value.unsigned(), value.width());
    ApFloat: |text, _| {
        let (bits, kind) = text.split_once(" : ").unwrap();
        ApFloat::from_bits(FloatKind::from_name(kind).unwrap(), bits.parse().unwrap())
    }, |value, _| format!("{} : {}", value.bits(), value.kind().name());
    Op: |text, program| named(&program.ops, text).0, |op, ir| {
        format!("{} {}", ir.name(*op), id(ir, *op).unwrap_or(-1))
    };
    Location: |text, program| named(&program.ops, text).1, |location, ir| location_text(ir, *location);
    Value: |text, program| named(&program.values, text), |value, ir| match ir.defining_op(*value) {
        Some(op) => format!("{}#{}", op.show(ir), ir.results(op).position(|own| own == *value).unwrap()),
        None => format!("argument {}", ir.value_type(*value)),
    };
}

/// Neither language says which NaN an operation on native floats gives.
fn float(value: f64, ty: &str) -> String {
    match value.is_nan() {
        true => format!("NaN {ty}"),
        false => format!("{:x} {ty}", value.to_bits()),
    }
}

/// The names in a location, in order. Each op that has a location is named by its `id`.
fn location_text(ir: &Body, location: Location) -> String {
    let name = |part| {
        let owner = all_ops(ir).find(|&op| ir.location_parts(ir.location(op)) == [part]);
        owner.and_then(|op| id(ir, op)).map(|id| format!("{id};"))
    };
    ir.location_parts(location)
        .into_iter()
        .filter_map(name)
        .collect()
}

impl<T: Input> Input for Option<T> {
    fn read(text: &str, program: &Program) -> Self {
        (text != "null").then(|| T::read(text, program))
    }
}

impl<T: Show> Show for Option<T> {
    fn show(&self, ir: &Body) -> String {
        self.as_ref()
            .map_or("null".to_owned(), |value| value.show(ir))
    }
}

impl<T: Input> Input for List<T> {
    fn read(text: &str, program: &Program) -> Self {
        text.split_terminator(ITEM_END)
            .map(|item| T::read(item, program))
            .collect()
    }
}

impl<T: Show> Show for List<T> {
    fn show(&self, ir: &Body) -> String {
        let items: String = self.iter().map(|item| item.show(ir) + "; ").collect();
        format!("[{items}]")
    }
}

impl Input for (Name, Attr) {
    fn read(text: &str, program: &Program) -> Self {
        let (name, value) = text.split_once('=').unwrap();
        (Name::new(name), Attr::read(value, program))
    }
}

impl<A: Show, B: Show> Show for (A, B) {
    fn show(&self, ir: &Body) -> String {
        format!("({}; {})", self.0.show(ir), self.1.show(ir))
    }
}
