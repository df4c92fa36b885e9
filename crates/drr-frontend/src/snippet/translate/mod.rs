//! Types a snippet's syntax tree by the API table and the records, and lowers it to an [`Expr`].

mod calls;
mod casts;
mod convert;
mod definitions;
mod enums;
mod functions;
mod helpers;
mod intrinsics;
mod matchers;
mod op_members;
mod op_slots;
mod operand;
mod operators;
mod ops;
mod overloads;
mod properties;
mod statements;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use drr_tablegen::{Diagnostic, Record, Sources};
use rustc_hash::FxHashMap;

use super::classes::{Class, Classes, CppType};
use super::expr::{Access, Connective, Expr, ExprKind};
use super::library::variable_hint;
use super::mistakes::Slip;
use super::names::Namespace;
use super::parse;
use super::placeholder::Placeholder;
use super::predicate::Predicate;
use super::rust::{RustCode, RustHost, located};
use super::syntax::{Path, Statement, Syntax};
use super::ty::{FloatTy, Ty};
use crate::ods::Op;
use crate::ods::format::{self, DefinitionFormat, DefinitionFormats};
pub use operand::{Operand, Scope, Typed};

/// Bounds on recursion here, and in the tools that print and compile the result.
const MAX_DEPTH: usize = 96;
const MAX_SIZE: usize = 20_000;
const MAX_STEPS: usize = 100_000;

/// The name that stands for a `Concat`'s inner predicate between its prefix and suffix.
const INNER_PREDICATE: &str = "$_inner";

/// Why a snippet is not translated. The text completes "Not translated because …".
#[derive(Clone, Debug)]
pub struct Refusal(pub String);

pub type Outcome<T> = Result<T, Refusal>;

fn refuse<T>(reason: impl Into<String>) -> Outcome<T> {
    Err(Refusal(reason.into()))
}

/// `TypeDef` or `AttrDef` records.
type Definitions<'r> = Rc<[Record<'r>]>;

/// What all translations of one file share.
pub struct Context<'r> {
    pub classes: Classes<'r>,
    pub functions: functions::Functions<'r>,
    snippets: RefCell<FxHashMap<String, Option<Rc<[Statement]>>>>,
    types: RefCell<FxHashMap<String, Option<Rc<Path>>>>,
    declaring: RefCell<FxHashMap<(String, Ty), Definitions<'r>>>,
    op_sets: RefCell<FxHashMap<String, Expr>>,
    pub sources: &'r Sources,
    formats: OnceCell<DefinitionFormats>,
    pub rust_host: RustHost,
    /// The likely slips in the snippet that is being translated.
    pub slips: RefCell<Vec<Slip>>,
    /// Those that belong to no one rule.
    pub diagnostics: RefCell<Vec<Diagnostic>>,
    ops: RefCell<FxHashMap<Record<'r>, Rc<Op<'r>>>>,
}

impl<'r> Context<'r> {
    /// The format of a `TypeDef` or an `AttrDef`. Its mistakes are reported with those of the ops.
    fn format(&self, definition: Record<'r>) -> Option<&DefinitionFormat> {
        let read = || format::of_definitions(self.classes.records, self.sources, &mut Vec::new());
        self.formats.get_or_init(read).get(&definition.id())
    }

    pub fn new(classes: Classes<'r>, sources: &'r Sources) -> Self {
        let mut diagnostics = Vec::new();
        Context {
            rust_host: RustHost::read(classes.records, &mut diagnostics),
            diagnostics: RefCell::new(diagnostics),
            slips: RefCell::default(),
            classes,
            functions: Default::default(),
            sources,
            formats: OnceCell::new(),
            ops: RefCell::default(),
            snippets: RefCell::default(),
            types: RefCell::default(),
            declaring: RefCell::default(),
            op_sets: RefCell::default(),
        }
    }

