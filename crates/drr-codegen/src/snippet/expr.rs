//! Prints typed expressions as Rust. Failure is `?`.
//!
//! A list is printed as anything that iterates over its items by value, and is collected only where it is stored.

use drr_frontend::snippet::{
    Access, Arithmetic, Connective, Expr, ExprKind, FloatTy, Function, Helper, RustCode, Signature,
    Ty,
};
use indexmap::{IndexMap, IndexSet};
use proc_macro2::{Ident, Literal, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};

use super::types::{is_copy, owned_type};
use super::{EnumPaths, ident, rust};

/// Longer chains of `&&` or `||` are grouped, because printers and rustc recurse on each link.
const MAX_CHAIN: usize = 16;

pub(super) struct Emitter<'a> {
    helpers: &'a [&'a Helper],
    enums: &'a EnumPaths,
    /// Expressions that are evaluated once, and their initializers.
    constants: IndexMap<Expr, TokenStream>,
    rust_snippets: IndexSet<(&'a RustCode, &'a Ty)>,
    /// What the current function is given of the IR.
    access: Access,
    in_constant: bool,
}

impl<'a> Emitter<'a> {
    pub fn new(helpers: &'a [&'a Helper], enums: &'a EnumPaths) -> Self {
        Emitter {
            helpers,
            enums,
            constants: IndexMap::new(),
            rust_snippets: IndexSet::new(),
            access: Access::None,
            in_constant: false,
        }
    }

    pub fn function_body(&mut self, function: &'a Function) -> TokenStream {
        self.access = function.body.effects().access;
        self.optional(&function.body)
    }

    pub fn constants(&self) -> TokenStream {
        let constants = self
            .constants
            .iter()
            .enumerate()
            .map(|(index, (expr, initializer))| {
                let (name, ty) = (constant_name(index), owned_type(expr.ty()));
                quote!(static #name: api::Constant<#ty> = api::Constant::new(|| #initializer);)
            });
        constants.collect()
    }

    pub fn rust_snippets(&self) -> impl Iterator<Item = rust::Snippet<'a>> {
        self.rust_snippets
            .iter()
            .enumerate()
            .map(|(index, &(code, result))| rust::Snippet {
                name: rust::name(index),
                code,
                result,
            })
    }

    /// Statements that end in an `Option` of the value.
    fn optional(&mut self, expr: &'a Expr) -> TokenStream {
        let (statements, last) = self.statements(expr);
        let mut tokens: Vec<TokenTree> = self.stored(last).into_iter().collect();
        let is_failure_mark = |token: &mut TokenTree| matches!(token, TokenTree::Punct(mark) if mark.as_char() == '?');
        let value = match is_postfix(last) && tokens.pop_if(is_failure_mark).is_some() {
            true => quote!(#(#tokens)*),
            false => quote!(Some(#(#tokens)*)),
        };
        ending(expr, statements, value)
    }

    /// The `let`s that an expression starts with, and what follows them.
    fn statements(&mut self, mut expr: &'a Expr) -> (TokenStream, &'a Expr) {
        let mut statements = TokenStream::new();
        while let (ExprKind::Let(_) | ExprKind::LetMutable(_), [value, rest]) =
            (expr.kind(), expr.operands())
        {
            let (before, value) = self.statements(value);
            let (tokens, ty) = (self.stored(value), owned_type(value.ty()));
            statements.extend(before);
            statements.extend(match expr.kind() {
                ExprKind::Let(Some(name)) => {
                    let name = ident(name);
                    quote!(let #name = #tokens;)
                }
                ExprKind::LetMutable(name) => {
                    let name = ident(name);
                    quote!(let mut #name: #ty = None;)
                }
                _ if *value.ty() == Ty::Unit => quote!(#tokens;),
                _ => quote!(let _ = #tokens;),
            });
            expr = rest;
        }
        (statements, expr)
    }

    /// The value as its owned type, which borrows nothing.
    fn stored(&mut self, expr: &'a Expr) -> TokenStream {
        let tokens = self.value(expr);
        let is_owned = matches!(
            expr.kind(),
            ExprKind::Helper(_)
                | ExprKind::Rust(_)
                | ExprKind::If
                | ExprKind::Let(_)
                | ExprKind::LetMutable(_)
                | ExprKind::Require
        );
        if expr.ty().item().is_some() && !is_owned {
            quote!(api::collect(#tokens)?)
        } else {
            tokens
        }
    }

    fn block(&mut self, expr: &'a Expr) -> TokenStream {
        let (statements, last) = self.statements(expr);
        let value = self.stored(last);
        let body = ending(expr, statements, value);
        quote!({ #body })
    }

    /// The value, fit to stand beside an operator or before a method.
    fn tight(&mut self, expr: &'a Expr) -> TokenStream {
        let tokens = self.value(expr);
        if is_postfix(expr) {
            tokens
        } else {
            quote!((#tokens))
        }
    }

    fn value(&mut self, expr: &'a Expr) -> TokenStream {
        if let Some(constant) = self.constant(expr) {
            return constant;
        }
        self.computed(expr)
    }

    /// Interning takes a hash and a lookup, so what needs no parameter is done once.
    fn constant(&mut self, expr: &'a Expr) -> Option<TokenStream> {
        let is_table = matches!(expr.ty(), Ty::Table(_));
        let is_interned = matches!(
            expr.ty(),
            Ty::Type | Ty::Attr | Ty::Name | Ty::Str | Ty::ApFloat
        );
        if !(is_table || (is_interned && !self.in_constant))
            || expr.is_trivial()
            || !expr.is_constant()
        {
            return None;
        }
        if !self.constants.contains_key(expr) {
            let outer = std::mem::replace(&mut self.in_constant, true);
            let value = self.computed(expr);
            self.in_constant = outer;
            self.constants.insert(expr.clone(), quote!(Some(#value)));
        }
        let name = constant_name(self.constants.get_index_of(expr)?);
        Some(if is_table {
            quote!(#name.as_ref()?)
        } else {
            quote!(#name.get()?)
        })
    }

    fn computed(&mut self, expr: &'a Expr) -> TokenStream {
        let ty = expr.ty();
        match (expr.kind(), expr.operands()) {
            (ExprKind::Bool(value), _) => quote!(#value),
            (ExprKind::Int(value), _) => number(&value.to_string(), ty),
            (ExprKind::Float(bits), _) => float(f64::from_bits(*bits), ty),
            (ExprKind::Str(text), _) => {
                let text = Literal::string(text);
                quote!(#text)
            }
            (ExprKind::Null, _) => {
                let inner = owned_type(ty.non_null());
                quote!(None::<#inner>)
            }
            (ExprKind::Variable(name), _) => variable(name, ty),
            (ExprKind::List, []) if let Ty::List(item) = ty => {
                let item = owned_type(item);
                quote!(api::nothing::<#item>())
            }
            (ExprKind::List, items) => {
                let items = items.iter().map(|item| self.stored(item));
                quote!([#(#items),*])
            }
            (ExprKind::Tuple, items) => {
                let items = items.iter().map(|item| self.stored(item));
                quote!((#(#items,)*))
            }
            (ExprKind::DialectTable, _) => quote!(&dialect::TABLE),
            (ExprKind::ApiFunction(name), _) => {
                let name = format_ident!("{name}");
                quote!(api::#name)
            }
            (ExprKind::Let(_) | ExprKind::LetMutable(_), _) => self.block(expr),
            (ExprKind::If, [condition, then, otherwise]) => {
                let (condition, then, otherwise) = (
                    self.value(condition),
                    self.block(then),
                    self.block(otherwise),
                );
                quote!(if #condition #then else #otherwise)
            }
            (ExprKind::Logical(connective), operands) => self.chain(*connective, operands),
            (ExprKind::Api(_) | ExprKind::Helper(_) | ExprKind::Rust(_), _) => self.call(expr),
            (_, [operand]) => self.unary(expr, operand),
            (_, [left, right]) => self.binary(expr, left, right),
            (kind, _) => unreachable!("{kind:?} has a fixed number of operands"),
        }
    }

    fn unary(&mut self, expr: &'a Expr, operand: &'a Expr) -> TokenStream {
        match expr.kind() {
            ExprKind::Present => {
                let value = self.stored(operand);
                quote!(Some(#value))
            }
            ExprKind::Assign(name) => {
                let (name, value) = (ident(name), self.stored(operand));
                quote!({ #name = #value; true })
            }
            ExprKind::Closure(parameters) => {
                let parameters = parameters.iter().map(|(name, ty)| {
                    let (name, ty) = (ident(name), owned_type(ty));
                    quote!(#name: #ty)
                });
                let body = self.optional(operand);
                quote!(|#(#parameters),*| { #body })
            }
            kind => {
                let value = self.tight(operand);
                match kind {
                    ExprKind::Field(position) => {
                        let position = Literal::usize_unsuffixed(*position);
                        quote!(#value.#position)
                    }
                    ExprKind::IsPresent => quote!(#value.is_some()),
                    ExprKind::Require => quote!(#value?),
                    ExprKind::Not => quote!(!#value),
                    _ => {
                        let ty = owned_type(expr.ty());
                        quote!(#value as #ty)
                    }
                }
            }
        }
    }

    fn binary(&mut self, expr: &'a Expr, left: &'a Expr, right: &'a Expr) -> TokenStream {
        let left = self.tight(left);
        let symbol = match expr.kind() {
            ExprKind::Compare(comparison) => comparison.symbol(),
            ExprKind::Arithmetic(operator) => match (integer_method(*operator), expr.ty()) {
                (Some((method, fallible)), Ty::Int(_)) => {
                    let (method, mut right) = (ident(method), self.value(right));
                    if matches!(operator, Arithmetic::ShiftLeft | Arithmetic::ShiftRight) {
                        right = quote!(u32::try_from(#right).ok()?);
                    }
                    let check = fallible.then(|| quote!(?));
                    return quote!(#left.#method(#right) #check);
                }
                _ => operator.symbol(),
            },
            kind => unreachable!("{kind:?} is not a binary operator"),
        };
        let (symbol, right) = (parse(symbol), self.tight(right));
        quote!(#left #symbol #right)
    }

    fn chain(&mut self, connective: Connective, operands: &'a [Expr]) -> TokenStream {
        let group_size = operands.len().div_ceil(MAX_CHAIN);
        let links = operands.chunks(group_size).map(|group| match group {
            [only] if matches!(only.kind(), ExprKind::Compare(_) | ExprKind::Not) => {
                self.value(only)
            }
            [only] => self.tight(only),
            _ => {
                let inner = self.chain(connective, group);
                quote!((#inner))
            }
        });
        if connective == Connective::And {
            quote!(#(#links)&&*)
        } else {
            quote!(#(#links)||*)
        }
    }

    fn call(&mut self, expr: &'a Expr) -> TokenStream {
        let takes_slices = !matches!(expr.kind(), ExprKind::Api(_));
        // The rewriter is borrowed mutably, so nothing that reads it may be pending while it is used.
        let needs_order = expr.effects().access >= Access::Rewrite;
        let mut statements = TokenStream::new();
        let mut arguments = Vec::new();
        for (position, operand) in expr.operands().iter().enumerate() {
            let is_list = operand.ty().item().is_some();
            let is_closure = matches!(operand.kind(), ExprKind::Closure(_));
            arguments.push(
                if needs_order && operand.effects().access > Access::None && !is_closure {
                    let (name, value) = (format_ident!("_{position}"), self.stored(operand));
                    statements.extend(quote!(let #name = #value;));
                    if is_list && takes_slices {
                        quote!(&#name)
                    } else {
                        quote!(#name)
                    }
                } else if is_list && takes_slices {
                    self.slice(operand)
                } else {
                    self.value(operand)
                },
            );
        }
        let signature = match expr.kind() {
            ExprKind::Helper(signature) => Some(signature),
            _ => None,
        };
        for (argument, parameter) in arguments
            .iter_mut()
            .zip(signature.iter().flat_map(|it| &it.parameters))
        {
            *argument = self.enums.read(parameter, std::mem::take(argument));
        }
        let (callee, access, fallible) = self.callee(expr);
        let ir = match access {
            Access::None => None,
            Access::Read if self.access == Access::Read => Some(quote!(ir)),
            Access::Read => Some(quote!(rewriter.ir())),
            Access::Rewrite | Access::EditAttributes => Some(quote!(rewriter)),
        };
        let (arguments, check) = (ir.into_iter().chain(arguments), fallible.then(|| quote!(?)));
        let mut call = quote!(#callee(#(#arguments),*) #check);
        if let Some(signature) = signature {
            call = self.enums.store(&signature.result, call);
        }
        if statements.is_empty() {
            call
        } else {
            quote!({ #statements #call })
        }
    }

    fn slice(&mut self, list: &'a Expr) -> TokenStream {
        let tokens = match list.kind() {
            ExprKind::Variable(name) => ident(name).into_token_stream(),
            ExprKind::List => self.value(list),
            _ => self.stored(list),
        };
        quote!(&#tokens)
    }

    fn callee(&mut self, expr: &'a Expr) -> (TokenStream, Access, bool) {
        match expr.kind() {
            ExprKind::Api(call) => {
                let name = format_ident!("{}", call.function);
                let argument = call.type_argument.iter().map(owned_type);
                (
                    quote!(api::#name #(::<#argument>)*),
                    call.access,
                    call.fallible,
                )
            }
            ExprKind::Helper(signature) => {
                let name = ident(self.helper_name(signature));
                (quote!(natives.#name), signature.access, true)
            }
            ExprKind::Rust(code) => {
                let name = rust::name(self.rust_snippets.insert_full((code, expr.ty())).0);
                let generics = rust::is_generic(code, expr.ty()).then(|| quote!(::<I>));
                match code.host {
                    Some(_) => (quote!(natives.#name), code.access, true),
                    None => (quote!(super::#name #generics), code.access, true),
                }
            }
            kind => unreachable!("{kind:?} is not a call"),
        }
    }

    fn helper_name(&self, signature: &Signature) -> &'a str {
        let helper = self
            .helpers
            .iter()
            .find(|helper| *helper.signature == *signature);
        &helper
            .expect("the library lists the helpers of all its functions")
            .name
    }
}

/// Before edition 2024, the temporaries of a block's last expression outlive the lists that the block declares.
fn ending(expr: &Expr, statements: TokenStream, value: TokenStream) -> TokenStream {
    fn declares_list(expr: &Expr) -> bool {
        matches!(expr.kind(), ExprKind::Let(_) | ExprKind::LetMutable(_))
            && (expr.operands()[0].ty().item().is_some()
                || expr.operands().iter().any(declares_list))
    }
    if declares_list(expr) {
        quote!(#statements let result = #value; result)
    } else {
        quote!(#statements #value)
    }
}

/// Whether the function must be generic for a reason other than its parameters and its use of the IR.
pub(super) fn mentions_ir_type(expr: &Expr) -> bool {
    expr.ty().is_in_ir() || expr.operands().iter().any(mentions_ir_type)
}

/// Whether the expression is printed with no operator outside brackets.
fn is_postfix(expr: &Expr) -> bool {
    match expr.kind() {
        ExprKind::Int(value) => *value >= 0,
        ExprKind::Float(bits) => f64::from_bits(*bits).is_sign_positive(),
        ExprKind::Arithmetic(operator) => {
            matches!(expr.ty(), Ty::Int(_)) && integer_method(*operator).is_some()
        }
        ExprKind::Api(_) | ExprKind::Helper(_) | ExprKind::Rust(_) => {
            expr.effects().access < Access::Rewrite
        }
        ExprKind::Not
        | ExprKind::Logical(_)
        | ExprKind::Compare(_)
        | ExprKind::Cast
        | ExprKind::If => false,
        ExprKind::Let(_) | ExprKind::LetMutable(_) | ExprKind::Assign(_) | ExprKind::Closure(_) => {
            false
        }
        _ => true,
    }
}

/// The method that cannot panic, and whether it can fail.
fn integer_method(operator: Arithmetic) -> Option<(&'static str, bool)> {
    Some(match operator {
        Arithmetic::Add => ("wrapping_add", false),
        Arithmetic::Subtract => ("wrapping_sub", false),
        Arithmetic::Multiply => ("wrapping_mul", false),
        Arithmetic::Divide => ("checked_div", true),
        Arithmetic::Remainder => ("checked_rem", true),
        Arithmetic::ShiftLeft => ("checked_shl", true),
        Arithmetic::ShiftRight => ("checked_shr", true),
        Arithmetic::And | Arithmetic::Or | Arithmetic::Xor => return None,
    })
}

fn variable(name: &str, ty: &Ty) -> TokenStream {
    let name = ident(name);
    match ty {
        Ty::List(_) => quote!(#name.iter().cloned()),
        _ if is_copy(ty) => quote!(#name),
        _ => quote!(#name.clone()),
    }
}

fn float(value: f64, ty: &Ty) -> TokenStream {
    let name = owned_type(ty);
    let sign = value.is_sign_negative().then(|| quote!(-));
    match ty {
        _ if value.is_nan() => quote!(#sign #name::NAN),
        _ if value.is_infinite() => quote!(#sign #name::INFINITY),
        Ty::Float(FloatTy::F32) => number(&format!("{:?}", value as f32), ty),
        _ => number(&format!("{value:?}"), ty),
    }
}

fn number(digits: &str, ty: &Ty) -> TokenStream {
    parse(&format!("{digits}_{}", owned_type(ty)))
}

fn parse(text: &str) -> TokenStream {
    text.parse()
        .expect("numbers, operators and names are tokens")
}

fn constant_name(index: usize) -> Ident {
    format_ident!("CONSTANT_{index}")
}
