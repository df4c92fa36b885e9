//! The typed expression tree that snippets are translated to.
//!
//! An expression either has a value of its type or *fails*, which makes the whole function return `None`.

use std::sync::Arc;

use super::helper::Signature;
use super::rust::RustCode;
use super::ty::{FloatTy, IntTy, Ty};

/// A typed expression. Cloning it is cheap.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Expr(Arc<Node>);

#[derive(Debug, PartialEq, Eq, Hash)]
struct Node {
    kind: ExprKind,
    operands: Vec<Expr>,
    ty: Ty,
    effects: Effects,
    depth: usize,
    /// The number of nodes once printed, where shared ones are repeated.
    size: usize,
}

/// What an expression does with its operands.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ExprKind {
    /// A literal.
    Bool(bool),
    /// A literal.
    Int(i128),
    /// A literal, as the bits of an `f64`.
    Float(u64),
    /// A literal.
    Str(String),
    /// The absent value of a nullable type.
    Null,
    /// A parameter or local. Names are unique within a function.
    Variable(String),
    /// The operands as a list.
    List,
    /// The operands as a tuple, or unit.
    Tuple,
    /// One item of a tuple.
    Field(usize),
    /// The operand as a nullable value.
    Present,
    /// Whether a nullable operand has a value.
    IsPresent,
    /// The value of a nullable operand. Fails on null.
    Require,
    /// Logical or bitwise negation.
    Not,
    /// Short-circuits over two or more operands.
    Logical(Connective),
    /// Compares two operands of one type.
    Compare(Comparison),
    /// Combines two native numbers. Integers wrap; division by zero and overlong shifts fail.
    Arithmetic(Arithmetic),
    /// Converts between native numbers.
    Cast,
    /// The condition and both branches.
    If,
    /// Gives the first operand a name, or none if it runs for its effect, and then evaluates the second.
    Let(Option<String>),
    /// Like `Let`, for a variable that `Assign` may change.
    LetMutable(String),
    /// Stores the operand in a variable, and is true.
    Assign(String),
    /// A function with these parameters, whose body is the operand.
    Closure(Vec<(String, Ty)>),
    /// The static table of the file's dialects.
    DialectTable,
    /// A function of the runtime's `api` module, as a value.
    ApiFunction(&'static str),
    /// Calls a function of the runtime's `api` module.
    Api(ApiCall),
    /// Calls a method of the `Natives` trait.
    Helper(Arc<Signature>),
    /// Runs the code of a `RustPred` or `RustCall`.
    Rust(Arc<RustCode>),
}

/// How to call a function of the runtime.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ApiCall {
    /// The function's name.
    pub function: &'static str,
    /// What it takes before the operands.
    pub access: Access,
    /// Whether it returns an `Option` whose `None` is failure.
    pub fallible: bool,
    /// A type argument that Rust cannot infer.
    pub type_argument: Option<Ty>,
}

/// How much of the IR some code is given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Access {
    /// None of it.
    #[default]
    None,
    /// `&I`.
    Read,
    /// `&mut Rewriter<I>`.
    Rewrite,
    /// `&mut Rewriter<I>`, where `I: EditAttributes`.
    EditAttributes,
}

/// What an expression or any part of it depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Effects {
    /// The most that any part needs of the IR.
    pub access: Access,
    /// Whether any part needs the rewriter for more than attributes.
    pub builds: bool,
    /// Whether a helper is called, or Rust that is written for the author's own types.
    pub helper: bool,
    /// Whether the value can differ between evaluations for another reason: a variable, or the author's Rust.
    pub varies: bool,
}

/// `&&` or `||`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Connective {
    /// `&&`.
    And,
    /// `||`.
    Or,
}

/// A comparison operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

/// An arithmetic or bitwise operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
}

impl Comparison {
    /// The operator in both C++ and Rust.
    pub fn symbol(self) -> &'static str {
        ["==", "!=", "<", "<=", ">", ">="][self as usize]
    }
}

impl Arithmetic {
    /// The operator in both C++ and Rust.
    pub fn symbol(self) -> &'static str {
        ["+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>"][self as usize]
    }
}

impl Expr {
    /// What the expression does.
    pub fn kind(&self) -> &ExprKind {
        &self.0.kind
    }

    /// Its operands, in the order of evaluation.
    pub fn operands(&self) -> &[Expr] {
        &self.0.operands
    }

    /// The type of its value. For a closure, that of its result.
    pub fn ty(&self) -> &Ty {
        &self.0.ty
    }

    /// What it depends on.
    pub fn effects(&self) -> Effects {
        self.0.effects
    }

    /// Whether it is a literal or a variable, which may be repeated or moved freely.
    pub fn is_trivial(&self) -> bool {
        use ExprKind::{ApiFunction, Bool, DialectTable, Float, Int, Null, Str, Variable};
        matches!(
            self.kind(),
            Bool(_)
                | Int(_)
                | Float(_)
                | Str(_)
                | Null
                | Variable(_)
                | ApiFunction(_)
                | DialectTable
        )
    }

