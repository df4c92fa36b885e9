//! Makes calls of each line of the API table, as `table/calls.txt` directs. Its header explains the format.

use std::collections::BTreeSet;

use crate::{kind, Outcome};

/// A C++ expression over inputs, for both g++ and drr to evaluate.
#[derive(Clone)]
pub struct Probe {
    /// The line of the API table that it calls. Empty for a probe of the language.
    pub line: String,
    pub inputs: Vec<String>,
    pub code: String,
    /// What g++ is given, which differs for a name that MLIR has dropped.
    pub cpp_code: String,
    pub preconditions: Vec<String>,
    /// Conditions under which drr's documented limits stop the rule.
    pub limits: Vec<String>,
    /// The inputs that are sizes, and must be small.
    pub small: Vec<usize>,
    pub edits: bool,
    /// Whether it has other types than the line, so that drr may leave it to a helper.
    pub is_variant: bool,
}

/// `Owner.name name(Parameters)`, in the table or in `calls.txt`, where the parameters may be left out.
struct Head<'a> {
    /// With its `.` or `::`.
    owner: &'a str,
    names: Vec<&'a str>,
    parameters: Option<&'a str>,
}

impl<'a> Head<'a> {
    fn parse(text: &'a str) -> Self {
        let (callee, parameters) = match text.split_once('(') {
            Some((callee, rest)) => (callee, rest.split(')').next()),
            None => (text, None),
        };
        let (owner, names) = callee.split_at(callee.rfind(['.', ':']).map_or(0, |end| end + 1));
        Head {
            owner,
            names: names.split(' ').collect(),
            parameters,
        }
    }

    fn covers(&self, line: &Head<'_>, name: &str) -> bool {
        self.owner == line.owner
            && self.names.contains(&name)
            && self
                .parameters
                .is_none_or(|own| line.parameters == Some(own))
    }
}

#[derive(Default)]
struct Block<'a> {
    heads: Vec<&'a str>,
    directives: Vec<(&'a str, &'a str)>,
}

struct Directives<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Directives<'a> {
    fn all(&self, wanted: &'a str) -> impl Iterator<Item = &'a str> + '_ {
        let given = self.0.iter().filter(move |(word, _)| *word == wanted);
        given.map(|(_, text)| *text)
    }

    fn items(&self, wanted: &'a str) -> impl Iterator<Item = &'a str> + '_ {
        self.all(wanted).flat_map(|text| text.split(", "))
    }
}

/// One name of one line, or a probe of the language.
struct Subject<'a> {
    line: &'a str,
    owner: &'a str,
    name: &'a str,
    /// The receiver comes first.
    parameters: Vec<&'a str>,
    spellings: Vec<String>,
    directives: Directives<'a>,
}

const DIRECTIVES: &[&str] = &[
    "as", "cpp", "edits", "for", "limit", "of", "on", "only", "requires", "small",
];

/// The probes of the table, in its order, and then those of the language.
pub fn probes(table: &str, calls: &str) -> Outcome<Vec<Probe>> {
    let blocks = blocks(calls)?;
    let heads = || {
        blocks
            .iter()
            .flat_map(|block| block.heads.iter().map(move |head| (block, *head)))
    };
    let mut unused: BTreeSet<(&str, &str)> = heads()
        .filter(|(_, head)| !head.starts_with('('))
        .flat_map(|(_, head)| {
            Head::parse(head)
                .names
                .into_iter()
                .map(move |name| (head, name))
        })
        .collect();
    let mut subjects = Vec::new();
    for line in content(table).filter(|line| !line.starts_with("__")) {
        let (head, spellings) = declared(table, line);
        for &name in &head.names {
            let mut directives = Vec::new();
            for (block, text) in heads().filter(|(_, text)| Head::parse(text).covers(&head, name)) {
                unused.remove(&(text, name));
                directives.extend(&block.directives);
            }
            let receiver = head
                .owner
                .strip_suffix('.')
                .filter(|owner| *owner != "Builder");
            subjects.push(Subject {
                line,
                owner: head.owner,
                name,
                parameters: receiver
                    .into_iter()
                    .chain(list(head.parameters.unwrap_or_default()))
                    .collect(),
                spellings: spellings.clone(),
                directives: Directives(directives),
            });
        }
    }
    if !unused.is_empty() {
        return Err(format!("calls.txt names what the table lacks: {unused:?}").into());
    }
    for (block, head) in heads() {
        if let Some((parameters, code)) = head
            .strip_prefix('(')
            .and_then(|rest| rest.split_once(") "))
        {
            subjects.push(Subject {
                line: "",
                owner: "",
                name: "",
                parameters: list(parameters),
                spellings: vec![code.to_owned()],
                directives: Directives(block.directives.clone()),
            });
        }
    }
    Ok(subjects.iter().flat_map(Subject::probes).collect())
}

/// The lines that are no comments.
pub fn content(text: &str) -> impl Iterator<Item = &str> {
    text.lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn list(text: &str) -> Vec<&str> {
    text.split_terminator(", ").collect()
}

fn blocks(calls: &str) -> Outcome<Vec<Block<'_>>> {
    let mut blocks = Vec::new();
    let mut block = Block::default();
    for line in calls
        .lines()
        .filter(|line| !line.starts_with('#'))
        .chain([""])
    {
        if let Some(directive) = line.strip_prefix("    ") {
            let (word, text) = directive.split_once(' ').unwrap_or((directive, ""));
            if !DIRECTIVES.contains(&word) {
                return Err(format!("calls.txt has no directive `{word}`").into());
            }
            block.directives.push((word, text));
            continue;
        }
        if line.is_empty() || !block.directives.is_empty() {
            blocks.push(std::mem::take(&mut block));
        }
        block
            .heads
            .extend(Some(line).filter(|line| !line.is_empty()));
    }
    Ok(blocks)
}

