//! `drr lsp` under a real client.

use std::path::Path;
use std::process::Command;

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
