//! Talks to the server over an in-memory connection, as an editor would.

use std::thread::{self, JoinHandle};

use drr_tablegen::Options;
use lsp_server::{Connection, Message, Notification, Request, ResponseError};
use serde_json::{Value, json};
use tempfile::TempDir;

const OPS: &str = r#"include "mlir/IR/OpBase.td"
def Kit : Dialect { let name = "kit"; }
def FlipOp : Op<Kit, "flip"> {
  let summary = "Turns over";
  let arguments = (ins I32:$in);
  let results = (outs I32:$out);
}
"#;

const RULES: &str = r#"include "mlir/IR/PatternBase.td"
include "ops.td"
/* 𝄞 */ def Twice : Pat<(FlipOp (FlipOp I32:$value)), (replaceWithValue $value)>;
"#;

struct Editor {
    connection: Connection,
    server: JoinHandle<std::io::Result<()>>,
    folder: TempDir,
    requests: i32,
}

impl Editor {
    /// Starts a session with `RULES` open, and `OPS` in an include directory.
    fn start() -> Self {
        let capabilities = json!({ "textDocument": {
            "hover": { "contentFormat": ["markdown"] },
            "publishDiagnostics": { "relatedInformation": true },
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
        } });
        let mut editor = Self::with_files(&[("op defs/ops.td", OPS)]);
        let settings = json!({ "includeDirs": ["op defs"] });
        let params = json!({ "rootUri": editor.uri(""), "capabilities": capabilities, "initializationOptions": settings });
        editor.request("initialize", params).unwrap();
        editor.notify("initialized", json!({}));
        editor.open("rules.td", RULES);
        assert_eq!(editor.diagnostics("rules.td"), [""; 0]);
        editor
    }

    /// Starts a session of an editor with no capabilities, and with no settings.
    fn start_plain(files: &[(&str, &str)]) -> Self {
        let mut editor = Self::with_files(files);
        let folders = json!([{ "uri": editor.uri(""), "name": "project" }]);
        editor
            .request(
                "initialize",
                json!({ "rootUri": null, "workspaceFolders": folders }),
            )
            .unwrap();
        editor
    }

    fn with_files(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        let (connection, other_end) = Connection::memory();
        let builtin_dir = folder.path().join("cache");
        let server = thread::spawn(move || {
            drr_lsp::serve_connection(&other_end, &Options::default(), &builtin_dir)
        });
        Self {
            connection,
            server,
            folder,
            requests: 0,
        }
    }

    fn uri(&self, name: &str) -> String {
        format!("file://{}/{name}", self.folder.path().display()).replace(' ', "%20")
    }

    fn notify(&self, method: &str, params: Value) {
        self.connection
            .sender
            .send(Notification::new(method.into(), params).into())
            .unwrap();
    }

    fn request(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        self.requests += 1;
        self.connection
            .sender
            .send(Request::new(self.requests.into(), method.into(), params).into())
            .unwrap();
        loop {
            if let Message::Response(response) = self.connection.receiver.recv().unwrap() {
                return response.response_result;
            }
        }
    }

    fn open(&self, name: &str, text: &str) {
        let document =
            json!({ "uri": self.uri(name), "languageId": "tablegen", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    fn edit(&self, text: &str) {
        let document = json!({ "uri": self.uri("rules.td"), "version": 2 });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [{ "text": text }] }),
        );
    }

