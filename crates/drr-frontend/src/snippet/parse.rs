//! Turns the text of a C++ snippet into its syntax tree.

use std::iter::Peekable;
use std::rc::Rc;

use pest::Parser;
use pest::iterators::{Pair, Pairs};

use super::expr::{Arithmetic, Comparison, Connective};
use super::literal;
use super::syntax::{Binary, Declarator, Lambda, Path, Segment, Statement, Syntax, Unary};
use super::ty::IntTy;
use grammar::{Grammar, Rule};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "snippet/cpp.pest"]
    pub struct Grammar;
}

const MAX_LENGTH: usize = 64 * 1024;

/// Every later stage recurses over the tree, so its depth is bounded here.
const MAX_DEPTH: usize = 64;

/// Parses statements, of which the last gives the value. `None` if the text is outside the grammar or its limits.
pub fn snippet(text: &str) -> Option<Vec<Statement>> {
    let mut statements = statements(start(Rule::snippet, text)?, 0)?;
    match statements.pop()? {
        Statement::Evaluate(value) => statements.push(Statement::Return(Some(value))),
        other => statements.push(other),
    }
    Some(statements)
}

/// Parses a type, such as an attribute's `storageType`.
pub fn type_name(text: &str) -> Option<Path> {
    path(start(Rule::type_only, text)?)
}

/// Parses a function's declaration into its result, name and parameters.
pub fn signature(text: &str) -> Option<(Path, Path, Vec<Declarator>)> {
    let mut parts = start(Rule::signature, text)?.into_inner();
    let (result, name) = (path(parts.next()?)?, path(parts.next()?)?);
    let parameters = parts.filter(|part| part.as_rule() == Rule::parameter);
    let parameters = parameters.map(|part| declarator(&mut children(part)));
    Some((result, name, parameters.collect::<Option<_>>()?))
}

fn start(rule: Rule, text: &str) -> Option<Pair<'_, Rule>> {
    if text.len() > MAX_LENGTH || nests_too_deeply(text) {
        return None;
    }
    Grammar::parse(rule, text).ok()?.next()
}

/// Bounds pest's recursion, and the time spent on `<` that might open template arguments.
fn nests_too_deeply(text: &str) -> bool {
    let (mut brackets, mut angles) = (0_usize, 0_usize);
    text.bytes().any(|byte| {
        match byte {
            b'(' | b'[' | b'{' => (brackets, angles) = (brackets + 1, 0),
            b')' | b']' | b'}' => brackets = brackets.saturating_sub(1),
            b'<' => angles += 1,
            b'>' => angles = angles.saturating_sub(1),
            b'$' | b'=' | b'|' | b';' => angles = 0,
            _ => {}
        }
        brackets > MAX_DEPTH || angles > MAX_DEPTH
    })
}

fn deeper(depth: usize) -> Option<usize> {
    (depth < MAX_DEPTH).then_some(depth + 1)
}

/// The children of a pair, without the keywords.
fn children(pair: Pair<'_, Rule>) -> Peekable<impl Iterator<Item = Pair<'_, Rule>>> {
    use Rule::{const_word, else_word, for_word, if_word, return_word, template_word};
    let keywords = [
        const_word,
        else_word,
        for_word,
        if_word,
        return_word,
        template_word,
    ];
    pair.into_inner()
        .filter(move |child| !keywords.contains(&child.as_rule()))
        .peekable()
}

fn statements(pair: Pair<'_, Rule>, depth: usize) -> Option<Vec<Statement>> {
    let depth = deeper(depth)?;
    if pair.as_rule() != Rule::statements {
        return Some(vec![statement(pair, depth)?]);
    }
    pair.into_inner()
        .map(|child| statement(child, depth))
        .collect()
}

fn statement(pair: Pair<'_, Rule>, depth: usize) -> Option<Statement> {
    let rule = pair.as_rule();
    let mut parts = children(pair);
    Some(match rule {
        Rule::return_ => Statement::Return(match parts.next() {
            Some(value) => Some(expression(value, depth)?),
            None => None,
        }),
        Rule::if_ => {
            let head = parts.next()?;
            let (declared, condition) = if head.as_rule() == Rule::condition {
                let mut head = children(head);
                (Some(declarator(&mut head)?), head.next()?)
            } else {
                (None, head)
            };
            Statement::If {
                declared,
                condition: expression(condition, depth)?,
                then: statements(parts.next()?, depth)?,
                otherwise: parts
                    .next()
                    .map_or(Some(Vec::new()), |body| statements(body, depth))?,
            }
        }
        Rule::for_ => Statement::For {
            item: declarator(&mut parts)?,
            range: expression(parts.next()?, depth)?,
            body: statements(parts.next()?, depth)?,
        },
        Rule::declaration => {
            let declared = declarator(&mut parts)?;
            let value = match parts.next() {
                None => None,
                Some(value) => Some(match value.as_rule() {
                    Rule::call => Syntax::Call(
                        Box::new(Syntax::Name(declared.ty.clone())),
                        list(value, depth)?,
                    ),
                    Rule::braces => Syntax::Construct(declared.ty.clone(), list(value, depth)?),
                    _ => expression(value, depth)?,
                }),
            };
            Statement::Declare(declared, value)
        }
        Rule::assignment => Statement::Assign(
            parts.next()?.as_str().to_owned(),
            expression(parts.next()?, depth)?,
        ),
        _ => Statement::Evaluate(expression(parts.next()?, depth)?),
    })
}

fn declarator<'i>(parts: &mut impl Iterator<Item = Pair<'i, Rule>>) -> Option<Declarator> {
    let ty = path(parts.next()?)?;
    let name = parts.next().map_or("", |name| name.as_str()).to_owned();
    Some(Declarator { ty, name })
}

