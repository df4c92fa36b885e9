//! What a file tells of the C++ functions that it calls: their declarations, and how their results are used.
//!
//! With either, all calls of a function have one type, and so become calls of one helper.

use std::cell::{OnceCell, RefCell};

use drr_tablegen::{Diagnostic, Record, Records};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::ods::Pred;
use crate::snippet::classes::{Classes, CppType};
use crate::snippet::parse;
use crate::snippet::syntax::{Binary, Path, Statement, Syntax, Unary};
use crate::snippet::table::{Callee, TABLE};
use crate::snippet::ty::{FloatTy, Ty};

/// The classes through which C++ builds ops.
const REWRITERS: [&str; 5] = [
    "ConversionPatternRewriter",
    "ImplicitLocOpBuilder",
    "OpBuilder",
    "PatternRewriter",
    "RewriterBase",
];

/// The signature in a `CppFunction` record.
pub struct Declaration<'r> {
    pub path: Path,
    pub parameters: Vec<Parameter<'r>>,
    pub result: CppType<'r>,
}

pub enum Parameter<'r> {
    /// A builder that can make ops.
    Rewriter,
    /// The context, or a builder of types and attributes. A helper needs neither.
    Context,
    /// A value, and its name, which may be empty.
    Value(CppType<'r>, String),
}

#[derive(Default)]
pub struct Functions<'r> {
    declarations: OnceCell<Vec<Result<Declaration<'r>, Diagnostic>>>,
    /// The distinct C++ snippets of the file, and whether each is a predicate.
    snippets: OnceCell<Vec<(&'r str, bool)>>,
    /// By the name of the function and its number of arguments.
    results: RefCell<FxHashMap<(String, usize), Option<CppType<'r>>>>,
}

impl<'r> Functions<'r> {
    /// The declarations that a call of `path` can mean.
    pub fn declared(&self, classes: &Classes<'r>, path: &Path) -> Vec<&Declaration<'r>> {
        let is_meant = |declaration: &&Declaration<'r>| {
            let mut qualifiers = declaration
                .path
                .own_qualifiers()
                .rev()
                .zip(path.own_qualifiers().rev());
            declaration.path.name() == path.name() && qualifiers.all(|(own, called)| own == called)
        };
        self.declarations(classes)
            .iter()
            .flatten()
            .filter(is_meant)
            .collect()
    }

    /// The mistakes in the declarations.
    pub fn mistakes(&self, classes: &Classes<'r>) -> Vec<Diagnostic> {
        let declarations = self.declarations(classes).iter();
        declarations
            .filter_map(|it| it.as_ref().err().cloned())
            .collect()
    }

    /// The type of a function's result, if what the file does with it tells.
    pub fn used_as(&self, records: &'r Records, path: &Path, arity: usize) -> Option<CppType<'r>> {
        let infer = || {
            let mut uses = Uses::new(path, arity);
            let snippets = self.snippets.get_or_init(|| snippets(records)).iter();
            for (code, is_predicate) in snippets.filter(|(code, _)| code.contains(path.name())) {
                for statement in parse::snippet(code).iter().flatten() {
                    statement.visit(&mut |syntax| uses.note(syntax));
                    if let (true, Statement::Return(Some(verdict))) = (is_predicate, statement) {
                        uses.note_test(verdict);
                    }
                }
            }
            uses.result()
        };
        let mut results = self.results.borrow_mut();
        results
            .entry((path.to_string(), arity))
            .or_insert_with(infer)
            .clone()
    }

    fn declarations(&self, classes: &Classes<'r>) -> &[Result<Declaration<'r>, Diagnostic>] {
        self.declarations.get_or_init(|| {
            let fields = classes
                .records
                .derived_from("CppFunction")
                .filter_map(|it| it.field("signature"));
            let read = fields.map(|field| {
                declaration(classes, field.as_str().unwrap_or_default())
                    .map_err(|problem| Diagnostic::error("bad-signature", problem, field.span()))
            });
            read.collect()
        })
    }
}

fn declaration<'r>(classes: &Classes<'r>, text: &str) -> Result<Declaration<'r>, String> {
    let (result, path, parameters) = parse::signature(text)
        .ok_or("this is no C++ signature, such as `int64_t Cost(Value value)`")?;
    let resolve = |ty: &Path| {
        classes.resolve(ty).ok_or_else(|| {
            format!("drr does not know the type `{ty}`; for a class that only C++ defines, write `Type`, `Attribute` or `Operation *`")
        })
    };
    let parameters = parameters.into_iter().map(|parameter| {
        Ok(match parameter.ty.name() {
            "Builder" | "MLIRContext" => Parameter::Context,
            class if REWRITERS.contains(&class) => Parameter::Rewriter,
            _ => Parameter::Value(resolve(&parameter.ty)?, parameter.name),
        })
    });
    Ok(Declaration {
        path,
        parameters: parameters.collect::<Result<_, String>>()?,
        result: resolve(&result)?,
    })
}

