//! Records in the format of `llvm-tblgen --dump-json`, without its `!locs`.

use std::collections::BTreeMap;
use std::io::{self, Write};

use crate::records::{Record, Records};
use crate::store::Store;
use crate::store::node::{Kind, Term};

impl Records {
    /// What [`write_json`](Self::write_json) writes.
    pub fn to_json(&self) -> String {
        let mut bytes = Vec::new();
        self.write_json(&mut bytes)
            .expect("a vector takes any bytes");
        String::from_utf8(bytes).expect("JSON is UTF-8")
    }

    /// Writes all defs on one line, as `llvm-tblgen --dump-json` does but without `!locs`.
    ///
    /// # Errors
    /// Those of `out`, which should be buffered.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut defs: Vec<Record<'_>> = self.defs().collect();
        defs.sort_by_key(|def| def.name());
        let mut instances: BTreeMap<&str, Vec<&str>> = self
            .classes()
            .map(|class| (class.name(), Vec::new()))
            .collect();
        for def in &defs {
            for class in def.classes() {
                instances.entry(class).or_default().push(def.name());
            }
        }
        out.write_all(br#"{"!instanceof":"#)?;
        serde_json::to_writer(&mut *out, &instances)?;
        out.write_all(br#","!tablegen_json_version":1"#)?;
        for def in defs {
            write_key(out, def.name())?;
            write_def(out, &self.store, def)?;
        }
        out.write_all(b"}\n")
    }
}

fn write_def(out: &mut dyn Write, store: &Store, def: Record<'_>) -> io::Result<()> {
    let mut fields: Vec<_> = def.data().fields.iter().collect();
    let marked = fields.iter().filter(|field| field.may_stay_open);
    write!(out, r#"{{"!anonymous":{},"!fields":"#, def.is_anonymous())?;
    write_array(out, marked, |out, field| {
        write_string(out, &store.names[field.name])
    })?;
    write_key(out, "!name")?;
    write_string(out, def.name())?;
    write_key(out, "!superclasses")?;
    write_array(out, def.classes(), write_string)?;
    fields.sort_by_key(|field| &store.names[field.name]);
    for field in fields {
        write_key(out, &store.names[field.name])?;
        write_value(out, store, field.value)?;
    }
    out.write_all(b"}")
}

/// Output that is still to come. Writing keeps its own stack of these, as values may be deep.
enum Piece {
    Text(&'static str),
    Value(Term),
    /// The last key of an object.
    Printable(Term),
}

fn write_value(out: &mut dyn Write, store: &Store, term: Term) -> io::Result<()> {
    let mut pending = vec![Piece::Value(term)];
    while let Some(piece) = pending.pop() {
        match piece {
            Piece::Text(text) => out.write_all(text.as_bytes())?,
            Piece::Value(term) => {
                let earlier = pending.len();
                write_start(out, store, term, &mut pending)?;
                pending[earlier..].reverse();
            }
            Piece::Printable(term) => {
                write_key(out, "printable")?;
                write_string(out, &store.show(term).to_string())?;
                out.write_all(b"}")?;
            }
        }
    }
    Ok(())
}

/// Writes what comes before the first value inside `term`, and appends the remainder to `rest`.
fn write_start(
    out: &mut dyn Write,
    store: &Store,
    term: Term,
    rest: &mut Vec<Piece>,
) -> io::Result<()> {
    use Piece::{Text, Value};
    let operands = store.operands(term);
    let comma = |index: usize| Text(if index == 0 { "" } else { "," });
    match store[term].kind {
        Kind::Unset | Kind::Error => return out.write_all(b"null"),
        Kind::Bit(_) | Kind::Int(_) => return write!(out, "{}", store.show(term)),
        Kind::String(text) | Kind::Code(text) => return write_string(out, &store.names[text]),
        Kind::Bits | Kind::List => {
            rest.extend(
                operands
                    .iter()
                    .enumerate()
                    .flat_map(|(index, &it)| [comma(index), Value(it)]),
            );
            rest.push(Text("]"));
            return out.write_all(b"[");
        }
        Kind::Def(record) => {
            out.write_all(br#"{"kind":"def","def":"#)?;
            write_string(out, store.record_name(record))?;
        }
        Kind::Variable(name) => {
            out.write_all(br#"{"kind":"var","var":"#)?;
            write_string(out, &store.names[name])?;
        }
        Kind::BitOf(index) if let Kind::Variable(name) = store[operands[0]].kind => {
            write!(out, r#"{{"kind":"varbit","index":{index},"var":"#)?;
            write_string(out, &store.names[name])?;
        }
        Kind::Dag => {
            out.write_all(br#"{"kind":"dag""#)?;
            if let Some(name) = store.as_str(operands[1]) {
                write_key(out, "name")?;
                write_string(out, name)?;
            }
            write_key(out, "operator")?;
            rest.extend([Value(operands[0]), Text(r#","args":["#)]);
            for (index, &[value, name]) in operands[2..].as_chunks().0.iter().enumerate() {
                rest.extend([
                    comma(index),
                    Text("["),
                    Value(value),
                    Text(","),
                    Value(name),
                    Text("]"),
                ]);
            }
            rest.push(Text("]"));
        }
        _ => out.write_all(br#"{"kind":"complex""#)?,
    }
    rest.push(Piece::Printable(term));
    Ok(())
}

fn write_array<T>(
    out: &mut dyn Write,
    items: impl IntoIterator<Item = T>,
    write_item: impl Fn(&mut dyn Write, T) -> io::Result<()>,
) -> io::Result<()> {
    out.write_all(b"[")?;
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            out.write_all(b",")?;
        }
        write_item(out, item)?;
    }
    out.write_all(b"]")
}

/// Writes a key that is not the first of its object.
fn write_key(out: &mut dyn Write, key: &str) -> io::Result<()> {
    out.write_all(b",")?;
    write_string(out, key)?;
    out.write_all(b":")
}

fn write_string(out: &mut dyn Write, text: &str) -> io::Result<()> {
    Ok(serde_json::to_writer(out, text)?)
}
