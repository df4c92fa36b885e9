//! Compiles the rules of `rules/`, and one file with the mutants of `rules/right.td`.

use std::collections::BTreeSet;
use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

/// Any word of a group can stand for another. A mutant takes one of the next two, or for a constant an odd number.
#[rustfmt::skip]
const GROUPS: [&[&str]; 13] = [
    &["AddIOp", "SubIOp", "MulIOp", "ShLIOp"],
    &["AndIOp", "OrIOp", "XOrIOp", "MinSIOp", "MinUIOp", "RemUIOp", "RemSIOp"],
    &["DivUIOp", "DivSIOp", "ShRUIOp", "ShRSIOp"],
    &["AddFOp", "SubFOp", "MulFOp", "DivFOp"],
    &["ExtSIOp", "ExtUIOp"],
    &["FPToSIOp", "FPToUIOp"],
    &[r#""0.0""#, r#""1.0""#, r#""-1.0""#, r#""2.0""#, r#""0.5""#, r#""-0.0""#],
    &[r#"Overflow<"none">"#, r#"Overflow<"nsw">"#, r#"Overflow<"nuw">"#],
    &[r#"FastMath<"none">"#, r#"FastMath<"nnan">"#, r#"FastMath<"nsz">"#, r#"FastMath<"ninf">"#],
    &[r#"If<"slt">"#, r#"If<"ult">"#, r#"If<"sle">"#, r#"If<"sgt">"#],
    &[r#"Floats<"olt">"#, r#"Floats<"ult">"#, r#"Floats<"uge">"#, r#"Floats<"oge">"#, r#"Floats<"ugt">"#],
    &["<16>", "<32>"],
    &["F32", "F16"],
];

/// Further edits: the order of operands, and a guard removed.
const EDITS: [(&str, &str); 11] = [
    ("$x, $y", "$y, $x"),
    ("$y, $z", "$z, $y"),
    ("$x, $n", "$n, $x"),
    ("Value $x", "Value $y"),
    ("a + b", "a - b"),
    ("a - 1", "a + 1"),
    ("(NotBool $x)", ""),
    ("(IsBool $x)", ""),
    ("(IsPowerOfTwo $c)", ""),
    ("(SameType $x, $y)", ""),
    ("(SameType $result, $x), ", ""),
];

fn main() -> Result<(), Box<dyn Error>> {
    let right = fs::read_to_string("rules/right.td")?;
    let mut text = right.clone();
    for (name, rule) in right
        .lines()
        .filter_map(|line| line.strip_prefix("def ")?.split_once(" : "))
    {
        for (label, mutant) in mutants(rule) {
            text += &format!("def {name}_{label} : {mutant}\n");
        }
    }
    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or("Cargo sets OUT_DIR")?);
    let mutants = folder.join("mutants.td");
    // An unchanged file keeps its time, or Cargo would run this script for ever.
    if fs::read_to_string(&mutants).ok().as_ref() != Some(&text) {
        fs::write(&mutants, text)?;
    }
    println!("cargo::rerun-if-changed=rules/right.td");
    let files = [mutants, "rules/faults.td".into(), "rules/machine.td".into()];
    let mut config = drr_build::Config::new();
    // Each rule is tried alone, so they may shadow and undo each other.
    config.allow("shadowed-rule").allow("endless-rewrite");
    Ok(config.include("rules").compile(&files)?)
}

/// Each mutant with a label such as `AddIOp2_SubIOp`, for the second `AddIOp` made a `SubIOp`.
fn mutants(rule: &str) -> BTreeSet<(String, String)> {
    let neighbours = GROUPS.iter().flat_map(|group| {
        let next = move |index: usize| {
            (1..group.len().min(3))
                .map(move |step| (group[index], group[(index + step) % group.len()]))
        };
        (0..group.len()).flat_map(next)
    });
    let odd = [r#""3.0""#, r#""7.0""#];
    let constants = GROUPS
        .iter()
        .filter(|group| group[0].starts_with('"'))
        .flat_map(|group| group.iter());
    let neighbours = neighbours.chain(constants.flat_map(|&old| odd.map(|new| (old, new))));
    let word = |text: &str| {
        let text = text.replace('-', "Minus").replace('+', "Plus");
        String::from_iter(text.chars().filter(char::is_ascii_alphanumeric))
    };
    let mut mutants = BTreeSet::new();
    for (old, new) in neighbours
        .chain(EDITS)
        .filter(|(_, new)| !new.contains("$y") || rule.contains("$y"))
    {
        let is_whole = |&(at, _): &(usize, &str)| !rule[..at].ends_with('X');
        for (count, (at, _)) in (1..).zip(rule.match_indices(old).filter(is_whole)) {
            let mutant = [&rule[..at], new, &rule[at + old.len()..]].concat();
            mutants.insert((format!("{}_{count}_{}", word(old), word(new)), mutant));
        }
    }
    mutants
}