    /// The op's slots. Mistakes in its definition are reported where all ops are read.
    fn op(&self, record: Record<'r>) -> Rc<Op<'r>> {
        let read = || Rc::new(Op::read(record, self.sources, &mut Vec::new()));
        self.ops
            .borrow_mut()
            .entry(record)
            .or_insert_with(read)
            .clone()
    }

    pub fn parse(&self, code: &str) -> Option<Rc<[Statement]>> {
        cached(&self.snippets, code, |code| {
            parse::snippet(code).map(Rc::from)
        })
    }

    /// The type that this text spells. An unknown class is taken to derive from `fallback`.
    pub fn cpp_type(&self, text: &str, fallback: &Ty) -> CppType<'r> {
        match cached(&self.types, text, |text| {
            parse::type_name(text).map(Rc::new)
        }) {
            None => fallback.clone().into(),
            Some(path) => {
                let unknown = || CppType {
                    ty: fallback.clone(),
                    class: Class::Unknown(path.clone()),
                };
                self.classes.resolve(&path).unwrap_or_else(unknown)
            }
        }
    }
}

fn is_too_large(expr: &Expr) -> bool {
    expr.depth() > MAX_DEPTH || expr.size() > MAX_SIZE
}

fn cached<T: Clone>(cache: &RefCell<FxHashMap<String, T>>, text: &str, make: fn(&str) -> T) -> T {
    if let Some(known) = cache.borrow().get(text) {
        return known.clone();
    }
    cache
        .borrow_mut()
        .entry(text.to_owned())
        .or_insert(make(text))
        .clone()
}

/// Translates the code of one function.
pub struct Translator<'a, 'r> {
    context: &'a Context<'r>,
    /// The most that the function may do with the IR.
    allowed: Access,
    pub scope: Scope<'r>,
    /// The op whose methods are in scope, in an op's own constraint.
    pub this: Option<Typed<'r>>,
    variables: Namespace,
    inner_predicate: Option<&'a Predicate<'r>>,
    refuses_helpers: bool,
    depth: usize,
    steps: usize,
}

impl<'a, 'r> Translator<'a, 'r> {
    pub fn new(context: &'a Context<'r>, allowed: Access) -> Self {
        let builders = [
            ("$_builder", Operand::Builder),
            ("rewriter", Operand::Builder),
            ("$_ctxt", Operand::Context),
        ];
        Translator {
            context,
            allowed,
            scope: builders
                .into_iter()
                .fold(Scope::default(), |scope, (name, operand)| {
                    scope.with(name, operand)
                }),
            this: None,
            variables: Namespace::default(),
            inner_predicate: None,
            refuses_helpers: false,
            depth: 0,
            steps: 0,
        }
    }

    /// A new variable, named after its type unless there is a better hint.
    pub fn variable(&mut self, hint: Option<&str>, ty: &Ty) -> (String, Expr) {
        let name = match hint {
            Some(hint) if !hint.is_empty() => self.variables.claim(hint),
            _ => self.variables.claim(&variable_hint(ty)),
        };
        (name.clone(), Expr::variable(name, ty.clone()))
    }

    pub fn bind(&mut self, name: &str, operand: Operand<'r>) {
        self.scope = self.scope.with(name, operand);
    }