fn list(pair: Pair<'_, Rule>, depth: usize) -> Option<Vec<Syntax>> {
    pair.into_inner()
        .map(|item| expression(item, depth))
        .collect()
}

fn expression(pair: Pair<'_, Rule>, depth: usize) -> Option<Syntax> {
    let depth = deeper(depth)?;
    let mut parts = pair.into_inner();
    let value = binary(&mut parts, 0, depth)?;
    if parts.next().is_none() {
        return Some(value);
    }
    let (then, otherwise) = (
        expression(parts.next()?, depth)?,
        expression(parts.next()?, depth)?,
    );
    Some(Syntax::Conditional(Box::new([value, then, otherwise])))
}

enum Infix {
    Logical(Connective),
    Binary(Binary),
}

/// Reads operands for as long as their operators bind at least as tightly as `weakest`.
fn binary(parts: &mut Pairs<'_, Rule>, weakest: u8, mut depth: usize) -> Option<Syntax> {
    let mut left = operand(parts.next()?, depth)?;
    while let Some((strength, operator)) = parts.peek().and_then(|next| infix(next.as_str())) {
        if strength < weakest {
            break;
        }
        parts.next();
        let right = binary(parts, strength + 1, depth)?;
        left = match (operator, left) {
            (Infix::Logical(connective), Syntax::Logical(same, mut operands))
                if same == connective =>
            {
                operands.push(right);
                Syntax::Logical(connective, operands)
            }
            (Infix::Logical(connective), left) => Syntax::Logical(connective, vec![left, right]),
            (Infix::Binary(operator), left) => {
                depth = deeper(depth)?;
                Syntax::Binary(operator, Box::new(left), Box::new(right))
            }
        };
    }
    Some(left)
}

fn infix(text: &str) -> Option<(u8, Infix)> {
    let arithmetic = |strength, operator| (strength, Infix::Binary(Binary::Arithmetic(operator)));
    let comparison = |strength, operator| (strength, Infix::Binary(Binary::Comparison(operator)));
    Some(match text {
        "||" => (1, Infix::Logical(Connective::Or)),
        "&&" => (2, Infix::Logical(Connective::And)),
        "|" => arithmetic(3, Arithmetic::Or),
        "^" => arithmetic(4, Arithmetic::Xor),
        "&" => arithmetic(5, Arithmetic::And),
        "==" => comparison(6, Comparison::Equal),
        "!=" => comparison(6, Comparison::NotEqual),
        "<" => comparison(7, Comparison::Less),
        "<=" => comparison(7, Comparison::LessOrEqual),
        ">" => comparison(7, Comparison::Greater),
        ">=" => comparison(7, Comparison::GreaterOrEqual),
        "<<" => arithmetic(8, Arithmetic::ShiftLeft),
        ">>" => arithmetic(8, Arithmetic::ShiftRight),
        "+" => arithmetic(9, Arithmetic::Add),
        "-" => arithmetic(9, Arithmetic::Subtract),
        "*" => arithmetic(10, Arithmetic::Multiply),
        "/" => arithmetic(10, Arithmetic::Divide),
        "%" => arithmetic(10, Arithmetic::Remainder),
        _ => return None,
    })
}

fn operand(pair: Pair<'_, Rule>, depth: usize) -> Option<Syntax> {
    let mut parts = pair.into_inner();
    // Each prefix and suffix wraps the primary once more.
    let depth = depth + parts.len() - 1;
    deeper(depth)?;
    let mut prefixes = Vec::new();
    let first = loop {
        let part = parts.next()?;
        match part.as_rule() {
            Rule::unary | Rule::cast => prefixes.push(part),
            _ => break part,
        }
    };
    let value = parts.try_fold(primary(first, depth)?, |value, part| {
        suffix(value, part, depth)
    })?;
    prefixes.into_iter().try_rfold(value, prefix)
}

