//! The dialect of `formats/forms.td`, with the hooks that `formats/forms.cpp` has in C++.

use drr_ir::syntax::{DirectiveHook, ParameterParser, Registry, Result};
use drr_runtime::{Attr, DYNAMIC, Type};

mod generated {
    include!(concat!(env!("OUT_DIR"), "/forms.rs"));
}

pub use generated::dialect::TABLE;

/// Knows the dialect and its hooks.
pub fn registry() -> Registry {
    let mut registry = Registry::new();
    registry.add_dialect(&TABLE);
    let directives = [
        ("Typed", TYPED),
        ("Times", TIMES),
        ("Unless", UNLESS),
        ("Block", BLOCK),
        ("Notes", NOTES),
    ];
    for (name, hook) in directives {
        registry.add_directive("forms", name, hook);
    }
    registry.add_inference("forms.tuple", |op| {
        op.set_types("r", &[Type::tuple(op.types("xs"))])
    });
    registry.add_type("forms.matrix", matrix);
    registry.add_attribute("forms.gap", gap);
    registry
}

/// `<2x?xf32>`
fn matrix(parser: &mut ParameterParser) -> Result<String> {
    parser.expect("<")?;
    let sizes = parser.dimensions()?.into_iter().map(|size| match size {
        DYNAMIC => "?x".to_owned(),
        _ => format!("{size}x"),
    });
    let text = format!("<{}{}>", String::from_iter(sizes), parser.ty()?);
    parser.expect(">").map(|()| text)
}

/// `24` or `2 dozen`
fn gap(parser: &mut ParameterParser) -> Result<String> {
    let size = parser.integer()?;
    let unit = if parser.eat("dozen") { 12 } else { 1 };
    Ok(size.wrapping_mul(unit).to_string())
}

const TYPED: DirectiveHook = DirectiveHook {
    parse: |parser, directive| {
        directive.set_operands(0, &[parser.operand()?]);
        parser.expect("as")?;
        directive.set_types(1, &[parser.ty()?]);
        Ok(())
    },
    print: |printer, directive| {
        printer.operands(directive.operands(0));
        printer.text(" as ");
        printer.types(directive.types(1));
        Some(())
    },
};

const TIMES: DirectiveHook = DirectiveHook {
    parse: |parser, directive| {
        if parser.eat("*") {
            directive.set_attribute(0, Attr::i64(parser.integer()?));
        }
        Ok(())
    },
    print: |printer, directive| {
        let count = directive
            .attribute(0)
            .filter(|it| it.ty() == Some(Type::integer(64)))?;
        printer.text("*");
        printer.integer(count.as_i64()?);
        Some(())
    },
};

const UNLESS: DirectiveHook = DirectiveHook {
    parse: |parser, directive| {
        let usual = directive.types(1).first().copied();
        let ty = match usual.filter(|_| parser.eat(unquoted(directive.text(2)))) {
            Some(usual) => usual,
            None => parser.ty()?,
        };
        directive.set_types(0, &[ty]);
        Ok(())
    },
    print: |printer, directive| {
        match directive.types(0) == directive.types(1) {
            true => printer.text(unquoted(directive.text(2))),
            false => printer.types(directive.types(0)),
        }
        Some(())
    },
};

fn unquoted(literal: Option<&str>) -> &str {
    literal.unwrap_or_default().trim_matches('"')
}

const BLOCK: DirectiveHook = DirectiveHook {
    parse: |parser, directive| {
        parser.expect("do")?;
        directive.set_regions(0, &[parser.region(&[])?]);
        Ok(())
    },
    print: |printer, directive| {
        printer.text("do ");
        printer.region(*directive.regions(0).first()?);
        Some(())
    },
};

const NOTES: DirectiveHook = DirectiveHook {
    parse: |parser, directive| {
        parser.expect("notes")?;
        parser.attr_dict(directive.dictionary())
    },
    print: |printer, directive| {
        printer.text("notes");
        printer.dictionary(" {", directive.dictionary(0), "}");
        Some(())
    },
};
