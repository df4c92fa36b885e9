//! Records in the format of `llvm-tblgen --dump-json`, without its `!locs`.

use std::collections::BTreeMap;
use std::io::{self, Write};

use crate::limits::with_stack;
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

fn write_value(out: &mut dyn Write, store: &Store, term: Term) -> io::Result<()> {
    let nested = |out: &mut dyn Write, &term: &Term| with_stack(|| write_value(out, store, term));
    let operands = store.operands(term);
    match store[term].kind {
        Kind::Unset | Kind::Error => return out.write_all(b"null"),
        Kind::Bit(_) | Kind::Int(_) => return write!(out, "{}", store.show(term)),
        Kind::String(text) | Kind::Code(text) => return write_string(out, &store.names[text]),
        Kind::Bits | Kind::List => return write_array(out, operands, nested),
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
            out.write_all(br#"{"kind":"dag","operator":"#)?;
            nested(out, &operands[0])?;
            if let Some(name) = store.as_str(operands[1]) {
                write_key(out, "name")?;
                write_string(out, name)?;
            }
            write_key(out, "args")?;
            write_array(out, operands[2..].chunks(2), |out, pair| {
                write_array(out, pair, nested)
            })?;
        }
        _ => out.write_all(br#"{"kind":"complex""#)?,
    }
    write_key(out, "printable")?;
    write_string(out, &store.show(term).to_string())?;
    out.write_all(b"}")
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