    /// Whether every evaluation gives the same value.
    pub fn is_constant(&self) -> bool {
        self.effects() == Effects::default() && !self.ty().is_in_ir()
    }

    pub(super) fn size(&self) -> usize {
        self.0.size
    }

    pub(super) fn depth(&self) -> usize {
        self.0.depth
    }

    pub(super) fn new(kind: ExprKind, operands: Vec<Expr>, ty: Ty) -> Expr {
        let mut effects = Effects::default();
        match &kind {
            ExprKind::Variable(_) | ExprKind::Assign(_) => effects.varies = true,
            ExprKind::Api(call) => effects.access = call.access,
            ExprKind::Helper(signature) => {
                (effects.access, effects.helper) = (signature.access, true)
            }
            ExprKind::Rust(code) => {
                (effects.access, effects.varies, effects.helper) =
                    (code.access, true, code.host.is_some());
            }
            _ => {}
        }
        effects.builds = effects.access == Access::Rewrite;
        for inner in operands.iter().map(Expr::effects) {
            effects.builds |= inner.builds;
            effects.access = effects.access.max(inner.access);
            effects.helper |= inner.helper;
            effects.varies |= inner.varies;
        }
        let size = operands
            .iter()
            .fold(1, |size, operand| operand.size().saturating_add(size));
        let depth = 1 + operands.iter().map(Expr::depth).max().unwrap_or(0);
        Expr(Arc::new(Node {
            kind,
            operands,
            ty,
            effects,
            depth,
            size,
        }))
    }

    fn leaf(kind: ExprKind, ty: Ty) -> Expr {
        Expr::new(kind, Vec::new(), ty)
    }

    pub(super) fn unit() -> Expr {
        Expr::leaf(ExprKind::Tuple, Ty::Unit)
    }

    pub(super) fn bool(value: bool) -> Expr {
        Expr::leaf(ExprKind::Bool(value), Ty::Bool)
    }

    pub(super) fn int(value: i128, ty: IntTy) -> Expr {
        Expr::leaf(ExprKind::Int(ty.wrap(value)), Ty::Int(ty))
    }

    pub(super) fn index(value: usize) -> Expr {
        Expr::int(value as i128, IntTy::U64)
    }

    pub(super) fn float(value: f64, ty: FloatTy) -> Expr {
        let rounded = if ty == FloatTy::F32 {
            f64::from(value as f32)
        } else {
            value
        };
        Expr::leaf(ExprKind::Float(rounded.to_bits()), Ty::Float(ty))
    }

    pub(super) fn string(text: impl Into<String>) -> Expr {
        Expr::leaf(ExprKind::Str(text.into()), Ty::Str)
    }

    pub(super) fn name(text: &str) -> Expr {
        Expr::api("name", vec![Expr::string(text)], Ty::Name)
    }

    pub(super) fn null(ty: Ty) -> Expr {
        Expr::leaf(ExprKind::Null, ty.nullable())
    }

    pub(super) fn variable(name: String, ty: Ty) -> Expr {
        Expr::leaf(ExprKind::Variable(name), ty)
    }

    pub(super) fn list(items: impl IntoIterator<Item = Expr>, item: Ty) -> Expr {
        Expr::new(ExprKind::List, items.into_iter().collect(), item.list())
    }

    pub(super) fn tuple(items: Vec<Expr>) -> Expr {
        if items.is_empty() {
            return Expr::unit();
        }
        let ty = Ty::Tuple(items.iter().map(|item| item.ty().clone()).collect());
        Expr::new(ExprKind::Tuple, items, ty)
    }

    /// Calls a function of the runtime that needs no IR and cannot fail.
    pub(super) fn api(function: &'static str, operands: Vec<Expr>, ty: Ty) -> Expr {
        Expr::api_with(Access::None, function, operands, ty)
    }

    pub(super) fn api_with(
        access: Access,
        function: &'static str,
        operands: Vec<Expr>,
        ty: Ty,
    ) -> Expr {
        let call = ApiCall {
            function,
            access,
            fallible: false,
            type_argument: None,
        };
        Expr::new(ExprKind::Api(call), operands, ty)
    }

    /// Calls a function of the runtime that needs no IR and may fail.
    pub(super) fn try_api(function: &'static str, operands: Vec<Expr>, ty: Ty) -> Expr {
        Expr::try_api_with(Access::None, function, operands, ty)
    }

    pub(super) fn try_api_with(
        access: Access,
        function: &'static str,
        operands: Vec<Expr>,
        ty: Ty,
    ) -> Expr {
        let call = ApiCall {
            function,
            access,
            fallible: true,
            type_argument: None,
        };
        Expr::new(ExprKind::Api(call), operands, ty)
    }

    pub(super) fn truth(&self) -> Option<bool> {
        match self.kind() {
            ExprKind::Bool(value) => Some(*value),
            _ => None,
        }
    }

