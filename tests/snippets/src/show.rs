//! How the cases spell each kind of result.

use drr_ir::{Body, Op, Value};
use drr_runtime::api::List;
use drr_runtime::{ApFloat, ApInt, Attr, Ir, Name, Type};

pub trait Show {
    fn show(&self, ir: &Body) -> String;
}

macro_rules! show_by_display {
    ($($ty:ty),*) => {$(
        impl Show for $ty {
            fn show(&self, _: &Body) -> String {
                self.to_string()
            }
        }
    )*};
}

show_by_display!(
    bool, i8, u8, i16, u16, i32, u32, i64, u64, f32, f64, &str, Name, Type, Attr, ApFloat
);

impl Show for () {
    fn show(&self, _: &Body) -> String {
        "void".to_owned()
    }
}

impl Show for ApInt {
    fn show(&self, _: &Body) -> String {
        format!("{self} in {} bits", self.width())
    }
}

impl Show for Value {
    fn show(&self, ir: &Body) -> String {
        let owner = ir
            .defining_op(*self)
            .map_or("argument", |op| ir.name(op).as_str());
        format!("{owner}:{}", ir.value_type(*self))
    }
}

impl Show for Op {
    fn show(&self, ir: &Body) -> String {
        let operands: List<Value> = ir.operands(*self).collect();
        let types: List<Type> = ir
            .results(*self)
            .map(|result| ir.value_type(result))
            .collect();
        let attributes = Attr::dictionary(&ir.attributes(*self).collect::<Vec<_>>());
        format!(
            "{}{} {attributes} -> {}",
            ir.name(*self),
            operands.show(ir),
            types.show(ir)
        )
    }
}

impl<T: Show> Show for Option<T> {
    fn show(&self, ir: &Body) -> String {
        self.as_ref()
            .map_or("null".to_owned(), |value| value.show(ir))
    }
}

impl<T: Show> Show for List<T> {
    fn show(&self, ir: &Body) -> String {
        format!(
            "({})",
            self.iter()
                .map(|item| item.show(ir))
                .collect::<Vec<_>>()
                .join(", ")
        )
    }
}

impl<A: Show, B: Show> Show for (A, B) {
    fn show(&self, ir: &Body) -> String {
        format!("{} and {}", self.0.show(ir), self.1.show(ir))
    }
}