fn snippets(records: &Records) -> Vec<(&str, bool)> {
    fn code(record: Record<'_>) -> Option<(&str, bool)> {
        match Pred::leaf(record) {
            Some(Pred::Cpp(code)) => Some((code, true)),
            _ => Some((record.string("expression")?, false)).filter(|_| !record.is_a("RustCall")),
        }
    }
    let mut seen = FxHashSet::default();
    records
        .defs()
        .filter_map(code)
        .filter(|code| seen.insert(*code))
        .collect()
}

/// What is done with the results of one function.
struct Uses<'a> {
    path: &'a Path,
    arity: usize,
    /// Whether one is asked if it is true, or null.
    is_tested: bool,
    methods: Vec<String>,
    /// The type of each number that it meets in arithmetic or a comparison.
    numbers: Vec<Ty>,
    is_dereferenced: bool,
}

impl<'a> Uses<'a> {
    fn new(path: &'a Path, arity: usize) -> Self {
        Uses {
            path,
            arity,
            is_tested: false,
            methods: Vec::new(),
            numbers: Vec::new(),
            is_dereferenced: false,
        }
    }

    fn note(&mut self, syntax: &Syntax) {
        match syntax {
            Syntax::Unary(Unary::Dereference, inner) => self.is_dereferenced |= self.is_call(inner),
            Syntax::Unary(Unary::Not, inner) => self.note_test(inner),
            Syntax::Logical(_, parts) => parts.iter().for_each(|part| self.note_test(part)),
            Syntax::Conditional(parts) => self.note_test(&parts[0]),
            Syntax::Method {
                object,
                through_pointer,
                name,
                ..
            } if self.is_result(object) => {
                self.is_dereferenced |= through_pointer;
                self.methods.push(name.text.clone());
            }
            Syntax::Binary(operator, left, right) => {
                for (own, other) in [(left, right), (right, left)] {
                    self.note_test(own);
                    if self.is_result(own) {
                        self.numbers.extend(self.number(*operator, other));
                    }
                }
            }
            _ => {}
        }
    }

    fn note_test(&mut self, syntax: &Syntax) {
        self.is_tested |= self.is_call(syntax);
    }

    /// The kind of number that the other operand shows the result to be.
    fn number(&self, operator: Binary, other: &Syntax) -> Option<Ty> {
        // Handles can be equal too, and enums can be combined, but neither has an order.
        let is_order =
            matches!(operator, Binary::Comparison(it) if it.symbol().starts_with(['<', '>']));
        if other.as_double().is_some() {
            Some(Ty::Float(FloatTy::F64))
        } else {
            (other.as_integer().is_some() || is_order && self.is_result(other)).then_some(Ty::I64)
        }
    }

