//! The printer for MLIR text.

mod numbering;
mod ops;
mod output;
mod short_forms;

use std::io::{self, Write};

use drr_runtime::{Aliases, Ir, TextWriter};

use self::ops::Printer;
use self::output::Output;
use crate::Document;
use crate::short_form::ShortForm;

/// How to print the ops that have a short form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// As TensorFlow does: `module`, `func.func`, `return`, `tf_device.return`, `call` and
    /// `arith.constant` are short.
    Short,
    /// Every op in the generic form.
    Generic,
}

impl Document {
    /// Writes MLIR text, one op a line, in large pieces. Unless the top level is one module, it is
    /// wrapped in one.
    pub fn print(&self, syntax: Syntax, sink: &mut dyn Write) -> io::Result<()> {
        let mut output = Output::new(sink, &self.aliases);
        // A definition may use only the aliases before it.
        let mut earlier = Aliases {
            spellings: self.aliases.spellings.clone(),
            ..Aliases::default()
        };
        for &(name, value) in &self.alias_definitions {
            output.put(name.as_str());
            output.put(" = ");
            output.format(|text| TextWriter::new(text, &earlier).attribute(value));
            output.end_line();
            let type_alias = value.as_type().and_then(|ty| self.aliases.types.get(&ty));
            if [type_alias, self.aliases.attributes.get(&value)].contains(&Some(&name)) {
                earlier.add(name, value);
            }
        }

        let mut ops = self.body.ops().map(|op| ShortForm::of(self.body.name(op)));
        let is_one_module = (ops.next(), ops.next()) == (Some(Some(ShortForm::Module)), None);
        let (open, close) = match syntax {
            _ if is_one_module => ("", ""),
            Syntax::Short => ("module {\n", "}\n"),
            Syntax::Generic if self.body.op_count() == 0 => {
                ("\"builtin.module\"() ({\n^bb0:\n", "}) : () -> ()\n")
            }
            Syntax::Generic => ("\"builtin.module\"() ({\n", "}) : () -> ()\n"),
        };
        output.put(open);
        Printer::new(&mut output, self, syntax).top_level(usize::from(!is_one_module));
        output.put(close);

        for section in &self.metadata {
            output.end_line();
            output.format(|text| text.write_str(section));
            output.end_line();
        }
        output.finish()
    }

    /// The text that [`Document::print`] writes.
    pub fn to_text(&self, syntax: Syntax) -> String {
        let mut text = Vec::new();
        self.print(syntax, &mut text)
            .expect("a vector takes any text");
        String::from_utf8(text).expect("the printer writes UTF-8")
    }
}