    /// The next diagnostics of a file, each as `line:column code: message`.
    fn diagnostics(&self, name: &str) -> Vec<String> {
        loop {
            if let Message::Notification(note) = self.connection.receiver.recv().unwrap()
                && note.params["uri"] == self.uri(name)
            {
                let describe = |it: &Value| {
                    format!(
                        "{} {}: {}",
                        start(&it["range"]),
                        text(&it["code"]),
                        text(&it["message"])
                    )
                };
                return note.params["diagnostics"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(describe)
                    .collect();
            }
        }
    }

    /// Asks at the end of the last `before` in `document`, which is the text of `rules.td`.
    fn ask(&mut self, method: &str, document: &str, before: &str) -> Value {
        self.request(&format!("textDocument/{method}"), self.at(document, before))
            .unwrap()
    }

    fn at(&self, document: &str, before: &str) -> Value {
        let head = &document[..document.rfind(before).unwrap() + before.len()];
        let column = head.rsplit('\n').next().unwrap().encode_utf16().count();
        let position = json!({ "line": head.matches('\n').count(), "character": column });
        json!({ "textDocument": { "uri": self.uri("rules.td") }, "position": position })
    }

    /// Each edit of a `WorkspaceEdit`, as `file line:column-column text`.
    fn edits(&self, edit: &Value) -> Vec<String> {
        let files = edit["changes"].as_object().unwrap().iter();
        let edits = files
            .flat_map(|(uri, edits)| edits.as_array().unwrap().iter().map(move |it| (uri, it)));
        let describe = |(uri, edit): (&String, &Value)| {
            let (file, range) = (uri.strip_prefix(&self.uri("")).unwrap(), &edit["range"]);
            format!(
                "{file} {}-{} {}",
                start(range),
                range["end"]["character"],
                text(&edit["newText"])
            )
        };
        edits.map(describe).collect()
    }

    fn rename(&mut self, document: &str, before: &str, name: &str) -> Result<Vec<String>, String> {
        let mut params = self.at(document, before);
        params["newName"] = name.into();
        let edit = self
            .request("textDocument/rename", params)
            .map_err(|error| error.message)?;
        Ok(self.edits(&edit))
    }

    /// The labels offered at the end of `typed`, which is appended to `RULES`; the best first.
    fn completions(&mut self, typed: &str) -> Vec<String> {
        let document = format!("{RULES}{typed}");
        self.edit(&document);
        let mut items = self.ask("completion", &document, typed)["items"]
            .as_array()
            .unwrap()
            .clone();
        items.sort_by_key(|item| item["sortText"].to_string());
        items
            .iter()
            .map(|item| text(&item["label"]).to_owned())
            .collect()
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn start(range: &Value) -> String {
    format!("{}:{}", range["start"]["line"], range["start"]["character"])
}

#[test]
fn diagnostics_follow_edits_also_in_a_broken_file() {
    let editor = Editor::start();
    editor.edit(
        &RULES
            .replace("/* 𝄞 */", "def Broken = ;/* 𝄞 */")
            .replace("(FlipOp I32", "(FlopOp I32"),
    );
    assert_eq!(
        editor.diagnostics("rules.td"),
        [
            "2:11 syntax-error: expected `:`, `;` or `{`, found `=`",
            "2:48 unknown-name: there is no def or variable named `FlopOp`\ndid you mean `FlipOp`?",
        ]
    );
    editor.edit(RULES);
    assert_eq!(editor.diagnostics("rules.td"), [""; 0]);
}

#[test]
fn an_unsaved_mistake_in_an_include_shows_at_the_include() {
    let editor = Editor::start();
    editor.open("op defs/ops.td", &format!("{OPS}def Kit;"));
    assert_eq!(
        editor.diagnostics("rules.td"),
        ["1:8 duplicate-name: in ops.td: `Kit` is already defined"]
    );
    editor.notify(
        "textDocument/didClose",
        json!({ "textDocument": { "uri": editor.uri("op defs/ops.td") } }),
    );
    assert_eq!(editor.diagnostics("rules.td"), [""; 0]);
}

#[test]
fn definitions_are_found_across_includes() {
    let mut editor = Editor::start();
    for (before, file, at) in [
        ("(Fl", "op defs/ops.td", "2:4"),
        ("\"op", "op defs/ops.td", "0:0"),
        ("$va", "rules.td", "2:45"),
    ] {
        let location = editor.ask("definition", RULES, before);
        assert_eq!(
            (text(&location["uri"]), start(&location["range"])),
            (&*editor.uri(file), at.to_owned())
        );
    }
    assert_eq!(editor.ask("definition", RULES, "/*"), Value::Null);
}

#[test]
fn a_built_in_definition_is_a_file_that_opens_cleanly() {
    let mut editor = Editor::start();
    let location = editor.ask("definition", RULES, ": Pa");
    let name = "cache/mlir/IR/PatternBase.td";
    assert_eq!(location["uri"], editor.uri(name));
    let written = std::fs::read_to_string(editor.folder.path().join(name)).unwrap();
    let line = written
        .lines()
        .nth(location["range"]["start"]["line"].as_u64().unwrap() as usize)
        .unwrap();
    assert!(line.starts_with("class Pat<"), "{line}");
    editor.open(name, &written);
    assert_eq!(editor.diagnostics(name), [""; 0]);
}

#[test]
fn hover_describes_ops_symbols_and_classes() {
    let mut editor = Editor::start();
    let mut hover =
        |before| text(&editor.ask("hover", RULES, before)["contents"]["value"]).to_owned();
    assert_eq!(
        hover("(Fl"),
        "```tablegen\nFlipOp \"kit.flip\"\n(I32:$in) -> (I32:$out)\n```\nTurns over"
    );
    assert_eq!(hover("$va"), "```tablegen\n$value\n```\na value: I32");
    assert!(hover(": Pa").starts_with("```tablegen\nclass Pat<dag pattern, dag result, "));
}

#[test]
fn completion_works_in_an_unfinished_rule() {
    let mut editor = Editor::start();
    assert_eq!(editor.completions("def : Pat<(")[0], "FlipOp");
    assert_eq!(
        editor.completions("def : Pat<(FlipOp AnySignlessIntegerOr")[0],
        "AnySignlessIntegerOrIndex"
    );
    assert_eq!(
        editor.completions("def : Pat<(FlipOp:$op $x), (FlipOp $"),
        ["$op", "$x"]
    );
    assert_eq!(editor.completions("defvar s = !strc"), ["!strconcat"]);
}

#[test]
fn the_outline_lists_what_the_document_declares() {
    let mut editor = Editor::start();
    editor.edit(&format!(
        "{RULES}class Mine;\ndef : Mine;\ndef Broken = ;\ndefvar n = 1;"
    ));
    let symbols = editor
        .request(
            "textDocument/documentSymbol",
            json!({ "textDocument": { "uri": editor.uri("rules.td") } }),
        )
        .unwrap();
    let names: Vec<_> = symbols
        .as_array()
        .unwrap()
        .iter()
        .map(|it| (text(&it["name"]), it["kind"].as_u64().unwrap()))
        .collect();
    assert_eq!(
        names,
        [
            ("Twice", 12),
            ("Mine", 5),
            ("anonymous Mine", 14),
            ("n", 13)
        ]
    );
}

#[test]
fn odd_messages_do_not_end_the_session() {
    let mut editor = Editor::start();
    assert_eq!(
        editor
            .request("textDocument/formatting", json!({}))
            .unwrap_err()
            .code,
        -32601
    );
    assert_eq!(
        editor
            .request("textDocument/hover", json!({}))
            .unwrap_err()
            .code,
        -32602
    );
    editor.notify("textDocument/didOpen", json!(3));
    for (name, line) in [("rules.td", 999), ("closed.td", 0)] {
        let params = json!({ "textDocument": { "uri": editor.uri(name) }, "position": { "line": line, "character": 999 } });
        assert_eq!(
            editor.request("textDocument/hover", params).unwrap(),
            Value::Null
        );
    }
    for uri in ["untitled:Untitled-1", "file:///with space/[é].td", ""] {
        let document = json!({ "uri": uri, "version": 1, "text": "def A;" });
        editor.notify("textDocument/didOpen", json!({ "textDocument": document }));
        let symbols = editor.request(
            "textDocument/documentSymbol",
            json!({ "textDocument": document }),
        );
        assert_eq!(symbols.unwrap()[0]["name"], "A", "{uri}");
    }
    editor.request("shutdown", Value::Null).unwrap();
    assert_eq!(
        editor
            .request("textDocument/hover", json!({}))
            .unwrap_err()
            .code,
        -32600
    );
    editor.notify("exit", Value::Null);
    editor.server.join().unwrap().unwrap();
}

#[test]
fn a_request_must_wait_for_the_handshake() {
    let mut editor = Editor::with_files(&[]);
    assert_eq!(
        editor.request("shutdown", Value::Null).unwrap_err().code,
        -32002
    );
    editor
        .request("initialize", json!({ "rootUri": "not a uri" }))
        .unwrap();
    editor.notify("exit", Value::Null);
    assert!(editor.server.join().unwrap().is_err());
}

#[test]
fn the_build_folder_gives_the_includes_and_a_plain_editor_gets_plain_answers() {
    let commands =
        "--- !FileInfo:\n  filepath: \"../lib/other.td\"\n  includes: \";../include;\"\n";
    let files = [
        ("include/ops.td", OPS),
        ("build/tablegen_compile_commands.yml", commands),
    ];
    let mut editor = Editor::start_plain(&files);
    editor.open("rules.td", RULES);
    assert_eq!(editor.diagnostics("rules.td"), [""; 0]);
    assert_eq!(
        editor.ask("hover", RULES, "$va")["contents"],
        json!({ "kind": "plaintext", "value": "$value\na value: I32" })
    );
    let symbols = editor.ask("documentSymbol", RULES, "def");
    assert_eq!(symbols[0]["location"]["uri"], editor.uri("rules.td"));
}

#[test]
fn a_fragment_is_checked_through_the_file_that_includes_it() {
    let root = "include \"mlir/IR/PatternBase.td\"\ninclude \"ops.td\"\ninclude \"all/list.td\"\ndef Wrong : Absent;";
    let fragment = "def : Pat<(FlipOp (FlipOp $x)), (replaceWithValue $x)>;";
    let files = [
        ("ops.td", OPS),
        ("root.td", root),
        ("all/list.td", "include \"../rules.td\""),
        ("rules.td", ""),
    ];
    let mut editor = Editor::start_plain(&files);
    editor.open("rules.td", fragment);
    assert_eq!(editor.diagnostics("rules.td"), [""; 0]);
    assert_eq!(
        editor.ask("definition", fragment, "(Fl")["uri"],
        editor.uri("ops.td")
    );
    editor.edit(&fragment.replace("Value $x", "Value $other"));
    assert_eq!(
        editor.diagnostics("rules.td"),
        ["0:50 unbound-symbol: `$other` is not bound\nthe rule binds `$x`"]
    );
}

#[test]
fn references_and_renames_reach_files_that_are_not_open() {
    let other = "include \"ops.td\"\ndefvar op = FlipOp; // FlipOp";
    let unrelated = "def FlipOp;";
    let mut editor = Editor::start_plain(&[
        ("ops.td", OPS),
        ("other.td", other),
        ("unrelated.td", unrelated),
    ]);
    editor.open("rules.td", RULES);
    assert_eq!(
        editor
            .ask("references", RULES, "(Fl")
            .as_array()
            .unwrap()
            .len(),
        3
    );
    assert_eq!(
        editor.rename(RULES, "(Fl", "TurnOp").unwrap(),
        [
            "ops.td 2:4-10 TurnOp",
            "other.td 1:12-18 TurnOp",
            "rules.td 2:26-32 TurnOp",
            "rules.td 2:34-40 TurnOp"
        ]
    );
    assert_eq!(
        editor.rename(RULES, "$va", "$x").unwrap(),
        ["rules.td 2:46-51 x", "rules.td 2:74-79 x"]
    );
}

#[test]
fn a_rename_that_would_change_the_meaning_is_refused() {
    let rules = format!(
        "{RULES}def : Pat<(FlipOp:$op $in), (FlipOp $in, (location $op__0))>;\ndef Cast {{ Op op = !cast<Op>(\"Flip\" # \"Op\"); }}"
    );
    let mut editor = Editor::start_plain(&[("ops.td", OPS)]);
    editor.open("rules.td", &rules);
    assert_eq!(
        editor.rename(&rules, ":$o", "old").unwrap(),
        ["rules.td 3:19-21 old", "rules.td 3:52-54 old"]
    );
    for (before, name, cause) in [
        (":$o", "in", "the statement has the name `in` already"),
        (": Pa", "Rule", "`Pat` is built in"),
        ("def Tw", "two words", "`two words` is not a name"),
        ("def Tw", "Kit", "`Kit` is already defined"),
        ("(Fl", "TurnOp", "that would break"),
    ] {
        let refusal = editor.rename(&rules, before, name).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn suggestions_are_quick_fixes() {
    let mut editor = Editor::start();
    let more = "def : Pat<(FlopOp $x), (FlipOp $x)>;\ndef : Pat<(FlipOp $input), (FlipOp $inptu)>;\ndefvar t = Pure;";
    editor.edit(&format!("{RULES}{more}"));
    let range =
        json!({ "start": { "line": 3, "character": 0 }, "end": { "line": 9, "character": 0 } });
    let params = json!({ "textDocument": { "uri": editor.uri("rules.td") }, "range": range });
    let actions = editor.request("textDocument/codeAction", params).unwrap();
    let edits: Vec<_> = actions
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|it| editor.edits(&it["edit"]))
        .collect();
    assert_eq!(
        edits,
        [
            "rules.td 3:11-17 FlipOp",
            "rules.td 4:36-41 input",
            "rules.td 2:0-0 include \"mlir/Interfaces/SideEffectInterfaces.td\"\n",
        ]
    );
}
