//! Prints locations. Rules can nest them to any depth, so there is no recursion.

use drr_runtime::Name;
use rustc_hash::FxHashSet;

use super::output::Output;
use crate::document::LocationTable;
use crate::{Body, Location, LocationKind};

enum Piece<'a> {
    Text(&'a str),
    String(Name),
    Location(Location),
}

/// Prints what stands inside `loc(…)`. As MLIR does, it leaves out unknown and repeated parts.
pub(super) fn write(
    output: &mut Output<'_>,
    table: &LocationTable,
    body: &Body,
    location: Location,
) {
    if let Some(index) = location.as_opaque() {
        return output.put(table.get(index).unwrap_or("unknown"));
    }
    let mut pending = vec![Piece::Location(location)];
    while let Some(piece) = pending.pop() {
        match piece {
            Piece::Text(text) => output.put(text),
            Piece::String(name) => output.write(|writer| writer.string(name.as_str().as_bytes())),
            Piece::Location(location) => {
                pending.extend(pieces(table, body, location).into_iter().rev())
            }
        }
    }
}

fn pieces<'a>(table: &'a LocationTable, body: &Body, location: Location) -> Vec<Piece<'a>> {
    let piece = |part| match part {
        LocationKind::Opaque(index) => Piece::Text(table.get(index).unwrap_or("unknown")),
        LocationKind::Named(name) => Piece::String(name),
        LocationKind::Noted(location) => Piece::Location(location),
    };
    let (note, mut parts): (_, Vec<_>) = match body.noted_location(location) {
        Some((note, parts)) => {
            let whole = |part: Location| {
                (part.as_opaque()).map_or(Piece::Location(part), |index| {
                    piece(LocationKind::Opaque(index))
                })
            };
            (Some(note), parts.into_iter().map(whole).collect())
        }
        None => (
            None,
            body.location_parts(location)
                .into_iter()
                .map(piece)
                .collect(),
        ),
    };
    let mut seen = FxHashSet::from_iter(["unknown"]);
    parts.retain(|part| !matches!(*part, Piece::Text(text) if !seen.insert(text)));
    if parts.is_empty() {
        parts.push(Piece::Text("unknown"));
    }
    let mut pieces = match note {
        Some(note) => vec![
            Piece::Text("fused<"),
            Piece::String(note),
            Piece::Text(">["),
        ],
        None if parts.len() == 1 => return parts,
        None => vec![Piece::Text("fused[")],
    };
    pieces.extend(parts.into_iter().flat_map(|part| [part, Piece::Text(", ")]));
    pieces.pop();
    pieces.push(Piece::Text("]"));
    pieces
}