/// What a line of the table declares, and how that is called unless `calls.txt` says otherwise.
fn declared<'a>(table: &'a str, line: &'a str) -> (Head<'a>, Vec<String>) {
    let words: Vec<&str> = line.split(' ').collect();
    let (class, root, third) = match words[..] {
        ["class", class, ..] => (class, root_class(table, class), None),
        ["float", class, ..] => (class, "Type", Some(format!("$0 == {class}::get($_ctxt)"))),
        _ => return (Head::parse(line), vec!["CALL".to_owned()]),
    };
    let head = Head {
        owner: "",
        names: vec![class],
        parameters: Some(root),
    };
    let second = third.unwrap_or_else(|| format!("dyn_cast<{class}>($0)"));
    (head, vec![format!("isa<{class}>($0)"), second])
}

fn root_class<'a>(table: &'a str, class: &'a str) -> &'a str {
    let declaration = format!("class {class} : ");
    let parents = table
        .lines()
        .find_map(|line| line.strip_prefix(&declaration));
    let parent = parents.and_then(|parents| parents.split([' ', ',']).next());
    parent.map_or(class, |parent| root_class(table, parent))
}

impl Subject<'_> {
    fn probes(&self) -> Vec<Probe> {
        let mut own: Vec<Vec<&str>> = self.directives.all("only").map(list).collect();
        if own.is_empty() {
            own.push(self.parameters.clone());
        }
        let mut signatures: Vec<(Vec<String>, &str)> = Vec::new();
        let mut add = |parameters: &[&str], argument, replaces_numbers: bool| {
            let substitute = |core: &str| match core {
                "T" | "U" => str::to_owned(argument),
                _ if replaces_numbers && kind::is_number(core) => str::to_owned(argument),
                _ => core.to_owned(),
            };
            let kinds = parameters
                .iter()
                .map(|own| kind::map_core(own, &substitute));
            signatures.push((kinds.collect(), argument));
        };
        own.iter()
            .for_each(|parameters| add(parameters, "int64_t", false));
        self.directives
            .all("of")
            .for_each(|other| add(&list(other), "int64_t", false));
        for receiver in self.directives.items("on") {
            add(&[&[receiver], &own[0][1..]].concat(), "int64_t", false);
        }
        let words = self.line.split(|letter: char| !letter.is_alphanumeric());
        let is_generic = self.line.is_empty() || words.into_iter().any(|word| word == "T");
        for argument in self.directives.items("for") {
            add(&own[0], argument, !is_generic);
        }

        let mut spellings: Vec<&str> = self.directives.all("as").collect();
        if spellings.is_empty() {
            spellings.extend(self.spellings.iter().map(String::as_str));
        }
        let mut probes: Vec<Probe> = Vec::new();
        for (position, (kinds, argument)) in signatures.iter().enumerate() {
            for spelling in &spellings {
                let probe = self.probe(kinds, argument, spelling, position >= own.len());
                if !probes
                    .iter()
                    .any(|known| (&known.inputs, &known.code) == (&probe.inputs, &probe.code))
                {
                    probes.push(probe);
                }
            }
        }
        probes
    }

    fn probe(
        &self,
        kinds: &[String],
        type_argument: &str,
        spelling: &str,
        is_variant: bool,
    ) -> Probe {
        let (mut inputs, mut arguments) = (Vec::new(), Vec::new());
        for kind in kinds {
            arguments.push(match kind.as_str() {
                "Fn<T:bool>" => "[](auto item) { return item > 1; }".to_owned(),
                "Fn<T:U>" => "[](auto item) { return item / 2; }".to_owned(),
                _ => {
                    let (input, argument) = kind::view(kind, &format!("${}", inputs.len()));
                    inputs.push(input.to_owned());
                    argument
                }
            });
        }
        let name = self.name;
        let callee = match (self.owner, self.owner.ends_with('.')) {
            ("Builder.", _) => format!("$_builder.{name}"),
            (_, true) if kinds[0] == "Operation" => format!("{}->{name}", arguments.remove(0)),
            (_, true) => format!("{}.{name}", arguments.remove(0)),
            (owner, _) => format!("{owner}{name}"),
        };
        let call = match (name.strip_prefix("operator"), arguments.as_slice()) {
            (Some("[]"), _) => "$0[$1]".to_owned(),
            (Some("_range"), _) => "to_vector($0)".to_owned(),
            (Some(symbol), [only]) => format!("{symbol}{only}"),
            (Some(symbol), [left, right]) => format!("{left} {symbol} {right}"),
            _ => "NAME(ARGS)".to_owned(),
        };
        let fill = |text: &str| {
            (text.replace("CALL", &call).replace("NAME", &callee))
                .replace("ARGS", &arguments.join(", "))
                .replace("<T>", &format!("<{type_argument}>"))
                .replace(", )", ")")
        };
        let code = fill(spelling);
        let conditions = |word| {
            let written = self.directives.all(word).map(fill);
            written
                .map(|text| text.replace("RESULT", &format!("({code})")))
                .collect()
        };
        Probe {
            line: self.line.to_owned(),
            inputs,
            cpp_code: fill(self.directives.all("cpp").next().unwrap_or(spelling)),
            preconditions: conditions("requires"),
            limits: conditions("limit"),
            small: self
                .directives
                .items("small")
                .filter_map(|input| input[1..].parse().ok())
                .collect(),
            edits: self.directives.all("edits").next().is_some(),
            is_variant,
            code,
        }
    }
}