    fn is_call(&self, syntax: &Syntax) -> bool {
        matches!(syntax, Syntax::Call(callee, arguments)
            if arguments.len() == self.arity && matches!(&**callee, Syntax::Name(path) if path == self.path))
    }

    fn is_result(&self, syntax: &Syntax) -> bool {
        match syntax {
            Syntax::Unary(Unary::Dereference, inner) => self.is_call(inner),
            _ => self.is_call(syntax),
        }
    }

    fn result<'r>(self) -> Option<CppType<'r>> {
        let result = match self.methods.is_empty() {
            true => self.numbers.iter().max()?.clone().into(),
            false => class_with(&self.methods)?,
        };
        // An op is a pointer in any case, so its `->` tells nothing.
        let may_be_null = match result.ty.is_handle() {
            true => self.is_tested || self.is_dereferenced && result.ty != Ty::Op,
            false => self.is_dereferenced,
        };
        Some(if may_be_null {
            result.map(Ty::nullable)
        } else {
            result
        })
    }
}

/// The most general class of the table that has all these methods, unless unrelated ones do.
fn class_with<'r>(methods: &[String]) -> Option<CppType<'r>> {
    let receivers = |method: &String| {
        let callees = TABLE.overloads(method).map(|entry| entry.callee);
        let classes = callees.filter_map(|callee| match callee {
            Callee::Method(receiver) => Some(receiver),
            _ => None,
        });
        classes.collect::<Vec<_>>()
    };
    let owners: Vec<_> = methods.iter().map(receivers).collect();
    let has_all = |class: &&str| {
        owners
            .iter()
            .all(|of_method| of_method.iter().any(|owner| TABLE.derives(class, owner)))
    };
    let candidates: Vec<&str> = owners.iter().flatten().copied().filter(has_all).collect();
    let general = candidates
        .iter()
        .find(|general| candidates.iter().all(|other| TABLE.derives(other, general)))?;
    let number = || Ty::of_plain_cpp(general).filter(|ty| matches!(ty, Ty::ApInt | Ty::ApFloat));
    CppType::builtin(general).or_else(|| Some(number()?.into()))
}

impl Statement {
    fn visit(&self, visit: &mut dyn FnMut(&Syntax)) {
        let (value, blocks): (_, [&[Statement]; 2]) = match self {
            Statement::Evaluate(value) | Statement::Assign(_, value) => (Some(value), [&[], &[]]),
            Statement::Return(value) | Statement::Declare(_, value) => (value.as_ref(), [&[], &[]]),
            Statement::If {
                condition,
                then,
                otherwise,
                ..
            } => (Some(condition), [then, otherwise]),
            Statement::For { range, body, .. } => (Some(range), [body, &[]]),
        };
        value.into_iter().for_each(|value| value.visit(visit));
        blocks
            .into_iter()
            .flatten()
            .for_each(|inner| inner.visit(visit));
    }
}

impl Syntax {
    fn visit(&self, visit: &mut dyn FnMut(&Syntax)) {
        visit(self);
        let (first, others): (Option<&Syntax>, &[Syntax]) = match self {
            Syntax::Call(object, arguments)
            | Syntax::Method {
                object, arguments, ..
            } => (Some(object), arguments),
            Syntax::Construct(_, items) | Syntax::Braces(items) | Syntax::Logical(_, items) => {
                (None, items)
            }
            Syntax::Index(left, right) | Syntax::Binary(_, left, right) => {
                (Some(left), std::slice::from_ref(right))
            }
            Syntax::Unary(_, inner) | Syntax::Cast(_, inner) => (Some(inner), &[]),
            Syntax::Conditional(parts) => (None, &parts[..]),
            Syntax::Lambda(lambda) => return lambda.body.iter().for_each(|it| it.visit(visit)),
            Syntax::Sequence(statements) => {
                return statements.iter().for_each(|it| it.visit(visit));
            }
            _ => return,
        };
        first
            .into_iter()
            .chain(others)
            .for_each(|part| part.visit(visit));
    }
}