    /// Translates C++ in the current scope.
    pub fn code(&mut self, code: &str) -> Outcome<Operand<'r>> {
        match self.context.parse(code) {
            Some(statements) => self.body(&statements, None),
            None => refuse("it is outside the C++ that drr reads, or too large"),
        }
    }

    /// Translates C++ of the table or of a record, which sees only the given placeholders and the builder.
    pub fn template(
        &mut self,
        code: &str,
        placeholders: &[(&str, Operand<'r>)],
    ) -> Outcome<Operand<'r>> {
        let mut scope = Scope::default()
            .with("$_builder", Operand::Builder)
            .with("$_ctxt", Operand::Context);
        for (name, operand) in placeholders {
            scope = scope.with(name, operand.clone());
        }
        self.within(scope, |this| this.code(code))
    }

    fn within<T>(&mut self, scope: Scope<'r>, translate: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, scope);
        let result = translate(self);
        self.scope = outer;
        result
    }

    /// Translates a predicate. `rescue` may stand in for a part that is refused and can stand alone.
    pub fn predicate(
        &mut self,
        predicate: &'a Predicate<'r>,
        rescue: &mut dyn FnMut(&Predicate<'r>, Record<'r>, Refusal) -> Outcome<Expr>,
    ) -> Outcome<Expr> {
        let (record, operand) = match predicate {
            Predicate::Logical(connective, operands) => {
                let operands = operands
                    .iter()
                    .map(|operand| self.predicate(operand, rescue));
                return Ok(Expr::logical(
                    *connective,
                    operands.collect::<Outcome<Vec<_>>>()?,
                ));
            }
            Predicate::Not(inner) => return Ok(self.predicate(inner, rescue)?.not()),
            Predicate::Cpp { code, record } => (record, self.code(code)),
            Predicate::Rust {
                code,
                subject,
                record,
            } => {
                let code = located(code, *record, record.span(), self.context.sources);
                (record, self.rust_predicate(&code, subject))
            }
            Predicate::Concat {
                prefix,
                inner,
                suffix,
                record,
            } => {
                let outer = self.inner_predicate.replace(inner);
                let operand = self.code(&format!("{prefix} {INNER_PREDICATE} {suffix}"));
                self.inner_predicate = outer;
                (record, operand)
            }
        };
        let condition = operand
            .and_then(|operand| self.condition(operand))
            .and_then(|expr| self.checked(expr));
        condition.or_else(|refusal| rescue(predicate, *record, refusal))
    }

    /// Translates a predicate, and gives up at the first part that needs a helper.
    pub fn closed_predicate(&mut self, predicate: &'a Predicate<'r>) -> Option<Expr> {
        self.refuses_helpers = true;
        self.predicate(predicate, &mut |_, _, refusal| Err(refusal))
            .ok()
    }

    fn rust_predicate(&mut self, code: &str, subject: &str) -> Outcome<Operand<'r>> {
        let mut scope = self.scope.clone();
        if subject != "$_self" && code.contains("$_self") {
            scope = scope.with("$_self", self.code(subject)?);
        }
        self.within(scope, |this| this.rust(code, Ty::Bool))
            .map(Operand::from)
    }

    /// Runs the author's Rust on the placeholders that it mentions.
    pub fn rust(&mut self, code: &str, result: Ty) -> Outcome<Expr> {
        let (inputs, arguments): (Vec<(Placeholder, Ty)>, Vec<Expr>) = self
            .mentioned(code)?
            .into_iter()
            .map(|(placeholder, value)| ((placeholder, value.ty().clone()), value))
            .unzip();
        let code = RustCode::new(
            code,
            &inputs,
            &result,
            self.allowed >= Access::Rewrite,
            &self.context.rust_host,
        );
        Ok(Expr::new(ExprKind::Rust(code.into()), arguments, result))
    }

    /// Refuses an expression that does more than the function may, or that is too deep to print.
    pub fn checked(&self, expr: Expr) -> Outcome<Expr> {
        if expr.effects().access > self.allowed {
            return refuse("it changes the IR outside a result pattern");
        }
        if expr.effects().helper && self.refuses_helpers {
            return refuse("it needs a helper");
        }
        if is_too_large(&expr) {
            return refuse("it is too large");
        }
        Ok(expr)
    }

    /// Counts one level of recursion, and the work done so far.
    fn nested<T>(&mut self, translate: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        self.steps += 1;
        if self.depth >= MAX_DEPTH || self.steps > MAX_STEPS {
            return refuse("it is too large");
        }
        self.depth += 1;
        let result = translate(self);
        self.depth -= 1;
        result
    }

    fn operand(&mut self, syntax: &Syntax) -> Outcome<Operand<'r>> {
        let operand = self.nested(|this| this.operand_unchecked(syntax))?;
        match &operand {
            Operand::Typed(typed) if is_too_large(&typed.expr) => refuse("it is too large"),
            _ => Ok(operand),
        }
    }

    fn operand_unchecked(&mut self, syntax: &Syntax) -> Outcome<Operand<'r>> {
        match syntax {
            Syntax::Integer(value, ty) => Ok(Expr::int((*value).into(), *ty).into()),
            Syntax::Float(value, ty) => Ok(Expr::float(*value, *ty).into()),
            Syntax::String(text) => Ok(Expr::string(text.as_str()).into()),
            Syntax::Placeholder(name) => self.placeholder(name),
            Syntax::Pack(first) => match <[_; 1]>::try_from(self.pack(*first)) {
                Ok([only]) => Ok(only),
                Err(_) => refuse(format!("`${first}...` stands outside a list")),
            },
            Syntax::Name(path) => self.name(path),
            Syntax::Call(callee, arguments) => self.call_syntax(callee, arguments),
            Syntax::Construct(ty, items) => self
                .operands(items)
                .and_then(|items| self.construct_braced(ty, items)),
            Syntax::Braces(items) => self.operands(items).map(Operand::Braces),
            Syntax::Method {
                object,
                through_pointer,
                name,
                arguments,
            } => self.method_syntax(object, *through_pointer, name, arguments),
            Syntax::Index(range, index) => self.index(range, index),
            Syntax::Unary(operator, operand) => self.unary(*operator, operand),
            Syntax::Binary(operator, left, right) => self.binary_syntax(*operator, left, right),
            Syntax::Logical(connective, operands) => self.logical(*connective, operands),
            Syntax::Conditional(parts) => self.conditional(parts),
            Syntax::Cast(ty, value) => self
                .operand(value)
                .and_then(|value| self.explicit_cast(ty, value)),
            Syntax::Lambda(lambda) => Ok(Operand::Lambda(lambda.clone(), self.scope.clone())),
            Syntax::Sequence(statements) => self.body(statements, None),
        }
    }

    fn operands(&mut self, items: &[Syntax]) -> Outcome<Vec<Operand<'r>>> {
        let mut operands = Vec::with_capacity(items.len());
        for item in items {
            match item {
                Syntax::Pack(first) => operands.extend(self.pack(*first)),
                _ => operands.push(self.operand(item)?),
            }
        }
        Ok(operands)
    }

    fn pack(&self, first: usize) -> Vec<Operand<'r>> {
        (first..usize::MAX)
            .map_while(|index| self.scope.get(&format!("${index}")).cloned())
            .collect()
    }

    fn logical(&mut self, connective: Connective, operands: &[Syntax]) -> Outcome<Operand<'r>> {
        let operands = operands.iter().map(|syntax| {
            self.operand(syntax)
                .and_then(|operand| self.condition(operand))
        });
        Ok(Expr::logical(connective, operands.collect::<Outcome<Vec<_>>>()?).into())
    }

    fn placeholder(&mut self, name: &str) -> Outcome<Operand<'r>> {
        if let Some(operand) = self.scope.get(name) {
            return Ok(operand.clone());
        }
        match (self.inner_predicate, self.this.clone()) {
            (Some(inner), _) if name == INNER_PREDICATE => self
                .predicate(inner, &mut |_, _, refusal| Err(refusal))
                .map(Operand::from),
            (_, Some(op)) => self.op_argument(op, &name[1..]),
            _ => refuse(format!("`{name}` has no value here")),
        }
    }

    fn name(&mut self, path: &Path) -> Outcome<Operand<'r>> {
        if let Some(operand) = self
            .scope
            .get(path.name())
            .filter(|_| path.qualifiers.is_empty())
        {
            return Ok(operand.clone());
        }
        if let Some(case) = self.enum_case(path) {
            return Ok(case.into());
        }
        let double = |value| Expr::float(value, FloatTy::F64).into();
        let single = |value| Expr::float(value, FloatTy::F32).into();
        Ok(match path.name() {
            "true" => Expr::bool(true).into(),
            "false" => Expr::bool(false).into(),
            "nullptr" | "NULL" | "nullopt" => Operand::Null,
            "this" if let Some(op) = &self.this => op.clone().into(),
            "M_PI" => double(std::f64::consts::PI),
            "M_PI_2" => double(std::f64::consts::FRAC_PI_2),
            "M_E" => double(std::f64::consts::E),
            "M_LN2" => double(std::f64::consts::LN_2),
            "M_SQRT2" => double(std::f64::consts::SQRT_2),
            "npos" => return self.code("UINT64_MAX"),
            "NAN" => single(f64::NAN),
            "INFINITY" => single(f64::INFINITY),
            _ => return self.constant(path),
        })
    }
}
