//! Types, values and records as TableGen text, spelt as `llvm-tblgen` prints them.

use std::fmt::{self, Display, Formatter};

use super::Store;
use super::node::{Kind, Term};
use super::operator::Operator;
use super::record::RecordId;
use super::types::{Type, TypeId};

/// Output that is still to come. Printing keeps its own stack of these, as it runs on the caller's
/// thread and values may be deep.
#[derive(Clone, Copy)]
enum Piece<'a> {
    Text(&'a str),
    Number(u32),
    Term(Term),
}

impl Store {
    pub fn show(&self, term: Term) -> impl Display {
        fmt::from_fn(move |f| {
            let mut pending = Vec::new();
            let mut next = Some(Piece::Term(term));
            while let Some(piece) = next {
                match piece {
                    Piece::Text(text) => f.write_str(text)?,
                    Piece::Number(number) => write!(f, "{number}")?,
                    Piece::Term(term) => {
                        let earlier = pending.len();
                        self.write_start(f, term, &mut pending)?;
                        pending[earlier..].reverse();
                    }
                }
                next = pending.pop();
            }
            Ok(())
        })
    }

    pub fn show_type(&self, ty: TypeId) -> impl Display {
        fmt::from_fn(move |f| self.write_type(f, ty))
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

    fn write_type(&self, f: &mut Formatter<'_>, mut ty: TypeId) -> fmt::Result {
        let mut lists = 0;
        loop {
            match &self.types[ty] {
                Type::List(element) => {
                    f.write_str("list<")?;
                    (ty, lists) = (*element, lists + 1);
                    continue;
                }
                Type::Any => f.write_str("?")?,
                Type::Bit => f.write_str("bit")?,
                Type::Int => f.write_str("int")?,
                Type::String => f.write_str("string")?,
                Type::Dag => f.write_str("dag")?,
                Type::Bits(width) => write!(f, "bits<{width}>")?,
                Type::Record(classes) => {
                    let mut names: Vec<_> =
                        classes.iter().map(|&it| self.record_name(it)).collect();
                    names.sort_unstable();
                    match names[..] {
                        [name] => f.write_str(name)?,
                        _ => write!(f, "{{{}}}", names.join(", "))?,
                    }
                }
            }
            return f.write_str(&">".repeat(lists));
        }
    }

    /// Writes what comes before the first operand, and appends the remainder to `rest`.
    fn write_start<'a>(
        &'a self,
        f: &mut Formatter<'_>,
        term: Term,
        rest: &mut Vec<Piece<'a>>,
    ) -> fmt::Result {
        use Piece::{Number, Text};
        let operands = self.operands(term);
        let operand = |index: usize| Piece::Term(operands[index]);
        match self[term].kind {
            Kind::Unset | Kind::Error => f.write_str("?")?,
            Kind::Bit(set) => write!(f, "{}", u8::from(set))?,
            Kind::Int(value) => write!(f, "{value}")?,
            Kind::String(text) => write!(f, "\"{}\"", &self.names[text])?,
            Kind::Code(text) => write!(f, "[{{{}}}]", &self.names[text])?,
            Kind::Def(record) => f.write_str(self.record_name(record))?,
            Kind::Variable(name) | Kind::AnonymousName(name) => f.write_str(&self.names[name])?,
            Kind::Bits => enclose(rest, "{ ", operands.iter().rev(), [", "; 2], " }"),
            Kind::List => enclose(rest, "[", operands, [", "; 2], "]"),
            Kind::Dag => {
                for (index, &[value, name]) in operands.as_chunks().0.iter().enumerate() {
                    rest.extend([Text(["(", " ", ", "][index.min(2)]), Piece::Term(value)]);
                    if let Some(name) = self.as_str(name) {
                        rest.extend([Text(":$"), Text(name)]);
                    }
                }
                rest.push(Text(")"));
            }
            Kind::BitOf(index) => rest.extend([operand(0), Text("{"), Number(index), Text("}")]),
            Kind::Field(name) => rest.extend([operand(0), Text("."), Text(&self.names[name])]),
            Kind::Element | Kind::Slice => enclose(rest, "", operands, ["["; 2], "]"),
            Kind::InclusiveRange => enclose(rest, "", operands, ["..."; 2], ""),
            Kind::Instance(class) => {
                f.write_str(self.record_name(class))?;
                enclose(rest, "<", operands, [", "; 2], ">");
            }
            Kind::Argument { index, .. } => rest.extend([Number(index), Text(": "), operand(0)]),
            Kind::Operation(operator, _) if operator.is_associative() => {
                let last = operands.len() - 1;
                for index in 0..last {
                    rest.extend([
                        Text(operator.spelling()),
                        Text("("),
                        operand(index),
                        Text(", "),
                    ]);
                }
                rest.push(operand(last));
                rest.extend(std::iter::repeat_n(Text(")"), last));
            }
            Kind::Operation(operator, ty) => {
                f.write_str(operator.spelling())?;
                if ty != TypeId::ANY && operator != Operator::GetDagOp {
                    write!(f, "<{}>", self.show_type(ty))?;
                }
                let within_pair = if operator == Operator::Cond {
                    ": "
                } else {
                    ", "
                };
                enclose(rest, "(", operands, [", ", within_pair], ")");
            }
        }
        Ok(())
    }
}

/// Appends `terms` between brackets, with one separator before even positions and one before odd.
fn enclose<'a>(
    pieces: &mut Vec<Piece<'a>>,
    open: &'a str,
    terms: impl IntoIterator<Item = &'a Term>,
    separators: [&'a str; 2],
    close: &'a str,
) {
    pieces.push(Piece::Text(open));
    for (index, &term) in terms.into_iter().enumerate() {
        if index > 0 {
            pieces.push(Piece::Text(separators[index % 2]));
        }
        pieces.push(Piece::Term(term));
    }
    pieces.push(Piece::Text(close));
}
