//! `drr lsp` under a real client.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

/// Runs the set-up from `docs/editors.md` in a headless Neovim, and then `session.lua`.
#[test]
#[ignore = "needs Neovim"]
fn neovim_gets_every_feature() {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR"));
    let manual = std::fs::read_to_string(repository.join("docs/editors.md")).unwrap();
    let setup = manual
        .split("```lua\n")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("init.lua"), setup).unwrap();
    std::fs::create_dir(folder.path().join("include")).unwrap();
    std::fs::write(folder.path().join("include/ops.td"), include_str!("ops.td")).unwrap();
    std::fs::write(folder.path().join("my rules.td"), include_str!("rules.td")).unwrap();
    std::fs::write(
        folder.path().join("session.lua"),
        include_str!("session.lua"),
    )
    .unwrap();

    let programs = Path::new(env!("CARGO_BIN_EXE_drr")).parent().unwrap();
    let inherited = std::env::var_os("PATH").unwrap();
    let path = std::iter::once(programs.to_owned()).chain(std::env::split_paths(&inherited));
    let output = Command::new("nvim")
        .args([
            "--headless",
            "-n",
            "-i",
            "NONE",
            "-u",
            "init.lua",
            "my rules.td",
        ])
        .args(["-c", "luafile session.lua", "-c", "qall!"])
        .current_dir(folder.path())
        .env("PATH", std::env::join_paths(path).unwrap())
        .env("XDG_CACHE_HOME", folder.path().join("cache"))
        .output()
        .expect("Neovim is installed");
    let expected = r#"diagnostic 2:34 there is no def or variable named `FlopOp` | did you mean `FlipOp`?
after the edit: 0 diagnostics
definition include/ops.td:2
built-in definition PatternBase.td
hover ```tablegen | FlipOp "kit.flip" | (I32:$in) -> (I32:$out) | ``` | Turns over
completion FlipOp
outline Twice
"#;
    assert_eq!(
        String::from_utf8_lossy(&output.stdout),
        expected,
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
}

/// MLIR's extension for VS Code passes a list that need not exist, and no subcommand.
#[test]
fn the_server_starts_as_editors_start_it_and_outlives_malformed_messages() {
    let frame = |body: &str| format!("Content-Length: {}\r\n\r\n{body}", body.len());
    let input = [
        frame(r#"{"id":1,"method":"initialize","params":{}}"#),
        frame("{"),
        "Content-Length: many\r\n\r\n{}".to_owned(),
        frame(r#"{"id":2}"#),
        frame(r#"{"id":3,"method":"shutdown"}"#),
        frame(r#"{"method":"exit"}"#),
    ];
    for arguments in [
        &["lsp", "--stdio"][..],
        &["--tablegen-compilation-database=/absent.yml"],
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_drr"));
        let mut server = command
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        server
            .stdin
            .take()
            .unwrap()
            .write_all(input.concat().as_bytes())
            .unwrap();
        let output = server.wait_with_output().unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        let bodies = text
            .split("Content-Length")
            .filter_map(|message| message.split_once("\r\n\r\n"));
        let mut answers: Vec<_> = bodies
            .map(|(_, body)| serde_json::from_str::<serde_json::Value>(body).unwrap())
            .map(|answer| format!("{} {}", answer["id"], answer["error"]["code"]))
            .collect();
        answers.sort();
        assert_eq!(answers, ["1 null", "2 -32600", "3 null", "null -32700"]);
        assert!(output.status.success());
    }
}
