//! Translates the decision tree of one root op.
//!
//! Tests become early exits, so a chain of them stays flat. A place is read just before its first use.

use super::names::{Scope, mentions, parameters};
use super::slots::{Side, Slot};
use super::{Emitter, number};
use crate::snippet::{self, docs};
use crate::tree::{Block, Node, Way, weight};
use drr_frontend::model::{Arity, OpId, OpSlot, Place, PlaceId, Rule, Test, TestId};
use drr_frontend::snippet::{FunctionId, Ty};
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use rustc_hash::FxHashMap;

/// Larger blocks are split into functions, since rustc's time grows faster than a function's size.
const MAX_WEIGHT: usize = 160;
/// The most functions and tables in one module.
const GROUP_ITEMS: usize = 64;

impl Emitter<'_> {
    /// A module with the matcher of a root op and the rewrites of its rules. Each is its own unit of
    /// incremental compilation, so an edit to a rule rebuilds little.
    pub(super) fn root_module(&self, root: OpId, block: &Block) -> TokenStream {
        let mut scope = Scope::new();
        let rules = self
            .rules
            .iter()
            .enumerate()
            .filter(|(_, rule)| rule.root == root);
        let rules: Vec<_> = rules.collect();
        let rewrites: Vec<_> = rules
            .iter()
            .copied()
            .map(|(index, rule)| {
                (
                    index,
                    scope.claim(if rule.is_anonymous {
                        "unnamed"
                    } else {
                        &rule.name
                    }),
                )
            })
            .collect();
        let mut matcher = Matcher {
            emitter: self,
            scope,
            rewrites: rewrites.iter().cloned().collect(),
            symbols: symbols(&rules),
            lines: lines(&rules),
            variables: FxHashMap::default(),
            bound: Vec::new(),
            depth: 0,
            items: Vec::new(),
            keeps_locals: false,
        };
        let fits = self.fits(&quote!(op), root);
        let entry = matcher.function(
            &format_ident!("rewrite"),
            quote!(if !#fits { return false; }),
            block,
        );
        let mut items = matcher.items;
        items.extend(rewrites.into_iter().map(|(index, name)| {
            let function = self.rewrite_function(&self.rules[index], &name);
            (name, function)
        }));
        let items = in_groups(&items);
        let (module, doc) = (
            self.names.module(self.set.op(root)),
            format!(" The rules that replace {:?}.", self.set.op(root).name),
        );
        quote! {
            #[doc = #doc]
            #[allow(clippy::collapsible_match)]
            mod #module {
                use super::*;
                #entry
                #items
            }
        }
    }
}

/// The author's symbol for each place that a rewrite reads, or `None` where rules differ.
fn symbols(rules: &[(usize, &Rule)]) -> FxHashMap<PlaceId, Option<String>> {
    let mut symbols = FxHashMap::default();
    for (_, rule) in rules {
        for (&place, (symbol, _)) in rule.variants[0].inputs.iter().zip(&rule.rewrite.inputs) {
            let known: &mut Option<String> =
                symbols.entry(place).or_insert_with(|| Some(symbol.clone()));
            known.take_if(|known| known != symbol);
        }
    }
    symbols
}

/// The `.td` line at which the best rule that has a test asks for it.
fn lines(rules: &[(usize, &Rule)]) -> FxHashMap<TestId, usize> {
    let variants = rules.iter().rev().flat_map(|(_, rule)| &rule.variants);
    let checks = variants.flat_map(|variant| &variant.checks);
    checks.map(|check| (check.test, check.line)).collect()
}

/// Spreads many items over modules, which rustc compiles in parallel, and again only if they change.
fn in_groups(items: &[(Ident, TokenStream)]) -> TokenStream {
    if items.len() <= GROUP_ITEMS {
        return items.iter().map(|(_, item)| item.clone()).collect();
    }
    let group = |(index, items): (usize, &[(Ident, TokenStream)])| {
        let module = format_ident!("group{index}");
        let (names, items): (Vec<_>, Vec<_>) =
            items.iter().map(|(name, item)| (name, item)).unzip();
        quote! {
            #[allow(unused_imports)]
            use #module::{#(#names),*};
            mod #module { use super::*; #(#items)* }
        }
    };
    items.chunks(GROUP_ITEMS).enumerate().map(group).collect()
}