fn prefix(value: Syntax, pair: Pair<'_, Rule>) -> Option<Syntax> {
    let operator = match pair.as_str() {
        "!" => Unary::Not,
        "-" => Unary::Minus,
        "+" => Unary::Plus,
        "~" => Unary::Complement,
        "*" => Unary::Dereference,
        "&" => Unary::Address,
        _ => {
            return Some(Syntax::Cast(
                path(pair.into_inner().next()?)?,
                Box::new(value),
            ));
        }
    };
    Some(Syntax::Unary(operator, Box::new(value)))
}

fn suffix(value: Syntax, pair: Pair<'_, Rule>, depth: usize) -> Option<Syntax> {
    Some(match (pair.as_rule(), value) {
        (Rule::braces, Syntax::Name(ty)) => Syntax::Construct(ty, list(pair, depth)?),
        (Rule::call, callee) => Syntax::Call(Box::new(callee), list(pair, depth)?),
        (Rule::index, range) => Syntax::Index(Box::new(range), Box::new(list(pair, depth)?.pop()?)),
        (_, object) => {
            let mut parts = children(pair);
            Syntax::Method {
                object: Box::new(object),
                through_pointer: parts
                    .next_if(|part| part.as_rule() == Rule::arrow)
                    .is_some(),
                name: segment(parts.next()?)?,
                arguments: parts
                    .next()
                    .map_or(Some(Vec::new()), |call| list(call, depth))?,
            }
        }
    })
}

fn primary(pair: Pair<'_, Rule>, depth: usize) -> Option<Syntax> {
    let text = pair.as_str();
    Some(match pair.as_rule() {
        Rule::placeholder => match text.strip_suffix("...") {
            Some(first) => Syntax::Pack(first[1..].parse().ok()?),
            None => Syntax::Placeholder(text.to_owned()),
        },
        Rule::number => literal::number(text)?,
        Rule::strings => {
            let pieces = pair
                .into_inner()
                .map(|piece| literal::quoted(piece.as_str()));
            Syntax::String(pieces.collect::<Option<_>>()?)
        }
        Rule::character => match literal::quoted(text)?.as_bytes() {
            [byte] => Syntax::Integer(u64::from(*byte), IntTy::I8),
            _ => return None,
        },
        Rule::braces => Syntax::Braces(list(pair, depth)?),
        Rule::group => {
            let mut items = list(pair, depth)?;
            let last = items.pop()?;
            if items.is_empty() {
                return Some(last);
            }
            let effects = items.into_iter().map(Statement::Evaluate);
            Syntax::Sequence(effects.chain([Statement::Return(Some(last))]).collect())
        }
        Rule::lambda => Syntax::Lambda(Rc::new(lambda(pair, depth)?)),
        _ => Syntax::Name(path(pair)?),
    })
}

fn lambda(pair: Pair<'_, Rule>, depth: usize) -> Option<Lambda> {
    let mut lambda = Lambda {
        captures: Vec::new(),
        parameters: Vec::new(),
        result: None,
        body: Vec::new(),
    };
    for part in pair.into_inner() {
        match part.as_rule() {
            Rule::captures => {
                let captures = part.as_str().split(',');
                lambda.captures = captures
                    .map(|capture| capture.split_whitespace().collect())
                    .collect();
            }
            Rule::parameter => lambda.parameters.push(declarator(&mut children(part))?),
            Rule::plain_type => lambda.result = Some(path(part)?),
            Rule::statements => lambda.body = statements(part, depth)?,
            _ => {}
        }
    }
    Some(lambda)
}

fn path(pair: Pair<'_, Rule>) -> Option<Path> {
    if pair.as_rule() == Rule::number {
        return Some(Path::simple(pair.as_str()));
    }
    let mut qualifiers: Vec<Segment> = children(pair).map(segment).collect::<Option<_>>()?;
    Some(Path {
        last: qualifiers.pop()?,
        qualifiers,
    })
}

fn segment(pair: Pair<'_, Rule>) -> Option<Segment> {
    if pair.as_rule() == Rule::integer_words {
        let text = pair
            .as_str()
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        return Some(Segment {
            text,
            arguments: Vec::new(),
        });
    }
    let mut parts = pair.into_inner();
    let text = parts.next()?.as_str().to_owned();
    let arguments = parts.flat_map(children).map(path).collect::<Option<_>>()?;
    Some(Segment { text, arguments })
}
