//! The printer for MLIR text.

mod cache;
mod custom;
mod generic;
mod locations;
mod numbering;
mod ops;
mod output;

use std::io::{self, Write};

use drr_runtime::{Aliases, Ir, TextWriter};

pub(crate) use self::custom::contents;
pub use self::custom::{Omit, OpView};
pub use self::ops::Printer;
use self::output::Output;
use crate::Document;
use crate::syntax::Registry;

/// How to print the ops that have a custom syntax.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// In that syntax, where it can hold all of the op.
    Short,
    /// Every op in the generic form.
    Generic,
}

impl Document {
    /// [Prints](Registry::print) with the syntax of the dialects that every tool reads.
    pub fn print(&self, syntax: Syntax, sink: &mut dyn Write) -> io::Result<()> {
        Registry::standard().print(self, syntax, sink)
    }

    /// The text that [`Document::print`] writes.
    pub fn to_text(&self, syntax: Syntax) -> String {
        Registry::standard().to_text(self, syntax)
    }
}

impl Registry {
    /// Writes MLIR text, one op a line, in large pieces. Unless the top level is one module, it is
    /// wrapped in one.
    pub fn print(
        &self,
        document: &Document,
        syntax: Syntax,
        sink: &mut dyn Write,
    ) -> io::Result<()> {
        self.write(document, syntax, Vec::new(), Some(sink))
            .map(drop)
    }

    /// Appends to `text` what [`Registry::print`] writes.
    pub(crate) fn append(&self, document: &Document, syntax: Syntax, text: Vec<u8>) -> Vec<u8> {
        (self.write(document, syntax, text, None)).expect("only a sink can fail")
    }

    fn write<'a>(
        &self,
        document: &'a Document,
        syntax: Syntax,
        buffer: Vec<u8>,
        sink: Option<&'a mut dyn Write>,
    ) -> io::Result<Vec<u8>> {
        let mut output = Output::new(buffer, sink, &document.aliases);
        // A definition may use only the aliases before it.
        let mut earlier = Aliases {
            spellings: document.aliases.spellings.clone(),
            ..Aliases::default()
        };
        for &(name, value) in &document.alias_definitions {
            output.put(name.as_str());
            output.put(" = ");
            output.format(|text| TextWriter::new(text, &earlier).attribute(value));
            output.end_line();
            let type_alias = value
                .as_type()
                .and_then(|ty| document.aliases.types.get(&ty));
            if [type_alias, document.aliases.attributes.get(&value)].contains(&Some(&name)) {
                earlier.add(name, value);
            }
        }

        let mut ops = document.body.ops().map(|op| document.body.name(op));
        let is_one_module = (ops.next(), ops.next()) == (Some(self.module().name), None);
        let (open, close) = match syntax {
            _ if is_one_module => ("", ""),
            Syntax::Short => ("module {\n", "}\n"),
            Syntax::Generic if document.body.op_count() == 0 => {
                ("\"builtin.module\"() ({\n^bb0:\n", "}) : () -> ()\n")
            }
            Syntax::Generic => ("\"builtin.module\"() ({\n", "}) : () -> ()\n"),
        };
        output.put(open);
        Printer::new(&mut output, document, self, syntax).top_level(usize::from(!is_one_module));
        output.put(close);

        for section in &document.metadata {
            output.end_line();
            output.format(|text| text.write_str(section));
            output.end_line();
        }
        output.finish()
    }

    /// The text that [`Registry::print`] writes.
    pub fn to_text(&self, document: &Document, syntax: Syntax) -> String {
        let text = self.append(document, syntax, Vec::new());
        String::from_utf8(text).expect("the printer writes UTF-8")
    }
}