struct Matcher<'a> {
    emitter: &'a Emitter<'a>,
    scope: Scope,
    rewrites: FxHashMap<usize, Ident>,
    symbols: FxHashMap<PlaceId, Option<String>>,
    lines: FxHashMap<TestId, usize>,
    /// The names that each hint has had. One is used again once its variable is out of scope.
    variables: FxHashMap<String, Vec<Ident>>,
    /// The variables in scope.
    bound: Vec<(PlaceId, Ident)>,
    /// The number of labelled blocks around the code being written.
    depth: usize,
    /// Functions and tables that the matcher refers to, with their names.
    items: Vec<(Ident, TokenStream)>,
    /// A local that cannot be read again from the root is in scope, so no code may move to another function.
    keeps_locals: bool,
}

impl Matcher<'_> {
    fn function(&mut self, name: &Ident, prologue: TokenStream, block: &[Node]) -> TokenStream {
        let outer = (
            std::mem::take(&mut self.bound),
            std::mem::take(&mut self.depth),
        );
        let statements = self.block(block);
        (self.bound, self.depth) = outer;
        let body = quote!(#prologue #statements false);
        let capabilities = &self.emitter.capabilities;
        let parameters = parameters(
            &[
                ("rules", quote!(&Rules<N>)),
                ("rewriter", quote!(&mut rt::Rewriter<'_, I>)),
                ("op", quote!(I::Op)),
                ("trail", quote!(&mut info::Trail)),
            ],
            &body,
        );
        quote!(pub(super) fn #name<I: #capabilities, N: Natives<I>>(#parameters) -> bool { #body })
    }

    /// Runs a block in a function of its own, which reads the places that it needs from the root again.
    fn outlined(&mut self, block: &[Node]) -> TokenStream {
        let name = self.scope.claim("part");
        let function = self.function(&name, quote!(), block);
        self.items
            .push((name.clone(), quote!(#[inline(never)] #function)));
        quote!(if #name(rules, rewriter, op, trail) { return true; })
    }

    /// What leaves the current node when a test fails.
    fn give_up(&self) -> TokenStream {
        match self.depth {
            0 => quote!(return false),
            depth => {
                let label = label(depth);
                quote!(break #label)
            }
        }
    }

    fn block(&mut self, block: &[Node]) -> TokenStream {
        if block.len() > 1 && !self.keeps_locals && weight(block) > MAX_WEIGHT {
            let length = (block.len() * MAX_WEIGHT / weight(block) / 2).clamp(1, block.len() - 1);
            return block
                .chunks(length)
                .map(|chunk| self.outlined(chunk))
                .collect();
        }
        let Some((last, earlier)) = block.split_last() else {
            return quote!();
        };
        let mut code: TokenStream = earlier
            .iter()
            .map(|node| self.contained(|this| this.node(node)))
            .collect();
        code.extend(self.node(last));
        code
    }

    /// Code after which matching goes on, whether its tests pass or not.
    fn contained(&mut self, write: impl FnOnce(&mut Self) -> TokenStream) -> TokenStream {
        self.depth += 1;
        let label = label(self.depth);
        let code = self.scoped(write);
        self.depth -= 1;
        if mentions(&code, &label.ident.to_string()) {
            quote!(#label: { #code })
        } else {
            code
        }
    }

    fn scoped(&mut self, write: impl FnOnce(&mut Self) -> TokenStream) -> TokenStream {
        let (bound, keeps_locals) = (self.bound.len(), self.keeps_locals);
        let code = write(self);
        self.bound.truncate(bound);
        self.keeps_locals = keeps_locals;
        code
    }

    fn node(&mut self, node: &Node) -> TokenStream {
        match node {
            Node::Rewrite(way) => self.attempt(*way),
            Node::Nominate(candidate) => {
                let candidate = number(*candidate);
                quote!(shortlist.push(#candidate);)
            }
            Node::Switch(arms) => match &arms[..] {
                [(test, block)] => self.guard(*test, block),
                _ => self.switch(arms, weight(std::slice::from_ref(node)) > MAX_WEIGHT),
            },
            Node::Shortlist { filter, candidates } => {
                let filter = self.contained(|this| {
                    this.keeps_locals = true;
                    this.block(filter)
                });
                let is_large = weight(std::slice::from_ref(node)) > MAX_WEIGHT;
                let numbers = (0..candidates.len()).map(number);
                let arms: Vec<_> = candidates
                    .iter()
                    .map(|block| self.contained(|this| this.arm(block, is_large)))
                    .collect();
                quote! {
                    let mut shortlist = rt::SmallVec::<[u32; 16]>::new();
                    #filter
                    shortlist.sort_unstable();
                    for candidate in shortlist {
                        match candidate { #(#numbers => { #arms })* _ => {} }
                    }
                }
            }
        }
    }

    fn arm(&mut self, block: &[Node], is_large: bool) -> TokenStream {
        if is_large && !self.keeps_locals {
            self.outlined(block)
        } else {
            self.block(block)
        }
    }

    fn attempt(&mut self, way: Way) -> TokenStream {
        let rule = &self.emitter.rules[way.rule];
        let mut code = TokenStream::new();
        let inputs = self.arguments(&rule.variants[way.variant].inputs, &mut code);
        let natives = self
            .emitter
            .rewrite_needs_natives(rule)
            .then(|| quote!(&rules.natives,));
        let (index, rewrite) = (number(way.rule), &self.rewrites[&way.rule]);
        let call = match inputs.is_empty() && natives.is_none() {
            true => quote!(#rewrite),
            false => quote!(|rewriter| #rewrite(rewriter, #natives #(#inputs),*)),
        };
        quote!(#code if rewriter.attempt(#index, #call) { return true; })
    }

    /// One test, and then what follows it.
    fn guard(&mut self, id: TestId, block: &Block) -> TokenStream {
        let emitter = self.emitter;
        let matchers = &emitter.set.matchers;
        let (mut code, give_up, mark) = (TokenStream::new(), self.give_up(), mark(id));
        let (test, reason) = (matchers.test(id), self.reason(id));
        let fails = match *test {
            Test::Producer(..) | Test::Length(..) | Test::Gives(..) => {
                let (question, answer) = (self.question(test, &mut code), self.answer(test));
                let fits = self.fits(test, &mut code).into_iter();
                quote!(#question != #answer #(|| !#fits)*)
            }
            Test::Present(holder) => {
                let optional = self.read(holder, &mut code);
                let content = matchers
                    .find_place(Place::Content(holder))
                    .expect("a test of presence names the content");
                let name = self.bind(content);
                let rest = self.block(block);
                return match mentions(&rest, &name.to_string()) {
                    true => {
                        quote!(#code #reason let Some(#name) = #optional else { #give_up }; #mark #rest)
                    }
                    false => quote!(#code #reason if #optional.is_none() { #give_up; } #mark #rest),
                };
            }
            Test::Native(function, op) => {
                let call = self.call(function, &[op], &mut code);
                let outputs =
                    (0..).map_while(|index| matchers.find_place(Place::Output(id, index)));
                let names: Vec<_> = outputs.map(|place| self.bind(place)).collect();
                self.keeps_locals = true;
                let rest = self.block(block);
                let names = names.iter().map(|name| {
                    if mentions(&rest, &name.to_string()) {
                        quote!(#name)
                    } else {
                        quote!(_)
                    }
                });
                return quote!(#code #reason let Some((#(#names,)*)) = #call else { #give_up }; #mark #rest);
            }
            Test::Absent(place) => {
                let optional = self.read(place, &mut code);
                quote!(#optional.is_some())
            }
            Test::Equal(left, right) => {
                let (left, right) = (self.read(left, &mut code), self.read(right, &mut code));
                quote!(#left != #right)
            }
            Test::Contains(holder, content) => {
                let (holder, content) =
                    (self.read(holder, &mut code), self.read(content, &mut code));
                quote!(!#holder.as_slice().contains(&#content))
            }
            Test::Constant(place, ref constant) => {
                let attribute = self.read(place, &mut code);
                let built = self.call(matchers.builder(constant), &[], &mut code);
                quote!(#built != Some(#attribute))
            }
            Test::Holds(function, ref places) => {
                let call = self.call(function, places, &mut code);
                quote!(#call != Some(true))
            }
            Test::HoldsForEach(function, place) => {
                let values = self.read(place, &mut code);
                let call = self.invoke(function, &[quote!(rewriter.value_type(item))]);
                quote!(#values.iter().any(|&item| #call != Some(true)))
            }
        };
        let rest = self.block(block);
        quote!(#code #reason if #fails { #give_up; } #mark #rest)
    }

    fn switch(&mut self, arms: &[(TestId, Block)], is_large: bool) -> TokenStream {
        let matchers = &self.emitter.set.matchers;
        let mut code = TokenStream::new();
        let first = matchers.test(arms[0].0);
        let mut question = self.question(first, &mut code);
        if let Test::Constant(..) = first {
            let table = format_ident!("{}", self.scope.claim("cases").to_string().to_uppercase());
            let builders = arms
                .iter()
                .filter_map(|(test, _)| match matchers.test(*test) {
                    Test::Constant(_, constant) => Some(snippet::path(
                        &self.emitter.set.library,
                        matchers.builder(constant),
                    )),
                    _ => None,
                });
            question = quote!(#table.position(#question));
            let item = quote!(pub(super) static #table: rt::api::Cases = rt::api::Cases::new(&[#(#builders),*]););
            self.items.push((table, item));
        }
        let mut cases = Vec::new();
        for (position, (id, block)) in arms.iter().enumerate() {
            let test = matchers.test(*id);
            let answer = self
                .answer(test)
                .unwrap_or_else(|| number(position).into_token_stream());
            let (fits, mark) = (self.fits(test, &mut code).into_iter(), mark(*id));
            let body = self.scoped(|this| this.arm(block, is_large));
            let reason = self.reason(*id);
            cases.push(quote!(#reason #answer #(if #fits)* => { #mark #body }));
        }
        quote!(#code match #question { #(#cases)* _ => {} })
    }

    /// The comment before a test.
    fn reason(&self, id: TestId) -> TokenStream {
        let wanted = self.emitter.set.matchers.wanted(id);
        docs::comment(&format!("Line {} wants {wanted}.", self.lines[&id]))
    }

    /// What a test that can share a switch looks at.
    fn question(&mut self, test: &Test, code: &mut TokenStream) -> TokenStream {
        let matchers = &self.emitter.set.matchers;
        match *test {
            Test::Producer(value, _) => {
                let op = self.producer(value, code);
                quote!(rules.kinds.of(rewriter.name(#op)))
            }
            Test::Length(list, _) => {
                let Place::Operand(slot) = matchers.place(list) else {
                    unreachable!("only operands are matched by item")
                };
                let op = self.read(slot.op, code);
                let range = self.emitter.slot_range(&at(Side::Operand, &op, slot));
                quote!(#range.count())
            }
            Test::Constant(place, _) => self.read(place, code),
            Test::Gives(function, ref places, _) => self.call(function, places, code),
            _ => unreachable!("other tests have a question each"),
        }
    }

    /// The pattern that the question must match. A constant has none, as it is built at run time.
    fn answer(&self, test: &Test) -> Option<TokenStream> {
        match *test {
            Test::Producer(_, kind) => Some(self.emitter.kind(kind)),
            Test::Length(_, length) => Some(number(length).into_token_stream()),
            Test::Gives(_, _, value) => {
                let value = Literal::i128_unsuffixed(value);
                Some(quote!(Some(#value)))
            }
            _ => None,
        }
    }

    fn fits(&mut self, test: &Test, code: &mut TokenStream) -> Option<TokenStream> {
        let &Test::Producer(value, kind) = test else {
            return None;
        };
        let op = self.producer(value, code);
        Some(self.emitter.fits(&op, kind))
    }

    fn producer(&mut self, value: PlaceId, code: &mut TokenStream) -> TokenStream {
        let op = self.emitter.set.matchers.find_place(Place::Producer(value));
        self.read(op.expect("a test of a producer names the op"), code)
    }

    fn call(
        &mut self,
        function: FunctionId,
        places: &[PlaceId],
        code: &mut TokenStream,
    ) -> TokenStream {
        let arguments = self.arguments(places, code);
        self.invoke(function, &arguments)
    }

    fn invoke(&self, function: FunctionId, arguments: &[TokenStream]) -> TokenStream {
        snippet::call(
            &self.emitter.set.library,
            function,
            quote!(rewriter.ir()),
            quote!(&rules.natives),
            arguments,
        )
    }

    fn optional_constant(&self, function: FunctionId) -> TokenStream {
        let call = self.invoke(function, &[]);
        match self.emitter.set.library.function(function).result() {
            Ty::Nullable(_) => quote!(#call.flatten()),
            _ => call,
        }
    }

    fn arguments(&mut self, places: &[PlaceId], code: &mut TokenStream) -> Vec<TokenStream> {
        let argument = |&place: &PlaceId| {
            let variable = self.read(place, code);
            if self.is_list(place) {
                quote!(&#variable)
            } else {
                variable
            }
        };
        places.iter().map(argument).collect()
    }

    fn is_list(&self, place: PlaceId) -> bool {
        let set = self.emitter.set;
        match set.matchers.place(place) {
            Place::Operand(slot) => set.op(slot.kind).operands[slot.index].arity == Arity::Variadic,
            Place::Result(slot) => set.op(slot.kind).results[slot.index].arity == Arity::Variadic,
            Place::Results(_) => true,
            _ => false,
        }
    }

    /// The variable that holds a place. If it is not in scope yet, `code` gains its definition.
    fn read(&mut self, id: PlaceId, code: &mut TokenStream) -> TokenStream {
        let emitter = self.emitter;
        let matchers = &emitter.set.matchers;
        let place = matchers.place(id);
        if let Some((_, variable)) = self.bound.iter().find(|(bound, _)| *bound == id) {
            return variable.to_token_stream();
        }
        let source = match (place, matchers.parent(id)) {
            (Place::Root, _) => return quote!(op),
            (Place::Item(..), Some(list)) => matchers.parent(list),
            (_, parent) => parent,
        };
        let source = source
            .map(|source| self.read(source, code))
            .unwrap_or_default();
        let value = match place {
            Place::Producer(_) | Place::OptionalProducer(_) => {
                quote!(rewriter.defining_op(#source))
            }
            Place::Operand(slot) => emitter.read_slot(&at(Side::Operand, &source, slot)),
            Place::Result(slot) => emitter.read_slot(&at(Side::Result, &source, slot)),
            Place::Results(_) => quote!(rewriter.results(#source).collect::<rt::Values<I>>()),
            Place::Attribute(slot, default) => {
                let name = emitter.attribute_name(slot.kind, slot.index);
                let found = quote!(rewriter.attribute(#source, #name));
                match default.map(|function| self.optional_constant(function)) {
                    Some(default) => quote!(match #found { None => #default, found => found }),
                    None => found,
                }
            }
            Place::Item(list, item) => match matchers.place(list) {
                Place::Operand(slot) => emitter.slot_item(&at(Side::Operand, &source, slot), item),
                _ => unreachable!("only operands are matched by item"),
            },
            Place::Content(_) => source,
            Place::Type(_) => quote!(rewriter.value_type(#source)),
            Place::Constant(function) => self.optional_constant(function),
            Place::Root | Place::Output(..) => unreachable!("it is bound before it is read"),
        };
        let (name, give_up) = (self.bind(id), self.give_up());
        code.extend(match place {
            Place::Producer(_) | Place::Content(_) => {
                quote!(let Some(#name) = #value else { #give_up };)
            }
            _ => quote!(let #name = #value;),
        });
        name.into_token_stream()
    }

    fn bind(&mut self, id: PlaceId) -> Ident {
        let hint = self.hint(id);
        let names = self.variables.entry(hint.clone()).or_default();
        let is_free = |name: &&Ident| self.bound.iter().all(|(_, bound)| bound != *name);
        let name = names.iter().find(is_free).cloned();
        let name = name.unwrap_or_else(|| names.push_mut(self.scope.claim(&hint)).clone());
        self.bound.push((id, name.clone()));
        name
    }

    fn hint(&self, id: PlaceId) -> String {
        if let Some(Some(symbol)) = self.symbols.get(&id) {
            return symbol.clone();
        }
        let set = self.emitter.set;
        let or =
            |name: &str, fallback: &str| if name.is_empty() { fallback } else { name }.to_owned();
        match set.matchers.place(id) {
            Place::Operand(slot) => or(&set.op(slot.kind).operands[slot.index].name, "operand"),
            Place::Result(slot) => or(&set.op(slot.kind).results[slot.index].name, "result"),
            Place::Attribute(slot, _) => {
                format!("maybe_{}", set.op(slot.kind).attributes[slot.index].name)
            }
            Place::Content(holder) => self.hint(holder).trim_start_matches("maybe_").to_owned(),
            Place::Item(list, index) => format!("{}_item{index}", self.hint(list)),
            Place::Root | Place::Producer(_) | Place::OptionalProducer(_) => {
                format!("{}_op", self.parent_hint(id))
            }
            Place::Type(_) => format!("{}_type", self.parent_hint(id)),
            Place::Results(_) => "results".to_owned(),
            Place::Output(..) => "output".to_owned(),
            Place::Constant(_) => "default".to_owned(),
        }
    }

    fn parent_hint(&self, id: PlaceId) -> String {
        self.emitter
            .set
            .matchers
            .parent(id)
            .map(|parent| self.hint(parent))
            .unwrap_or_default()
    }
}

fn at(side: Side, op: &TokenStream, slot: OpSlot) -> Slot<'_> {
    Slot {
        side,
        op,
        kind: slot.kind,
        index: slot.index,
    }
}

/// Leaves the trace from which `--explain` tells how far a rule got. One store is cheaper than asking whether it is on.
fn mark(test: TestId) -> TokenStream {
    let index = number(test.0);
    quote!(trail[#index] = true;)
}

fn label(depth: usize) -> syn::Lifetime {
    syn::Lifetime::new(&format!("'level{depth}"), Span::call_site())
}
