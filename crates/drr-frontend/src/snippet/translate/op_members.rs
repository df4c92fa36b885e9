//! The accessors and builders that ODS generates for an op.

use drr_tablegen::Record;

use super::{Operand, Outcome, Translator, Typed, refuse};
use crate::ods::{self, Argument, Arity, Constraint, Op, Trait, TypeSource, ValueSlot};
use crate::snippet::classes::Class;
use crate::snippet::expr::{Access, Expr};
use crate::snippet::names::accessor_suffix;
use crate::snippet::ty::{IntTy, Ty};

#[derive(Clone, Copy)]
enum Member {
    Operand(usize),
    Result(usize),
    Attribute(usize),
}

impl<'r> Translator<'_, 'r> {
    /// `$name` in one of the op's own constraints.
    pub(super) fn op_argument(&mut self, this: Typed<'r>, name: &str) -> Outcome<Operand<'r>> {
        if let Class::Op(record) = this.class
            && let op = self.context.op(record)
            && let Some(member) = find_member(&op, |own| own == name)
        {
            return match member {
                Member::Attribute(slot) => self
                    .stored_attribute(&op, slot, this.expr)
                    .map(Operand::from),
                _ => Ok(values(&op, member, this.expr).into()),
            };
        }
        refuse(format!("`${name}` has no value here"))
    }

    /// `getName()`, `getNameAttr()` and their setters. `None` if the op has no such member.
    pub(super) fn op_accessor(
        &mut self,
        record: Record<'r>,
        this: Expr,
        accessor: &str,
        arguments: &[Operand<'r>],
    ) -> Option<Outcome<Operand<'r>>> {
        let op = self.context.op(record);
        let (verb, name) = ["get", "set", "remove"]
            .into_iter()
            .find_map(|verb| Some((verb, accessor.strip_prefix(verb)?)))?;
        // A list of regions comes last, so the others keep the indices of their slots.
        let mut regions = op.definition.region_slots.iter();
        if let Some(index) =
            regions.position(|slot| !slot.is_variadic && accessor_suffix(&slot.name) == name)
            && verb == "get"
            && arguments.is_empty()
        {
            return Some(self.invoke(this.into(), "getRegion", [Expr::index(index).into()]));
        }
        let named = |name: &str| find_member(&op, |own| accessor_suffix(own) == name);
        let (member, is_raw) = match named(name) {
            Some(member) => (member, false),
            None => (named(name.strip_suffix("Attr")?)?, true),
        };
        let Member::Attribute(slot) = member else {
            return (verb == "get" && !is_raw && arguments.is_empty())
                .then(|| Ok(values(&op, member, this).into()));
        };
        let name = Operand::from(Expr::name(&op.definition.attributes[slot].name));
        Some(match (verb, is_raw, arguments) {
            ("get", true, []) => self.stored_attribute(&op, slot, this).map(Operand::from),
            ("get", false, []) => return self.attribute_value(&op, slot, this).ok().map(|value| Ok(value.into())),
            ("remove", true, []) => self.invoke(this.into(), "removeAttr", [name]),
            // `setAttr` does not reach a property, which is no attribute in C++.
            ("set", _, [value]) if op.definition.attributes[slot].is_property => {
                self.attribute_argument(&op, slot, value.clone()).map(|value| {
                    let operands = vec![this, Expr::name(&op.definition.attributes[slot].name), value.expr.require()];
                    Expr::api_with(Access::EditAttributes, "set_attribute", operands, Ty::Unit).into()
                })
            }
            ("set", _, [value]) => self.attribute_argument(&op, slot, value.clone()).and_then(|value| {
                self.template(
                    "[](Operation *op, Attribute value) { if (value) op->setAttr($1, value); else op->removeAttr($1); }($0, $2)",
                    &[("$0", this.into()), ("$1", name), ("$2", value.into())],
                )
            }),
            _ => return None,
        })
    }

    /// The attribute itself. MLIR fills in a default when the op is made, unless the attribute is optional.
    fn stored_attribute(&mut self, op: &Op<'r>, slot: usize, this: Expr) -> Outcome<Typed<'r>> {
        let kind = op.attributes[slot].constraint;
        let name = Expr::name(&op.definition.attributes[slot].name);
        let mut stored = Expr::api_with(
            Access::Read,
            "attribute",
            vec![this, name],
            Ty::Attr.nullable(),
        );
        if !Constraint(kind).is_optional() {
            stored = self.or_default(stored, kind)?;
        }
        Ok(self.with_class(stored, Constraint(kind).storage_class()))
    }

    fn or_default(&mut self, stored: Expr, kind: Record<'r>) -> Outcome<Expr> {
        let Some(text) = Constraint(kind).default_text() else {
            return Ok(stored);
        };
        let default = self.constant_attribute(kind, text)?;
        let either = self.share(None, stored.into(), |this, stored| {
            this.choose(
                stored.expr.clone().presence(),
                stored.into(),
                default.into(),
            )
        })?;
        Ok(self.value(either)?.expr)
    }

    /// The attribute's C++ value, by its `convertFromStorage`.
    fn attribute_value(&mut self, op: &Op<'r>, slot: usize, this: Expr) -> Outcome<Typed<'r>> {
        let kind = op.attributes[slot].constraint;
        let mut stored = self.stored_attribute(op, slot, this)?;
        if Constraint(kind).is_on_properties() {
            return Ok(stored.map(Expr::require));
        }
        if stored.is_a("UnitAttr") {
            return Ok(stored.expr.presence().into());
        }
        if Constraint(kind).is_optional() {
            stored.expr = self.or_default(stored.expr, kind)?;
        }
        let (code, value_class) = Constraint(kind).conversion();
        let convert = |this: &mut Self, stored: Typed<'r>| {
            let value = this.share(None, stored, |this, stored| {
                this.template(code, &[("$_self", stored.into())])
            })?;
            let declared = this.context.cpp_type(value_class, &Ty::Unit);
            if declared.ty == Ty::Unit {
                this.value(value)
            } else {
                Ok(Typed::new(
                    this.convert(value, &declared)?.expr,
                    declared.class,
                ))
            }
        };
        match Constraint(kind).is_optional() && Constraint(kind).default_text().is_none() {
            true => self.if_present(stored, convert),
            false => convert(self, stored.map(Expr::require)),
        }
    }

    /// What an argument puts into an attribute slot: an attribute, null, or a plain value to wrap.
    fn attribute_argument(
        &mut self,
        op: &Op<'r>,
        slot: usize,
        argument: Operand<'r>,
    ) -> Outcome<Typed<'r>> {
        let attribute = match argument.is_plain_value() {
            true => self
                .stored(op.attributes[slot].constraint, argument)?
                .into(),
            false => argument,
        };
        self.convert(attribute, &Ty::Attr.nullable().into())
    }

    /// `Op::create(location, …)`. Arguments that fit none of the builders that ODS generates go to a helper.
    pub(super) fn create_op(
        &mut self,
        record: Record<'r>,
        arguments: Vec<Operand<'r>>,
    ) -> Outcome<Operand<'r>> {
        let op = self.context.op(record);
        if let Some((location, rest)) = arguments.split_first()
            && op.definition.regions.is_some()
            && op.definition.successors == Some(0)
            && let Ok(location) = self.convert_to(location.clone(), Ty::Location)
        {
            for type_count in [op.results.len(), 1, 0] {
                if let Some((types, rest)) = rest.split_at_checked(type_count)
                    && let Ok(built) = self.build(&op, location.clone(), types, rest)
                {
                    return Ok(Typed::new(built, Class::Op(record)).into());
                }
            }
            if let Ok(built) = self.build_from_ranges(&op, location, rest) {
                return Ok(Typed::new(built, Class::Op(record)).into());
            }
        }
        let arguments = arguments
            .into_iter()
            .map(|argument| self.helper_argument(argument))
            .collect::<Outcome<_>>()?;
        Ok(self.op_builder(record, arguments).into())
    }

    fn build_from_ranges(
        &mut self,
        op: &Op<'r>,
        location: Expr,
        arguments: &[Operand<'r>],
    ) -> Outcome<Expr> {
        let needs_attributes = op.definition.attributes.iter().any(|slot| slot.required)
            || op.definition.has(Trait::OperandSegments);
        let ([types, operands], false) = (arguments, needs_attributes) else {
            return refuse("the arguments fit no builder");
        };
        let (types, operands) = (
            self.result_types(std::slice::from_ref(types))?,
            self.convert_to(operands.clone(), Ty::Value.list())?,
        );
        let arguments = vec![Expr::name(&op.definition.name), location, types, operands];
        Ok(Expr::try_api_with(
            Access::Rewrite,
            "create_op",
            arguments,
            Ty::Op,
        ))
    }

    fn result_types(&mut self, types: &[Operand<'r>]) -> Outcome<Expr> {
        // A range of values converts to a `TypeRange`, but here it is meant as operands.
        if types
            .iter()
            .filter_map(Operand::typed)
            .any(|given| given.ty().is_in_ir())
        {
            return refuse("the arguments fit no builder");
        }
        match types {
            [only @ Operand::Braces(_)] => self.convert_to(only.clone(), Ty::Type.list()),
            _ => self.convert_to(Operand::Braces(types.to_vec()), Ty::Type.list()),
        }
    }

    fn build(
        &mut self,
        op: &Op<'r>,
        location: Expr,
        types: &[Operand<'r>],
        arguments: &[Operand<'r>],
    ) -> Outcome<Expr> {
        let slots = &op.definition.arguments;
        if !(op.required_argument_count()..=slots.len()).contains(&arguments.len()) {
            return refuse("the arguments fit no builder");
        }
        let is_inferred = types.is_empty() && !op.results.is_empty();
        let mut values = Vec::new();
        for (position, &slot) in slots.iter().enumerate() {
            let value = self.builder_argument(op, slot, arguments.get(position).cloned())?;
            if let Argument::Attribute(slot) = slot
                && is_inferred
                && op.has_own_builders()
                && !self.is_stored_as(&value, op.attributes[slot].constraint)
            {
                return refuse("the op's own builder may convert the attribute");
            }
            values.push(value);
        }
        let built = self.share_all(values, Vec::new(), &mut |this, values| {
            let types = if is_inferred {
                this.inferred_types(op, &values)?
            } else {
                this.result_types(types)?
            };
            let (mut operands, mut attributes) = (Vec::new(), Vec::new());
            for (slot, value) in slots.iter().zip(values) {
                match slot {
                    Argument::Attribute(_) => attributes.push(value.expr),
                    Argument::Operand(_) if value.ty().is_nullable() => {
                        operands.push(Expr::api(
                            "list_of_optional",
                            vec![value.expr],
                            Ty::Value.list(),
                        ));
                    }
                    Argument::Operand(_) => {
                        operands.push(this.convert_to(value.into(), Ty::Value.list())?)
                    }
                }
            }
            let (operands, attributes) = (
                Expr::list(operands, Ty::Value.list()),
                Expr::list(attributes, Ty::Attr.nullable()),
            );
            let arguments = vec![layout(op), location.clone(), operands, attributes, types];
            Ok(Expr::try_api_with(Access::Rewrite, "build_op", arguments, Ty::Op).into())
        })?;
        Ok(self.value(built)?.expr)
    }

    fn builder_argument(
        &mut self,
        op: &Op<'r>,
        slot: Argument,
        argument: Option<Operand<'r>>,
    ) -> Outcome<Typed<'r>> {
        match (slot, argument) {
            (Argument::Operand(slot), argument) => {
                let wanted = slot_type(&op.definition.operands[slot]);
                self.convert(argument.unwrap_or(Operand::Null), &wanted.into())
            }
            (Argument::Attribute(slot), Some(argument)) => {
                self.attribute_argument(op, slot, argument)
            }
            (Argument::Attribute(slot), None) => {
                let kind = op.attributes[slot].constraint;
                match Constraint(kind).default_text() {
                    Some(text) => Ok(self.constant_attribute(kind, text)?.map(Expr::present)),
                    None => Ok(Expr::null(Ty::Attr).into()),
                }
            }
        }
    }

    /// Whether the value is not known to be of another class than the slot's.
    fn is_stored_as(&self, value: &Typed<'r>, kind: Record<'r>) -> bool {
        match self
            .context
            .cpp_type(
                Constraint(kind).storage_class().unwrap_or_default(),
                &Ty::Attr,
            )
            .class
        {
            Class::Builtin(storage) => value.is_a(storage) || value.class == Class::Any,
            _ => true,
        }
    }

    fn inferred_types(&mut self, op: &Op<'r>, arguments: &[Typed<'r>]) -> Outcome<Expr> {
        let Some(sources) = ods::infer_result_types(op) else {
            return refuse("only the op's own builder knows its result types");
        };
        let types = sources
            .iter()
            .map(|source| self.inferred_type(op, source, arguments));
        Ok(Expr::list(types.collect::<Outcome<Vec<_>>>()?, Ty::Type))
    }

    fn inferred_type(
        &mut self,
        op: &Op<'r>,
        source: &TypeSource<'r>,
        arguments: &[Typed<'r>],
    ) -> Outcome<Expr> {
        let ty = match source {
            TypeSource::Built(_, code) => self.template(code, &[])?,
            TypeSource::Transformed(_, code, input) => {
                let input = self.inferred_type(op, input, arguments)?;
                self.share(None, input.into(), |this, input| {
                    this.template(code, &[("$_self", input.into())])
                })?
            }
            TypeSource::Argument(wanted) => {
                let mut given = op.definition.arguments.iter().zip(arguments);
                let Some((_, value)) = given.find(|(slot, _)| *slot == wanted) else {
                    return refuse("an argument is missing");
                };
                let code = match value.ty().non_null() {
                    Ty::Attr => {
                        "isa<TypeAttr>($0) ? cast<TypeAttr>($0).getValue() : cast<TypedAttr>($0).getType()"
                    }
                    Ty::List(_) => "$0.front().getType()",
                    _ => "$0.getType()",
                };
                self.template(code, &[("$0", value.clone().into())])?
            }
        };
        self.convert_to(ty, Ty::Type)
    }
}

fn find_member(op: &Op<'_>, is_wanted: impl Fn(&str) -> bool) -> Option<Member> {
    let definition = &op.definition;
    let position = |slots: &[ValueSlot]| {
        slots
            .iter()
            .position(|slot| !slot.name.is_empty() && is_wanted(&slot.name))
    };
    (position(&definition.operands).map(Member::Operand))
        .or_else(|| position(&definition.results).map(Member::Result))
        .or_else(|| {
            definition
                .attributes
                .iter()
                .position(|slot| is_wanted(&slot.name))
                .map(Member::Attribute)
        })
}

fn slot_type(slot: &ValueSlot) -> Ty {
    match slot.arity {
        Arity::One => Ty::Value,
        Arity::Optional => Ty::Value.nullable(),
        Arity::Variadic => Ty::Value.list(),
    }
}

/// The operands or results in a slot.
fn values(op: &Op<'_>, member: Member, this: Expr) -> Expr {
    let (slots, slot, one, group) = match member {
        Member::Result(slot) => (&op.definition.results, slot, "result", "result_group"),
        Member::Operand(slot) | Member::Attribute(slot) => {
            (&op.definition.operands, slot, "operand", "operand_group")
        }
    };
    if slots[..=slot].iter().all(|slot| slot.arity == Arity::One) {
        return Expr::try_api_with(
            Access::Read,
            one,
            vec![this, Expr::int(slot as i128, IntTy::U32)],
            Ty::Value,
        );
    }
    let all = Expr::api_with(
        Access::Read,
        group,
        vec![this, layout(op), Expr::index(slot)],
        Ty::Value.list(),
    );
    match slots[slot].arity {
        Arity::One => Expr::try_api("first", vec![all], Ty::Value),
        Arity::Optional => Expr::api("first", vec![all], Ty::Value.nullable()),
        Arity::Variadic => all,
    }
}

/// The runtime's description of the op's slots.
fn layout(op: &Op<'_>) -> Expr {
    let definition = &op.definition;
    let marks = |slots: &[ValueSlot], segments| {
        let mark = |slot: &ValueSlot| match slot.arity {
            Arity::One => '1',
            Arity::Optional => '?',
            Arity::Variadic => '*',
        };
        Expr::string(
            definition
                .has(segments)
                .then_some('#')
                .into_iter()
                .chain(slots.iter().map(mark))
                .collect::<String>(),
        )
    };
    let arguments = vec![
        Expr::string(&definition.name),
        marks(&definition.operands, Trait::OperandSegments),
        marks(&definition.results, Trait::ResultSegments),
        Expr::list(
            definition
                .attributes
                .iter()
                .map(|slot| Expr::string(&slot.name)),
            Ty::Str,
        ),
    ];
    Expr::api("op_layout", arguments, Ty::Table("OpLayout"))
}
