//! Turns the syntax of a value into a term. An expected type is a hint, which types empty lists and
//! lets a wrong element be blamed by itself; the caller converts the result.

use super::{Evaluator, Terms};
use crate::limits;
use crate::store::node::{Kind, NodeId, Term};
use crate::store::operator::Operator;
use crate::store::types::{Classes, Type, TypeId};
use crate::stream::Place;
use crate::syntax::{Children, FLOAT_HELP, Rule, Syntax, starts_with_float, syntax_error};

impl Evaluator<'_> {
    pub(super) fn value(&mut self, syntax: Syntax<'_>, expected: TypeId) -> Term {
        self.pasted_value(syntax, expected, false)
    }

    pub(super) fn typed_value(&mut self, syntax: Syntax<'_>, ty: TypeId) -> Term {
        let value = self.value(syntax, ty);
        self.coerce(value, ty)
    }

    /// The name of a record, in which an unknown identifier is text.
    pub(super) fn name_value(&mut self, syntax: Syntax<'_>) -> Term {
        self.pasted_value(syntax, TypeId::STRING, true)
    }

    fn pasted_value(&mut self, syntax: Syntax<'_>, expected: TypeId, is_text: bool) -> Term {
        let mut children = syntax.children();
        let first = self.suffixed_value(&mut children, expected, is_text);
        if children.peek_rule().is_none() {
            return first;
        }
        let ty = self.store[first].ty;
        let is_list = matches!(self.store.types[ty], Type::List(_));
        let mut parts = Terms::from_slice(&[first]);
        for mut children in children
            .map(Syntax::children)
            .filter(|it| it.peek_rule().is_some())
        {
            let part = self.suffixed_value(&mut children, expected, !is_list);
            if is_list && self.store.types.element(self.store[part].ty).is_none() {
                parts.push(
                    self.reject(self.mismatch("a list to paste to a list", part), part.place),
                );
            } else {
                parts.push(part);
            }
        }
        if is_list {
            return self.build(
                Kind::Operation(Operator::ListConcat, TypeId::ANY),
                ty,
                &parts,
                syntax.place(),
            );
        }
        for part in &mut parts {
            *part = self.pasted_text(*part);
        }
        self.concatenate(&parts, syntax.place())
    }

    fn pasted_text(&mut self, part: Term) -> Term {
        match self.store.types[self.store[part].ty] {
            Type::String => part,
            Type::List(_) | Type::Dag => self.reject(
                self.mismatch("a string, a number or a def to paste", part),
                part.place,
            ),
            _ => self.build(
                Kind::Operation(Operator::Cast, TypeId::STRING),
                TypeId::STRING,
                &[part],
                part.place,
            ),
        }
    }

    pub(super) fn concatenate(&mut self, parts: &[Term], place: Place) -> Term {
        self.build(
            Kind::Operation(Operator::StrConcat, TypeId::ANY),
            TypeId::STRING,
            parts,
            place,
        )
    }

    fn suffixed_value(
        &mut self,
        children: &mut Children<'_>,
        expected: TypeId,
        is_text: bool,
    ) -> Term {
        let has_suffix = |rest: &Children<'_>| {
            matches!(
                rest.peek_rule(),
                Some(Rule::field_name | Rule::slice | Rule::braced_ranges)
            )
        };
        let simple = children.required();
        let place = simple.place();
        let expected = if has_suffix(children) {
            TypeId::ANY
        } else {
            expected
        };
        if matches!(simple.rule(), Rule::string | Rule::code) && self.sources.has_lost_bytes() {
            self.require_whole_text(place);
        }
        let mut value = match simple.rule() {
            Rule::identifier => match children.optional(Rule::arguments) {
                Some(arguments) => self.instance(simple, arguments),
                None => self.look_up(simple, is_text && !has_suffix(children)),
            },
            Rule::string => self.string(simple),
            Rule::code => {
                let text = self.sources.slice(self.span(place));
                self.make_string(text.get(2..text.len() - 2).unwrap_or_default(), true, place)
            }
            Rule::integer => self.integer(simple),
            Rule::list => self.list(simple, expected),
            Rule::dag => self.dag(simple),
            Rule::operation => self.operation(simple, expected),
            Rule::bits => self.bits(simple),
            _ => NodeId::UNSET.at(place),
        };
        while has_suffix(children) {
            let suffix = children.required();
            let (whole, place) = (value, place.to(suffix.place()));
            value = match suffix.rule() {
                Rule::field_name => self.field_access(whole, suffix, place),
                Rule::slice => self.slice(whole, suffix, place),
                _ => self.bit_range(whole, suffix, place),
            };
        }
        value
    }

    /// A comment may hold any bytes, but in a value they would become other text.
    #[cold]
    fn require_whole_text(&mut self, place: Place) {
        if self
            .sources
            .slice(self.span(place))
            .contains(char::REPLACEMENT_CHARACTER)
        {
            let error = self.error("unreadable-file", "this text is not UTF-8", place);
            self.report(error.note("save the file as UTF-8"));
        }
    }

    fn string(&mut self, syntax: Syntax<'_>) -> Term {
        let (written, place) = (self.text(syntax), syntax.place());
        let inside = &written[1..written.len() - 1];
        if memchr::memchr2(b'\\', b'"', inside.as_bytes()).is_none() {
            return self.make_string(inside, false, place);
        }
        let mut text = String::with_capacity(inside.len());
        let mut characters = inside.char_indices();
        while let Some((offset, character)) = characters.next() {
            match character {
                // One literal ends, and the next one continues the string.
                '"' => drop(characters.find(|&(_, next)| next == '"')),
                '\\' => match characters.next().map_or('\\', |(_, escaped)| escaped) {
                    'n' => text.push('\n'),
                    't' => text.push('\t'),
                    escaped @ ('\\' | '\'' | '"') => text.push(escaped),
                    other => {
                        let start = place.start as usize + 1 + offset;
                        let place = Place::new(start, start + 1 + other.len_utf8());
                        let error = syntax_error(self.stream, place, "this is not an escape");
                        self.report(error.note(r#"the escapes are \\, \', \", \t and \n"#));
                    }
                },
                _ => text.push(character),
            }
        }
        self.make_string(&text, false, place)
    }

    pub(super) fn integer(&mut self, syntax: Syntax<'_>) -> Term {
        let (text, place) = (self.text(syntax), syntax.place());
        if let Some(digits) = text.strip_prefix("0b") {
            let bits: Terms = digits
                .bytes()
                .rev()
                .map(|digit| NodeId::bit(digit == b'1').at(place))
                .collect();
            return self.make_bits(&bits, place);
        }
        // A literal may fill all 64 bits.
        let number = match text.strip_prefix("0x") {
            Some(digits) => u64::from_str_radix(digits, 16).map(u64::cast_signed),
            None if text.starts_with('-') => text.parse(),
            None => text.parse().map(u64::cast_signed),
        };
        match number {
            Ok(number) => self.make_int(number, place),
            Err(_) => self.fail("out-of-range", "this number does not fit in 64 bits", place),
        }
    }

    fn list(&mut self, syntax: Syntax<'_>, expected: TypeId) -> Term {
        let written = syntax
            .child(Rule::type_name)
            .map(|ty| self.look_up_type(ty));
        let wanted = written
            .or(self.store.types.element(expected))
            .unwrap_or(TypeId::ANY);
        let (mut elements, mut common) = (Terms::new(), TypeId::ANY);
        for child in syntax
            .children()
            .filter(|child| child.rule() == Rule::value)
        {
            let mut element = self.value(child, wanted);
            let ty = self.store[element].ty;
            if !self.store.is_convertible(ty, wanted) {
                element = self.reject(self.type_mismatch(wanted, element), element.place);
            } else {
                element = self.unify(&mut common, element, "like the elements before it");
            }
            elements.push(element);
        }
        if elements.is_empty() && wanted == TypeId::ANY && !self.follows_typed_operand {
            self.note_extension(
                "needs the type of this list, as in `[]<int>`",
                syntax.place(),
            );
        }
        // Elements that each fit may have a common type that does not, such as `int` for `bits`.
        let deduced =
            Some(common).filter(|&it| it != TypeId::ANY && self.store.is_convertible(it, wanted));
        self.make_list(
            &elements,
            written.or(deduced).unwrap_or(wanted),
            syntax.place(),
        )
    }

    /// Widens `common` to cover `value`, or reports that they have nothing in common.
    pub(super) fn unify(&mut self, common: &mut TypeId, value: Term, reason: &str) -> Term {
        let Some(ty) = self.store.common_type(*common, self.store[value].ty) else {
            let wanted = format!("{} {reason}", self.describe_type(*common));
            return self.reject(self.mismatch(&wanted, value), value.place);
        };
        *common = ty;
        value
    }

    fn dag(&mut self, syntax: Syntax<'_>) -> Term {
        let mut pairs = Terms::new();
        let mut children = syntax.children();
        while let Some(child) = children.next() {
            let unset = NodeId::UNSET.at(child.place());
            let (value, symbol) = match child.rule() {
                Rule::symbol => (unset, Some(child)),
                _ => (
                    self.value(child, TypeId::ANY),
                    children.optional(Rule::label),
                ),
            };
            let name = symbol.map_or(unset, |it| {
                self.make_string(&self.text(it)[1..], false, it.place())
            });
            pairs.extend([value, name]);
        }
        self.make(Kind::Dag, TypeId::DAG, &pairs, syntax.place())
    }

    fn bits(&mut self, syntax: Syntax<'_>) -> Term {
        let mut bits = Terms::new();
        for child in syntax.children() {
            let value = self.value(child, TypeId::ANY);
            if value.is_error() || !self.within(limits::BITS, bits.len(), value.place) {
                return NodeId::ERROR.at(syntax.place());
            }
            match self.store.types[self.store[value].ty] {
                Type::Bits(width) => bits.extend(
                    (0..width as usize)
                        .rev()
                        .map(|index| self.bit_of(value, index)),
                ),
                _ => bits.push(self.coerce(value, TypeId::BIT)),
            }
        }
        bits.reverse();
        self.make_bits(&bits, syntax.place())
    }

    fn field_access(&mut self, whole: Term, field_name: Syntax<'_>, place: Place) -> Term {
        let name = self.intern(field_name);
        let owners = match (
            self.store.as_def(whole),
            &self.store.types[self.store[whole].ty],
        ) {
            (Some(def), _) => Classes::from_slice(&[def]),
            (_, Type::Record(classes)) => classes.clone(),
            (_, Type::Any) if !whole.is_unset() => return NodeId::ERROR.at(place),
            _ => {
                let error = self.mismatch("a record before `.`", whole);
                let is_float = starts_with_float(self.stream.slice(place));
                return self.reject(
                    if is_float {
                        error.note(FLOAT_HELP)
                    } else {
                        error
                    },
                    place,
                );
            }
        };
        let Some(field) = owners.iter().find_map(|&owner| self.field_of(owner, name)) else {
            self.report_unknown_field(&owners, name, field_name.place());
            return NodeId::ERROR.at(place);
        };
        self.refer(field_name.place(), field.declared_at);
        self.build(Kind::Field(name), field.ty, &[whole], place)
    }

    fn slice(&mut self, list: Term, slice: Syntax<'_>, place: Place) -> Term {
        let ty = self.store[list].ty;
        let Some(element) = self.store.types.element(ty) else {
            return self.reject(self.mismatch("a list before `[`", list), place);
        };
        let is_single = slice.children().count() == 1;
        let mut parts = Terms::new();
        for range in slice.children().filter(|child| child.rule() == Rule::range) {
            let mut bounds = range.children();
            let first = self.value(bounds.required(), TypeId::ANY);
            let part = if let Some(last) = bounds.next() {
                let bounds = [
                    self.coerce(first, TypeId::INT),
                    self.typed_value(last, TypeId::INT),
                ];
                let ty = self.store.types.list(TypeId::INT);
                self.build(Kind::InclusiveRange, ty, &bounds, range.place())
            } else if let Type::List(_) = self.store.types[self.store[first].ty] {
                let ty = self.store.types.list(TypeId::INT);
                self.coerce(first, ty)
            } else {
                let index = self.coerce(first, TypeId::INT);
                if is_single {
                    return self.build(Kind::Element, element, &[list, index], place);
                }
                self.make_list(&[index], TypeId::INT, range.place())
            };
            parts.push(part);
        }
        let indices_type = self.store.types.list(TypeId::INT);
        let indices = self.build(
            Kind::Operation(Operator::ListConcat, TypeId::ANY),
            indices_type,
            &parts,
            slice.place(),
        );
        self.build(Kind::Slice, ty, &[list, indices], place)
    }

    fn bit_range(&mut self, whole: Term, ranges: Syntax<'_>, place: Place) -> Term {
        let indices = self.bit_indices(ranges);
        let width = match self.store.types[self.store[whole].ty] {
            _ if whole.is_error() || indices.is_empty() => return NodeId::ERROR.at(place),
            Type::Bits(width) => i64::from(width),
            Type::Int | Type::Any => 64,
            _ => return self.reject(self.mismatch("`bits` or `int` before `{`", whole), place),
        };
        if let Some(index) = indices.iter().find(|&&index| index >= width) {
            return self.fail(
                "out-of-range",
                format!("there is no bit {index} among {width} bits"),
                place,
            );
        }
        let bits: Terms = indices
            .iter()
            .map(|&index| self.bit_of(whole, index as usize))
            .collect();
        self.make_bits(&bits, place)
    }

    /// The indices in `ranges`, the last one written first. There are none after an error.
    pub(super) fn bit_indices(&mut self, ranges: Syntax<'_>) -> Vec<i64> {
        let numbers = self.range_numbers(ranges.children()).unwrap_or_default();
        numbers
            .into_iter()
            .rev()
            .map(|(number, _)| number)
            .collect()
    }

    /// What a `foreach` goes through: a list, a range, or ranges in braces.
    pub(super) fn iteration_list(&mut self, syntax: Syntax<'_>) -> Term {
        let place = syntax.place();
        let numbers = if syntax.rule() == Rule::braced_ranges {
            self.range_numbers(syntax.children())
        } else if syntax.children().count() == 2 {
            self.range_numbers([syntax])
        } else {
            let value = self.value(syntax.children().required(), TypeId::ANY);
            return match self.store[value].kind {
                Kind::Int(_) => self.make_list(&[value], TypeId::INT, place),
                _ if self.store.types.element(self.store[value].ty).is_some() => value,
                _ => self.reject(self.mismatch("a list or a range", value), place),
            };
        };
        let Some(numbers) = numbers else {
            return NodeId::ERROR.at(place);
        };
        let elements: Terms = numbers
            .into_iter()
            .map(|(number, place)| self.make_int(number, place))
            .collect();
        self.make_list(&elements, TypeId::INT, place)
    }

    /// Every number in ranges whose bounds must be known now, with the place of its range.
    fn range_numbers<'t>(
        &mut self,
        ranges: impl IntoIterator<Item = Syntax<'t>>,
    ) -> Option<Vec<(i64, Place)>> {
        let mut numbers = Vec::new();
        for range in ranges {
            let mut bounds = range.children();
            let first = self.range_bound(bounds.required())?;
            let last = bounds
                .next()
                .map_or(Some(first), |last| self.range_bound(last))?;
            let length = numbers
                .len()
                .saturating_add(first.abs_diff(last) as usize + 1);
            if !self.within(limits::LIST_LENGTH, length, range.place())
                || !self.spend(length - numbers.len(), range.place())
            {
                return None;
            }
            let step = (last - first).signum();
            numbers.extend(
                (0..=(last - first).abs()).map(|index| (first + index * step, range.place())),
            );
        }
        Some(numbers)
    }

    fn range_bound(&mut self, syntax: Syntax<'_>) -> Option<i64> {
        let bound = self.typed_value(syntax, TypeId::INT);
        let (code, problem) = match self.store.as_int(bound) {
            Some(number @ 0..) => return Some(number),
            Some(_) => ("out-of-range", "the bound of a range cannot be negative"),
            None if self.store[bound].has_error => return None,
            None => (
                "unresolved-value",
                "the bound of this range must be a known number; `!range` can wait for a variable",
            ),
        };
        self.fail(code, problem, syntax.place());
        None
    }
}
