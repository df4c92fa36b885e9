//! The types of MLIR's `quant` dialect, read from their text: `uniform<i8<-127:127>:f32:1, {0.5:3, 0.25}>`.

use super::{Handle, List, float_type, signless_type};
use crate::Type;
use drr_builtin::dialect_body::split_mnemonic;

/// The parts of a type. A `calibrated` one has no storage.
struct Parts {
    storage: &'static str,
    /// The least and greatest stored value, if they are narrower than the storage.
    bounds: Option<(&'static str, &'static str)>,
    expressed: &'static str,
    axis: Option<&'static str>,
    /// Each scale, with its zero point if that is not zero.
    scales: &'static str,
}

/// The mnemonic, and the text between the angle brackets.
fn quantized_text(ty: Type) -> Option<(&'static str, &'static str)> {
    let (_, body) = ty
        .dialect_text()
        .filter(|(dialect, _)| dialect.as_str() == "quant")?;
    let (mnemonic, rest) = split_mnemonic(body);
    Some((mnemonic, rest.trim().strip_prefix('<')?.strip_suffix('>')?))
}

fn parts(ty: Type) -> Option<Parts> {
    let (mnemonic, text) = quantized_text(ty)?;
    if mnemonic == "calibrated" {
        return Some(Parts {
            storage: "",
            bounds: Some(("0", "0")),
            expressed: text.split('<').next()?.trim(),
            axis: None,
            scales: "",
        });
    }
    let (storage, rest) = text.split_at(text.find(['<', ':']).unwrap_or(text.len()));
    let (bounds, rest) = match rest.strip_prefix('<').and_then(|rest| rest.split_once('>')) {
        Some((bounds, rest)) => (bounds.split_once(':'), rest),
        None => (None, rest),
    };
    let (head, scales) = rest.split_once(',').unwrap_or((rest, ""));
    let mut head = head.split(':').skip(1).map(str::trim);
    Some(Parts {
        storage: storage.trim(),
        bounds,
        expressed: head.next().unwrap_or_default(),
        axis: head.next(),
        scales,
    })
}

fn uniform_parts(ty: Type) -> Option<Parts> {
    parts(ty).filter(|_| quantized_text(ty).is_some_and(|(mnemonic, _)| mnemonic == "uniform"))
}

pub fn is_quantized(ty: Type) -> bool {
    quantized_text(ty).is_some()
}

pub fn is_quantized_per_tensor(ty: Type) -> bool {
    uniform_parts(ty).is_some_and(|parts| parts.axis.is_none())
}

pub fn is_quantized_per_axis(ty: Type) -> bool {
    quantized_axis(ty).is_some()
}

pub fn quantized_axis(ty: Type) -> Option<i32> {
    uniform_parts(ty)?.axis?.parse().ok()
}

pub fn quantized_is_signed(ty: Type) -> Option<bool> {
    Some(parts(ty)?.storage.starts_with(['i', 's']))
}

pub fn quantized_storage_type(ty: Type) -> Option<Option<Type>> {
    match parts(ty)?.storage {
        "" => Some(None),
        storage => storage_type(storage).map(Some),
    }
}

/// `i8` and `u8` are both stored as a signless integer.
fn storage_type(storage: &str) -> Option<Type> {
    let width = storage.trim_start_matches(['s', 'u', 'i']).parse().ok()?;
    match storage.get(..2) {
        Some("si") => super::integer_type(width, 1),
        Some("ui") => super::integer_type(width, 2),
        _ => signless_type(width),
    }
}

pub fn quantized_expressed_type(ty: Type) -> Option<Type> {
    float_type(parts(ty)?.expressed)
}

pub fn quantized_bounds(ty: Type) -> Option<[i64; 2]> {
    if let Some((least, greatest)) = parts(ty)?.bounds {
        return Some([least.trim().parse().ok()?, greatest.trim().parse().ok()?]);
    }
    let count = 2_i64.checked_pow(quantized_storage_type(ty)??.bit_width()?)?;
    let least = if quantized_is_signed(ty)? {
        -count / 2
    } else {
        0
    };
    Some([least, least + count - 1])
}

fn scales_and_zero_points(ty: Type) -> Option<impl Iterator<Item = (&'static str, &'static str)>> {
    let entries = uniform_parts(ty)?
        .scales
        .trim_matches([' ', '{', '}'])
        .split(',');
    Some(entries.map(|entry| entry.split_once(':').unwrap_or((entry, "0"))))
}

pub fn quantized_scales(ty: Type) -> Option<List<f64>> {
    scales_and_zero_points(ty)?
        .map(|(scale, _)| scale.trim().parse().ok())
        .collect()
}

pub fn quantized_zero_points(ty: Type) -> Option<List<i64>> {
    scales_and_zero_points(ty)?
        .map(|(_, zero_point)| zero_point.trim().parse().ok())
        .collect()
}
