//! Types, values and records as TableGen text, spelt as `llvm-tblgen` prints them.

use std::fmt::{self, Display, Formatter};

use super::Store;
use super::node::{Kind, Term};
use super::operator::Operator;
use super::record::RecordId;
use super::types::{Type, TypeId};
use crate::limits::with_stack;

impl Store {
    pub fn show_type(&self, ty: TypeId) -> impl Display {
        fmt::from_fn(move |f| with_stack(|| self.write_type(f, ty)))
    }

    pub fn show(&self, term: Term) -> impl Display {
        fmt::from_fn(move |f| with_stack(|| self.write_term(f, term)))
    }

    /// A def with its superclasses and fields, as `!repr` gives it.
    pub fn show_record(&self, id: RecordId) -> impl Display {
        fmt::from_fn(move |f| {
            let record = &self[id];
            write!(f, "{} {{", self.record_name(id))?;
            for (index, &class) in record.ancestors.iter().enumerate() {
                write!(
                    f,
                    "{} {}",
                    if index == 0 { "\t//" } else { "" },
                    self.record_name(class)
                )?;
            }
            writeln!(f)?;
            for (may_stay_open, keyword) in [(true, "field "), (false, "")] {
                for field in record
                    .fields
                    .iter()
                    .filter(|it| it.may_stay_open == may_stay_open)
                {
                    match self[field.value].kind {
                        Kind::Code(_) => write!(f, "  {keyword}code")?,
                        _ => write!(f, "  {keyword}{}", self.show_type(field.ty))?,
                    }
                    writeln!(
                        f,
                        " {} = {};",
                        &self.names[field.name],
                        self.show(field.value)
                    )?;
                }
            }
            writeln!(f, "}}")
        })
    }

    fn write_type(&self, f: &mut Formatter<'_>, ty: TypeId) -> fmt::Result {
        match &self.types[ty] {
            Type::Any => f.write_str("?"),
            Type::Bit => f.write_str("bit"),
            Type::Int => f.write_str("int"),
            Type::String => f.write_str("string"),
            Type::Dag => f.write_str("dag"),
            Type::Bits(width) => write!(f, "bits<{width}>"),
            Type::List(element) => write!(f, "list<{}>", self.show_type(*element)),
            Type::Record(classes) => {
                let mut names: Vec<_> = classes.iter().map(|&it| self.record_name(it)).collect();
                names.sort_unstable();
                match names[..] {
                    [name] => f.write_str(name),
                    _ => write!(f, "{{{}}}", names.join(", ")),
                }
            }
        }
    }

    fn write_term(&self, f: &mut Formatter<'_>, term: Term) -> fmt::Result {
        let operands = self.operands(term);
        let operand = |index: usize| self.show(operands[index]);
        let all = separated(operands.iter(), |f, &it| self.show(it).fmt(f));
        match self[term].kind {
            Kind::Unset | Kind::Error => f.write_str("?"),
            Kind::Bit(set) => write!(f, "{}", u8::from(set)),
            Kind::Int(value) => write!(f, "{value}"),
            Kind::String(text) => write!(f, "\"{}\"", &self.names[text]),
            Kind::Code(text) => write!(f, "[{{{}}}]", &self.names[text]),
            Kind::Def(record) => f.write_str(self.record_name(record)),
            Kind::Bits => {
                let bits = separated(operands.iter().rev(), |f, &it| self.show(it).fmt(f));
                write!(f, "{{ {bits} }}")
            }
            Kind::List => write!(f, "[{all}]"),
            Kind::Dag => self.write_dag(f, operands.as_chunks().0),
            Kind::Variable(name) | Kind::AnonymousName(name) => f.write_str(&self.names[name]),
            Kind::BitOf(index) => write!(f, "{}{{{index}}}", operand(0)),
            Kind::Field(name) => write!(f, "{}.{}", operand(0), &self.names[name]),
            Kind::Element | Kind::Slice => write!(f, "{}[{}]", operand(0), operand(1)),
            Kind::Instance(class) => write!(f, "{}<{all}>", self.record_name(class)),
            Kind::Argument { index, .. } => write!(f, "{index}: {}", operand(0)),
            Kind::Operation(Operator::Cond, _) => {
                let cases = separated(operands.as_chunks().0.iter(), |f, &[test, value]| {
                    write!(f, "{}: {}", self.show(test), self.show(value))
                });
                write!(f, "!cond({cases})")
            }
            Kind::Operation(operator, ty)
                if ty == TypeId::ANY || operator == Operator::GetDagOp =>
            {
                write!(f, "{}({all})", operator.spelling())
            }
            Kind::Operation(operator, ty) => {
                write!(f, "{}<{}>({all})", operator.spelling(), self.show_type(ty))
            }
        }
    }

    fn write_dag(&self, f: &mut Formatter<'_>, pairs: &[[Term; 2]]) -> fmt::Result {
        for (index, &[value, name]) in pairs.iter().enumerate() {
            write!(f, "{}{}", ["(", " ", ", "][index.min(2)], self.show(value))?;
            if let Some(name) = self.as_str(name) {
                write!(f, ":${name}")?;
            }
        }
        f.write_str(")")
    }
}

fn separated<T>(
    items: impl Iterator<Item = T> + Clone,
    write: impl Fn(&mut Formatter<'_>, T) -> fmt::Result,
) -> impl Display {
    fmt::from_fn(move |f| {
        items.clone().enumerate().try_for_each(|(index, item)| {
            f.write_str(if index == 0 { "" } else { ", " })?;
            write(f, item)
        })
    })
}