    pub(super) fn present(self) -> Expr {
        if self.ty().is_nullable() {
            return self;
        }
        let ty = self.ty().clone().nullable();
        Expr::new(ExprKind::Present, vec![self], ty)
    }

    pub(super) fn presence(self) -> Expr {
        match self.kind() {
            ExprKind::Null => Expr::bool(false),
            _ if !self.ty().is_nullable() => self.then(Expr::bool(true)),
            _ => Expr::new(ExprKind::IsPresent, vec![self], Ty::Bool),
        }
    }

    pub(super) fn require(self) -> Expr {
        match (self.kind(), self.ty().clone()) {
            (ExprKind::Present, _) => self.operands()[0].clone(),
            (_, Ty::Nullable(inner)) => Expr::new(ExprKind::Require, vec![self], *inner),
            _ => self,
        }
    }

    pub(super) fn not(self) -> Expr {
        match (self.kind(), self.ty().clone()) {
            (ExprKind::Bool(value), _) => Expr::bool(!value),
            (ExprKind::Int(value), Ty::Int(ty)) => Expr::int(!value, ty),
            (ExprKind::Not, _) => self.operands()[0].clone(),
            (_, ty) => Expr::new(ExprKind::Not, vec![self], ty),
        }
    }

    pub(super) fn logical(
        connective: Connective,
        operands: impl IntoIterator<Item = Expr>,
    ) -> Expr {
        let neutral = connective == Connective::And;
        let mut kept = Vec::new();
        for operand in operands {
            match operand.kind() {
                ExprKind::Bool(value) if *value == neutral => {}
                ExprKind::Bool(_) => {
                    kept.push(operand);
                    break;
                }
                ExprKind::Logical(same) if *same == connective => {
                    kept.extend_from_slice(operand.operands())
                }
                _ => kept.push(operand),
            }
        }
        match kept.as_slice() {
            [] => Expr::bool(neutral),
            [only] => only.clone(),
            _ => Expr::new(ExprKind::Logical(connective), kept, Ty::Bool),
        }
    }

    pub(super) fn and(self, other: Expr) -> Expr {
        Expr::logical(Connective::And, [self, other])
    }

    pub(super) fn compare(self, comparison: Comparison, other: Expr) -> Expr {
        Expr::new(ExprKind::Compare(comparison), vec![self, other], Ty::Bool)
    }

    /// Converts a native number as C++ does.
    pub(super) fn cast(self, to: &Ty) -> Expr {
        match (self.kind(), self.ty(), to) {
            (_, from, _) if from == to => self,
            (ExprKind::Bool(value), _, _) => Expr::int((*value).into(), IntTy::I32).cast(to),
            (ExprKind::Int(value), _, Ty::Bool) => Expr::bool(*value != 0),
            (ExprKind::Int(value), _, Ty::Int(ty)) => Expr::int(*value, *ty),
            (ExprKind::Int(value), _, Ty::Float(FloatTy::F32)) => {
                Expr::float((*value as f32).into(), FloatTy::F32)
            }
            (ExprKind::Int(value), _, Ty::Float(ty)) => Expr::float(*value as f64, *ty),
            (ExprKind::Float(bits), _, Ty::Float(ty)) => Expr::float(f64::from_bits(*bits), *ty),
            (_, from, Ty::Bool) => {
                let zero = Expr::index(0).cast(from);
                self.compare(Comparison::NotEqual, zero)
            }
            (_, Ty::Bool, Ty::Float(_)) => self.cast(&Ty::I64).cast(to),
            (_, Ty::Float(_), Ty::Int(ty)) => {
                let past_greatest = ty.largest() as f64 + 1.0;
                let least = if ty.is_signed() { -past_greatest } else { 0.0 };
                let [least, past_greatest] =
                    [least, past_greatest].map(|bound| Expr::float(bound, FloatTy::F64));
                let double = Ty::Float(FloatTy::F64);
                let whole = Expr::try_api(
                    "whole_part",
                    vec![self.cast(&double), least, past_greatest],
                    double,
                );
                Expr::new(ExprKind::Cast, vec![whole], to.clone())
            }
            _ => Expr::new(ExprKind::Cast, vec![self], to.clone()),
        }
    }

    /// `if self { then } else { otherwise }`.
    pub(super) fn choose(self, then: Expr, otherwise: Expr) -> Expr {
        match (self.truth(), then.truth(), otherwise.truth()) {
            (Some(true), ..) => then,
            (Some(false), ..) => otherwise,
            (_, Some(false), _) => self.not().and(otherwise),
            (_, _, Some(false)) => self.and(then),
            _ => {
                let ty = then.ty().clone();
                Expr::new(ExprKind::If, vec![self, then, otherwise], ty)
            }
        }
    }

    /// Evaluates this for its effect or failure, and then `next`.
    pub(super) fn then(self, next: Expr) -> Expr {
        if self.is_trivial() || self == Expr::unit() {
            return next;
        }
        let ty = next.ty().clone();
        Expr::new(ExprKind::Let(None), vec![self, next], ty)
    }
}
