//! Reads `api.txt`, the typed table of MLIR's and LLVM's API. Its header explains the format.
//!
//! Lines are indexed by name up front and parsed when first used, so a small file pays for little.

use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashMap;

use super::expr::Access;
use super::ty::Ty;

pub static TABLE: LazyLock<Table> = LazyLock::new(|| Table::index(include_str!("api.txt")));

pub struct Table {
    classes: FxHashMap<&'static str, BuiltinClass>,
    lines: FxHashMap<&'static str, Vec<Line>>,
}

/// A class of types, attributes, values or ops.
pub struct BuiltinClass {
    pub name: &'static str,
    parents: &'static str,
    /// The body of `isa`. A root has none.
    pub test: Option<Body>,
    /// The name in MLIR text, for a float type.
    pub float_name: Option<&'static str>,
}

struct Line {
    text: &'static str,
    callee: Callee,
    entry: OnceLock<Entry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee {
    Function,
    /// A method of this receiver.
    Method(&'static str),
    /// A static member of this class.
    Static(&'static str),
}

/// One overload.
pub struct Entry {
    pub callee: Callee,
    pub receiver: Option<Shape>,
    pub parameters: Vec<Shape>,
    pub result: Shape,
    pub body: Body,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Body {
    Runtime {
        function: &'static str,
        access: Access,
        fallible: bool,
        is_generic: bool,
        /// The slots of all ops that it takes last.
        slots: Option<Slots>,
        takes_element_types: bool,
    },
    /// C++ in terms of other entries.
    Definition(&'static str),
}

/// Which attribute slots of each op a function of the runtime is told of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slots {
    /// Those that are no attributes in C++.
    Properties,
    /// All others.
    Inherent,
    /// The one that holds a constant's value.
    ConstantValue,
}

/// A type in the table.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Plain(Ty),
    Class(&'static str),
    /// `T` or `U`.
    Variable(usize),
    List(Box<Shape>),
    /// The rest of the first argument, from some item on.
    Iterator,
    Nullable(Box<Shape>),
    /// The parameter and the result.
    Function(Box<[Shape; 2]>),
    Builder,
    /// Whatever the definition gives.
    Auto,
}

impl Table {
    fn index(text: &'static str) -> Table {
        let mut table = Table {
            classes: FxHashMap::default(),
            lines: FxHashMap::default(),
        };
        for line in text
            .lines()
            .filter(|line| !line.is_empty() && !line.starts_with('#'))
        {
            if let Some(class) = BuiltinClass::parse(line) {
                table.classes.insert(class.name, class);
                continue;
            }
            let head = line.split_once('(').map_or(line, |(head, _)| head);
            let (callee, names) = match (head.split_once('.'), head.split_once("::")) {
                (Some((receiver, names)), _) => (Callee::Method(receiver), names),
                (_, Some((class, names))) => (Callee::Static(class), names),
                _ => (Callee::Function, head),
            };
            for name in names.split(' ') {
                table.lines.entry(name).or_default().push(Line {
                    text: line,
                    callee,
                    entry: OnceLock::new(),
                });
            }
        }
        table
    }

    pub fn class(&self, name: &str) -> Option<&BuiltinClass> {
        self.classes.get(name)
    }

    /// The entries of this name, in the order in which they are tried.
    pub fn overloads(&self, name: &str) -> impl Iterator<Item = &Entry> + use<'_> {
        self.lines.get(name).into_iter().flatten().map(Line::entry)
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.lines.keys().copied()
    }

    /// Whether `class` is `ancestor` or derives from it.
    pub fn derives(&self, class: &str, ancestor: &str) -> bool {
        class == ancestor
            || self
                .class(class)
                .is_some_and(|class| class.parents().any(|parent| self.derives(parent, ancestor)))
    }
}

impl BuiltinClass {
    fn parse(line: &'static str) -> Option<BuiltinClass> {
        if let Some(rest) = line.strip_prefix("float ") {
            let (name, float_name) = rest.split_once(' ')?;
            return Some(BuiltinClass {
                name,
                parents: "FloatType",
                test: None,
                float_name: Some(float_name),
            });
        }
        let rest = line.strip_prefix("class ")?;
        let (head, test) = rest
            .split_once(" = ")
            .map_or((rest, None), |(head, test)| (head, Some(Body::parse(test))));
        let (name, parents) = head.split_once(" : ").unwrap_or((head, ""));
        Some(BuiltinClass {
            name,
            parents,
            test,
            float_name: None,
        })
    }

    fn parents(&self) -> impl Iterator<Item = &'static str> {
        self.parents.split_terminator(", ")
    }

    pub fn ty(&self) -> Ty {
        match (
            self.name,
            self.parents().next().and_then(|parent| TABLE.class(parent)),
        ) {
            (_, Some(parent)) => parent.ty(),
            ("Type", _) => Ty::Type,
            ("Attribute", _) => Ty::Attr,
            ("Value", _) => Ty::Value,
            _ => Ty::Op,
        }
    }
}

impl Line {
    fn entry(&self) -> &Entry {
        self.entry.get_or_init(|| {
            self.parse()
                .unwrap_or_else(|| panic!("api.txt is malformed: {}", self.text))
        })
    }

    fn parse(&self) -> Option<Entry> {
        let (_, rest) = self.text.split_once('(')?;
        let (parameters, rest) = rest.split_once(") -> ")?;
        let (result, body) = rest.split_once(" = ")?;
        Some(Entry {
            callee: self.callee,
            receiver: match self.callee {
                Callee::Method(receiver) => Some(Shape::parse(receiver)?),
                _ => None,
            },
            parameters: parameters
                .split_terminator(", ")
                .map(Shape::parse)
                .collect::<Option<_>>()?,
            result: Shape::parse(result)?,
            body: Body::parse(body),
        })
    }
}

impl Body {
    fn parse(text: &'static str) -> Body {
        if let Some(code) = text
            .strip_prefix("{ ")
            .and_then(|text| text.strip_suffix(" }"))
        {
            return Body::Definition(code);
        }
        let access = match text.split(['(', ',', ')']).nth(1) {
            None | Some("elements") => Access::None,
            Some("ir") => Access::Read,
            Some("rewriter") => Access::Rewrite,
            Some(_) => Access::EditAttributes,
        };
        let function = text.split(['(', '<', '?']).next().unwrap_or(text);
        Body::Runtime {
            function,
            access,
            fallible: text.ends_with('?'),
            is_generic: text.contains("<T>"),
            takes_element_types: text.contains("(elements)"),
            slots: match text.split([',', ')']).nth(1) {
                Some(" properties") => Some(Slots::Properties),
                Some(" inherent") => Some(Slots::Inherent),
                _ => None,
            },
        }
    }
}

impl Shape {
    fn parse(text: &'static str) -> Option<Shape> {
        let within = |open: &str| text.strip_prefix(open)?.strip_suffix('>');
        if let Some(inner) = text.strip_suffix('?') {
            return Some(Shape::Nullable(Box::new(Shape::parse(inner)?)));
        }
        if let Some(item) = within("List<") {
            return Some(Shape::List(Box::new(Shape::parse(item)?)));
        }
        if let Some((parameter, result)) = within("Fn<").and_then(|inner| inner.split_once(':')) {
            return Some(Shape::Function(Box::new([
                Shape::parse(parameter)?,
                Shape::parse(result)?,
            ])));
        }
        Some(match text {
            "T" => Shape::Variable(0),
            "U" => Shape::Variable(1),
            "Iterator" => Shape::Iterator,
            "Builder" => Shape::Builder,
            "auto" => Shape::Auto,
            _ => Ty::of_plain_cpp(text)
                .map(Shape::Plain)
                .or_else(|| Some(Shape::Class(TABLE.class(text)?.name)))?,
        })
    }
}
