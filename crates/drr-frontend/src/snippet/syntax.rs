//! The syntax tree of a C++ snippet.

use std::fmt;
use std::rc::Rc;

use super::expr::{Arithmetic, Comparison, Connective};
use super::ty::{FloatTy, IntTy};

#[derive(Clone, Debug)]
pub enum Syntax {
    Integer(u64, IntTy),
    Float(f64, FloatTy),
    String(String),
    /// `$0` or `$_self`, with its dollar sign.
    Placeholder(String),
    /// `$N...`.
    Pack(usize),
    Name(Path),
    /// `f(x)`.
    Call(Box<Syntax>, Vec<Syntax>),
    /// `T{x}`.
    Construct(Path, Vec<Syntax>),
    Braces(Vec<Syntax>),
    /// A method call. Reading a field, as in `pair.first`, counts as a call without arguments.
    Method {
        object: Box<Syntax>,
        through_pointer: bool,
        name: Segment,
        arguments: Vec<Syntax>,
    },
    Index(Box<Syntax>, Box<Syntax>),
    Unary(Unary, Box<Syntax>),
    Binary(Binary, Box<Syntax>, Box<Syntax>),
    /// A chain of `&&` or `||`, kept flat because TableGen pastes long ones together.
    Logical(Connective, Vec<Syntax>),
    Conditional(Box<[Syntax; 3]>),
    Cast(Path, Box<Syntax>),
    Lambda(Rc<Lambda>),
    /// `(a, b)`: statements whose value is that of their `return`.
    Sequence(Vec<Statement>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Not,
    Minus,
    Plus,
    Complement,
    Dereference,
    Address,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Arithmetic(Arithmetic),
    Comparison(Comparison),
}

#[derive(Clone, Debug)]
pub struct Lambda {
    /// Each as it is written without spaces, such as `=` or `&name`.
    pub captures: Vec<String>,
    pub parameters: Vec<Declarator>,
    pub result: Option<Path>,
    pub body: Vec<Statement>,
}

impl Lambda {
    /// Whether the lambda has its own copy of the variable.
    pub fn copies(&self, variable: &str) -> bool {
        let lists = |wanted: &str| self.captures.iter().any(|capture| capture == wanted);
        lists(variable) || (lists("=") && !lists(&format!("&{variable}")))
    }
}

#[derive(Clone, Debug)]
pub struct Declarator {
    pub ty: Path,
    pub name: String,
}

#[derive(Clone, Debug)]
pub enum Statement {
    Evaluate(Syntax),
    Return(Option<Syntax>),
    Declare(Declarator, Option<Syntax>),
    Assign(String, Syntax),
    If {
        declared: Option<Declarator>,
        condition: Syntax,
        then: Vec<Statement>,
        otherwise: Vec<Statement>,
    },
    For {
        item: Declarator,
        range: Syntax,
        body: Vec<Statement>,
    },
}

/// A qualified name, or a type without its `const`, `*` and `&`.
#[derive(Clone, Debug)]
pub struct Path {
    pub qualifiers: Vec<Segment>,
    pub last: Segment,
}

#[derive(Clone, Debug)]
pub struct Segment {
    pub text: String,
    pub arguments: Vec<Path>,
}

/// The namespaces whose members the API table describes.
const LIBRARY_NAMESPACES: &[&str] = &[
    "mlir", "llvm", "std", "detail", "matchers", "OpTrait", "util", "APIntOps", "quant",
];

impl Path {
    pub fn simple(text: &str) -> Self {
        Segment {
            text: text.to_owned(),
            arguments: Vec::new(),
        }
        .into()
    }

    pub fn name(&self) -> &str {
        &self.last.text
    }

    /// The qualifiers that are not namespaces of MLIR, LLVM or the standard library.
    pub fn own_qualifiers(&self) -> impl DoubleEndedIterator<Item = &str> {
        let texts = self.qualifiers.iter().map(|segment| segment.text.as_str());
        texts.filter(|text| !LIBRARY_NAMESPACES.contains(text))
    }

    /// Whether this could name something in the API table.
    pub fn is_in_library(&self) -> bool {
        self.own_qualifiers().next().is_none()
    }

    /// `A::B` for `A::B::c`.
    pub fn parent(&self) -> Option<Path> {
        let (last, qualifiers) = self.qualifiers.split_last()?;
        Some(Path {
            qualifiers: qualifiers.to_vec(),
            last: last.clone(),
        })
    }
}

impl From<Segment> for Path {
    fn from(last: Segment) -> Self {
        Path {
            qualifiers: Vec::new(),
            last,
        }
    }
}

impl fmt::Display for Path {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for qualifier in self
            .qualifiers
            .iter()
            .filter(|segment| segment.text != "mlir")
        {
            write!(out, "{qualifier}::")?;
        }
        self.last.fmt(out)
    }
}

impl fmt::Display for Segment {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)?;
        if !self.arguments.is_empty() {
            let arguments: Vec<String> = self.arguments.iter().map(Path::to_string).collect();
            write!(out, "<{}>", arguments.join(", "))?;
        }
        Ok(())
    }
}
