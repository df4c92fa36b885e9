//! The memref dialect.

use drr_runtime::{Attr, AttrClass, AttrKind, Type, TypeKind};

use super::lists::{are_indices, parse_enclosed, print_enclosed};
use crate::Value;
use crate::syntax::{
    Directive, DirectiveHook, DirectiveView, Draft, OpHook, OpView, Operand, Operands, Parser,
    Printer, Registry, Result, require,
};

pub(super) fn add(registry: &mut Registry) {
    let global = DirectiveHook {
        parse: parse_global,
        print: print_global,
    };
    registry.add_directive("memref", "GlobalMemrefOpTypeAndInitialValue", global);
    registry.add_inference("memref.distinct_objects", |op| {
        op.set_result_types(&op.operand_types());
        Some(())
    });
}

pub(super) fn hook(mnemonic: &str) -> Option<OpHook> {
    Some(match mnemonic {
        "alloca_scope" => {
            OpHook::new(parse_scope, print_scope).terminator("memref.alloca_scope.return")
        }
        "dma_start" => OpHook::new(parse_dma_start, print_dma_start),
        "generic_atomic_rmw" => OpHook::new(parse_atomic, print_atomic),
        "prefetch" => OpHook::new(parse_prefetch, print_prefetch),
        "transpose" => OpHook::new(parse_transpose, print_transpose),
        _ => return None,
    })
}

/// The type of the contents of a global of type `memref`.
fn contents_type(memref: Type) -> Option<Type> {
    require(matches!(memref.kind(), TypeKind::MemRef { .. }))?;
    memref.element_count()?;
    Some(Type::tensor(memref.shape()?, memref.element_type()?))
}

/// `memref<2xi32> = dense<[1, 2]>`, or `= uninitialized`, or no value at all.
fn parse_global(parser: &mut Parser, directive: &mut Directive) -> Result<()> {
    let (offset, ty) = (parser.offset(), parser.ty()?);
    let misfit = || parser.error(offset, "a global's type must be a memref of static shape");
    let contents = contents_type(ty).ok_or_else(misfit)?;
    directive.set_attribute(0, Attr::of_type(ty));
    if parser.eat("=") {
        let value = match parser.eat("uninitialized") {
            true => Attr::unit(),
            false => parser.attribute_of(contents)?,
        };
        directive.set_attribute(1, value);
    }
    Ok(())
}

fn print_global(printer: &mut Printer, directive: &DirectiveView) -> Option<()> {
    let ty = directive.attribute(0)?.as_type()?;
    let contents = contents_type(ty)?;
    printer.ty(ty);
    match directive.attribute(1) {
        None => {}
        Some(value) if value == Attr::unit() => printer.text(" = uninitialized"),
        Some(value) => {
            require(value.ty()? == contents && value.class() != AttrClass::Dialect)?;
            printer.text(" = ");
            printer.attribute_without_type(value);
        }
    }
    Some(())
}

/// `-> (i32) { … } {…}`
fn parse_scope(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    op.result_types = parser.arrow_types()?;
    op.regions.push(parser.region(&[])?);
    parser.attr_dict(&mut op.attributes)
}

fn print_scope(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    let [body] = op.take_regions()?;
    require(op.operands.is_empty())?;
    super::scf::print_results(printer, &op.result_types);
    printer.text(" ");
    printer.region(body);
    printer.attr_dict(op);
    Some(())
}

/// `%memref[%i, %j]`
struct Access {
    memref: Operand,
    indices: Operands,
}

impl Access {
    fn parse(parser: &mut Parser) -> Result<Self> {
        let (memref, indices) = (parser.operand()?, parse_enclosed(parser, "[", "]")?);
        Ok(Self { memref, indices })
    }

    /// Reads `separator` and the memref's type, adds the operands to `op`, and gives that type.
    fn resolve(&self, parser: &mut Parser, separator: &str, op: &mut Draft) -> Result<Type> {
        parser.expect(separator)?;
        let ty = parser.ty()?;
        op.operands.push(parser.resolve(self.memref, ty)?);
        parser.resolve_each(&self.indices, Type::index_type(), op)?;
        Ok(ty)
    }
}

/// Prints the memref and the indices in `values` as an [`Access`], and gives the memref's type.
fn print_access(printer: &mut Printer, values: &[Value]) -> Option<Type> {
    let (&memref, indices) = values.split_first()?;
    require(
        indices
            .iter()
            .all(|&it| printer.type_of(it) == Type::index_type()),
    )?;
    printer.text(" ");
    printer.operand(memref);
    print_enclosed(printer, "[", indices, "]");
    Some(printer.type_of(memref))
}

