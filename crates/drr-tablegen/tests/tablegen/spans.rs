//! Values remember where they were written, and the index where names were declared.

use drr_tablegen::Origin;

use crate::load_text;

const TEXT: &str = "def op;
class Call<string s> { string text = s; }
class Rule<dag d> { dag source = d; dag copy = source; }
multiclass Rules<list<string> texts> {
  foreach t = texts in def _#t : Rule<(op:$root  op, $bare, Call<t>:$named)>;
}
defm My : Rules<[\"one\"]>;";

#[test]
fn spans_survive_arguments_fields_and_loops() {
    let loaded = load_text("a.td", TEXT);
    let at = |span| (loaded.sources.slice(span), loaded.sources.line(span));
    let rule = loaded.records.derived_from("Rule").next().unwrap();
    assert_eq!((rule.name(), at(rule.span())), ("My_one", ("_#t", 5)));
    let origins: Vec<_> = rule
        .origins()
        .map(|(origin, span)| (origin, at(span).0))
        .collect();
    assert_eq!(
        origins,
        [
            (Origin::Foreach, "\"one\""),
            (Origin::Defm, "Rules<[\"one\"]>")
        ]
    );

    let dag = rule.dag("copy").unwrap();
    assert_eq!(at(dag.span()), ("(op:$root  op, $bare, Call<t>:$named)", 5));
    assert_eq!(at(dag.name().unwrap().span), ("$root", 5));
    let arguments: Vec<_> = dag
        .args()
        .map(|argument| at(argument.value.span()))
        .collect();
    assert_eq!(arguments, [("op", 5), ("$bare", 5), ("Call<t>", 5)]);
    let call = dag.args().last().unwrap().value.as_def().unwrap();
    assert_eq!(at(call.field("text").unwrap().span()), ("\"one\"", 7));
}

#[test]
fn every_use_of_a_name_refers_to_its_declaration() {
    let loaded = load_text("a.td", TEXT);
    let sources = &loaded.sources;
    let uses = loaded.index.references.iter().map(|it| {
        assert_eq!(sources.slice(it.span), sources.slice(it.target));
        format!("{}:{}", sources.slice(it.span), sources.line(it.target))
    });
    assert_eq!(
        uses.collect::<Vec<_>>().join(" "),
        "s:2 d:3 source:3 texts:4 t:5 Rule:3 op:1 op:1 Call:2 t:5 Rules:4"
    );
}

#[test]
fn a_mistake_marks_its_record_only() {
    let loaded = load_text(
        "a.td",
        "class A<int n> { int v = n; } def Bad : A<Unknown>; def Good : A<1>;",
    );
    let marks: Vec<_> = loaded.records.defs().map(|def| def.has_errors()).collect();
    assert_eq!(marks, [true, false]);
    assert!(
        loaded
            .records
            .get("Bad")
            .unwrap()
            .field("v")
            .unwrap()
            .is_error()
    );
}
