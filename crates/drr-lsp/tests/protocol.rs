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
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("op defs")).unwrap();
        std::fs::write(folder.path().join("op defs/ops.td"), OPS).unwrap();
        let (connection, other_end) = Connection::memory();
        let builtin_dir = folder.path().join("cache");
        let server = thread::spawn(move || {
            drr_lsp::serve_connection(&other_end, Options::default(), &builtin_dir)
        });
        let mut editor = Self {
            connection,
            server,
            folder,
            requests: 0,
        };
        let settings = json!({ "includeDirs": ["op defs"] });
        editor
            .request(
                "initialize",
                json!({ "rootUri": editor.uri(""), "initializationOptions": settings }),
            )
            .unwrap();
        editor.notify("initialized", json!({}));
        editor.open("rules.td", RULES);
        assert_eq!(editor.diagnostics("rules.td"), [""; 0]);
        editor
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
        let head = &document[..document.rfind(before).unwrap() + before.len()];
        let column = head.rsplit('\n').next().unwrap().encode_utf16().count();
        let position = json!({ "line": head.matches('\n').count(), "character": column });
        let params =
            json!({ "textDocument": { "uri": self.uri("rules.td") }, "position": position });
        self.request(&format!("textDocument/{method}"), params)
            .unwrap()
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
            .request("textDocument/rename", json!({}))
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
    editor.request("shutdown", Value::Null).unwrap();
    editor.notify("exit", Value::Null);
    editor.server.join().unwrap().unwrap();
}