/// `%from[%i], %to[%j], %count, %tag[%k], %stride, %each : type, type, type`, where the last two
/// operands are optional.
fn parse_dma_start(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    let source = Access::parse(parser)?;
    parser.expect(",")?;
    let target = Access::parse(parser)?;
    parser.expect(",")?;
    let count = parser.operand()?;
    parser.expect(",")?;
    let tag = Access::parse(parser)?;
    let strides = match parser.eat(",") {
        true => parser.operands()?,
        false => Operands::new(),
    };
    source.resolve(parser, ":", op)?;
    target.resolve(parser, ",", op)?;
    parser.resolve_each(&[count], Type::index_type(), op)?;
    tag.resolve(parser, ",", op)?;
    parser.resolve_each(&strides, Type::index_type(), op)
}

fn print_dma_start(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    let access = |printer: &mut Printer, start: usize| {
        let end = start + 1 + op.operand_types.get(start)?.shape()?.len();
        Some((print_access(printer, op.operands.get(start..end)?)?, end))
    };
    let (source, end) = access(printer, 0)?;
    printer.text(",");
    let (target, count) = access(printer, end)?;
    print_enclosed(printer, ", ", op.operands.get(count..=count)?, ",");
    let (tag, end) = access(printer, count + 1)?;
    require(
        are_indices(&op.operand_types[count..=count]) && are_indices(&op.operand_types[end..]),
    )?;
    if end < op.operands.len() {
        print_enclosed(printer, ", ", &op.operands[end..], "");
    }
    printer.text(" : ");
    printer.types(&[source, target, tag]);
    require(op.result_types.is_empty())
}

/// `%memref[%i] : type { … } {…}`
fn parse_atomic(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    let ty = Access::parse(parser)?.resolve(parser, ":", op)?;
    op.result_types.push(ty.element_type_or_self());
    op.regions.push(parser.region(&[])?);
    parser.attr_dict(&mut op.attributes)
}

fn print_atomic(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    let [body] = op.take_regions()?;
    let ty = print_access(printer, &op.operands)?;
    require(*op.result_types == [ty.element_type()?])?;
    printer.text(" : ");
    printer.ty(ty);
    printer.text(" ");
    printer.region(body);
    printer.attr_dict(op);
    Some(())
}

const DIRECTIONS: [&str; 2] = ["read", "write"];
const CACHES: [&str; 2] = ["instr", "data"];

/// `%memref[%i], read, locality<3>, data : type`
fn parse_prefetch(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    let access = Access::parse(parser)?;
    parser.expect(",")?;
    op.set("isWrite", Attr::bool(parser.choice(&DIRECTIONS)? == 1));
    parser.expect_all(", locality <")?;
    op.set("localityHint", parser.attribute_of(Type::integer(32))?);
    parser.expect_all("> ,")?;
    op.set("isDataCache", Attr::bool(parser.choice(&CACHES)? == 1));
    access.resolve(parser, ":", op).map(drop)
}

fn print_prefetch(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    let ty = print_access(printer, &op.operands)?;
    let locality = op.take("localityHint")?;
    require(op.result_types.is_empty() && locality.ty()? == Type::integer(32))?;
    printer.text(", ");
    printer.text(DIRECTIONS[usize::from(op.take("isWrite")?.as_bool()?)]);
    printer.text(", locality<");
    printer.integer(locality.as_i64()?);
    printer.text(">, ");
    printer.text(CACHES[usize::from(op.take("isDataCache")?.as_bool()?)]);
    printer.text(" : ");
    printer.ty(ty);
    Some(())
}

/// `%memref (i, j) -> (j, i) {…} : type to type`
fn parse_transpose(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    let input = parser.operand()?;
    op.set("permutation", parser.reader.bare_affine_map()?);
    parser.attr_dict(&mut op.attributes)?;
    parser.expect(":")?;
    let ty = parser.ty()?;
    parser.expect("to")?;
    op.result_types.push(parser.ty()?);
    parser.resolve_each(&[input], ty, op)
}

fn print_transpose(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    let AttrKind::AffineMap(map) = op.take("permutation")?.kind() else {
        return None;
    };
    require(op.operands.len() == 1 && op.result_types.len() == 1)?;
    print_enclosed(printer, " ", &op.operands, " ");
    printer.text(map);
    printer.attr_dict(op);
    printer.text(" : ");
    printer.types(&op.operand_types);
    printer.text(" to ");
    printer.types(&op.result_types);
    Some(())
}
