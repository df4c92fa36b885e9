//! Each edit of the trait, made both to the IR and to a snapshot, which must stay alike.

use super::Failure;
use super::snapshot::{Entry, Parts, Snapshot};
use crate::{Attr, EditAttributes, Ir, Name, Type};

/// Tests every edit on a copy of the op at `place`, and says whether the IR could build one.
pub(super) fn check_op<I: Ir>(
    ir: &mut I,
    original: &Snapshot<I>,
    place: usize,
) -> Result<bool, Failure> {
    let entry = &original.ops[place];
    let after = |edit: &str| format!("after {edit} op {place} (`{}`)", entry.parts.name.as_str());
    for (difference, parts) in variants(&entry.parts, &other_types(original)) {
        let copy = format!("a copy, with {difference}, of");
        let when = after(&format!("`create` for {copy}"));
        if let Some(model) = create(ir, original, place, parts, &when)? {
            ir.erase(model.ops[place].op);
            original.expect(ir, &after(&format!("`erase` on {copy}")))?;
        }
    }

    let when = after("`create` for a copy of");
    let Some(mut model) = create(ir, original, place, entry.parts.clone(), &when)? else {
        return Ok(false);
    };
    let (copy, copied_results) = (model.ops[place].op, model.ops[place].results.clone());
    for (&old, &new) in entry.results.iter().zip(&copied_results) {
        ir.replace_uses(old, new);
        let operands = model.ops.iter_mut().flat_map(|entry| &mut entry.operands);
        for operand in operands.filter(|operand| **operand == old) {
            *operand = new;
        }
        model.expect(ir, &after("`replace_uses` on a result of"))?;

        for user in 0..model.ops.len() {
            while let Some(index) = (model.ops[user].operands.iter()).position(|&v| v == new) {
                ir.set_operand(model.ops[user].op, index, old);
                model.ops[user].operands[index] = old;
                model.expect(ir, &after("`set_operand` on a user of"))?;
            }
        }
    }
    for (op, before) in [(entry.op, copy), (copy, entry.op)] {
        ir.move_before(op, before);
        model.ops.swap(place, place + 1);
        model.expect(ir, &after("`move_before` on"))?;
    }
    ir.erase(copy);
    original.expect(ir, &after("`erase` on a copy of"))?;
    Ok(true)
}

/// Types that the IR is likely to have. An IR that works out a result's type from the operands
/// refuses a strange one as it converts it, and only these show that it then ignores the request.
fn other_types<I: Ir>(sample: &Snapshot<I>) -> Vec<Type> {
    const MOST: usize = 10;
    let mut types = vec![
        Type::integer(8),
        Type::integer(32),
        Type::integer(64),
        Type::f32(),
        Type::f64(),
    ];
    for &ty in sample
        .ops
        .iter()
        .flat_map(|entry| &entry.parts.result_types)
    {
        if types.len() < MOST && !types.contains(&ty) {
            types.push(ty);
        }
    }
    types
}

/// Ops like `parts` that an IR may be unable to hold. It must build them as asked or not at all.
fn variants(parts: &Parts, types: &[Type]) -> Vec<(String, Parts)> {
    let mut variants = Vec::new();
    let mut add = |difference: &str, change: &dyn Fn(&mut Parts)| {
        let mut variant = parts.clone();
        change(&mut variant);
        variants.push((difference.to_owned(), variant));
    };
    add("an unknown name", &|parts| {
        parts.name = Name::new("conformance.unknown");
    });
    if !parts.result_types.is_empty() {
        add("a tensor result", &|parts| {
            parts.result_types[0] = Type::tensor(&[2], Type::f32());
        });
        add("an `i7` result", &|parts| {
            parts.result_types[0] = Type::integer(7)
        });
    }
    for (index, &own) in parts.result_types.iter().enumerate() {
        for &other in types.iter().filter(|&&other| other != own) {
            add(&format!("`{other}` for result {index}"), &|parts| {
                parts.result_types[index] = other
            });
        }
    }
    if !parts.properties.is_empty() {
        add("an array for an attribute", &|parts| {
            parts.properties[0].1 = Attr::array(&[Attr::unit()]);
        });
    }
    variants
}

/// Builds an op before the one at `place`, on its operands, and returns the program with it.
fn create<I: Ir>(
    ir: &mut I,
    original: &Snapshot<I>,
    place: usize,
    mut parts: Parts,
    when: &str,
) -> Result<Option<Snapshot<I>>, Failure> {
    let next = &original.ops[place];
    parts.discardable.clear();
    let named = ir.named_location("conformance");
    let locations = [ir.fused_location(&[next.op]), named, I::Location::default()];
    let location = ir.fuse_locations(&locations);
    let (name, types) = (parts.name, &parts.result_types);
    let Some(op) = ir.create(
        next.op,
        name,
        location,
        &next.operands,
        &parts.properties,
        types,
    ) else {
        original.expect(ir, &format!("{when}, which was refused"))?;
        return Ok(None);
    };
    let built = Entry::read(ir, op, next.parent);
    if built.parts.properties.is_empty() && name != next.parts.name {
        // An IR cannot know which attributes are inherent to an op that it does not know.
        std::mem::swap(&mut parts.properties, &mut parts.discardable);
    }
    let wanted = Entry {
        operands: next.operands.clone(),
        parts,
        ..built
    };
    let mut model = original.clone();
    model.ops.insert(place, wanted);
    model.expect(ir, when)?;
    Ok(Some(model))
}

/// Adds, replaces and removes a discardable attribute on every op, and resets its inherent ones.
pub(super) fn check_attributes<I: EditAttributes>(ir: &mut I) -> Result<(), Failure> {
    let original = Snapshot::take(ir, "before any edit of attributes")?;
    let name = Name::new("conformance_mark");
    for (place, entry) in original.ops.iter().enumerate() {
        let after = |edit| {
            format!(
                "after `{edit}` on op {place} (`{}`)",
                entry.parts.name.as_str()
            )
        };
        for value in [Attr::i32(1), Attr::string("two"), Attr::i32_array(&[3])] {
            if ir.accepts_attribute(entry.op, name, value) {
                ir.set_attribute(entry.op, name, value, false);
                let mut model = original.clone();
                let parts = &mut model.ops[place].parts;
                // An IR need not tell the two kinds of attribute apart.
                match ir.is_property(entry.op, name) {
                    true => parts.properties.push((name, value)),
                    false => parts.discardable.push((name, value)),
                }
                model.expect(ir, &after("set_attribute"))?;
            }
        }
        // The second time, the op no longer has it.
        for _ in 0..2 {
            ir.remove_attribute(entry.op, name);
            original.expect(ir, &after("remove_attribute"))?;
        }
        for &(name, value) in &entry.parts.properties {
            ir.set_attribute(entry.op, name, value, true);
            original.expect(ir, &after("set_attribute"))?;
        }
    }
    Ok(())
}
