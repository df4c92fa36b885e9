//! What the editor says of itself in `initialize`, and what the server says back.

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::places;

/// The capabilities that change an answer.
#[derive(Clone, Copy)]
pub struct Client {
    pub shows_markdown: bool,
    pub shows_related_places: bool,
    pub nests_symbols: bool,
    pub prepares_renames: bool,
    pub takes_edits_as_actions: bool,
    pub watches_files: bool,
}

impl Client {
    pub fn new(capabilities: &Value) -> Self {
        let document = &capabilities["textDocument"];
        let formats = document["hover"]["contentFormat"].as_array();
        let actions = &document["codeAction"];
        Self {
            shows_markdown: formats.is_some_and(|formats| formats.contains(&json!("markdown"))),
            shows_related_places: document["publishDiagnostics"]["relatedInformation"] == true,
            nests_symbols: document["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
            prepares_renames: document["rename"]["prepareSupport"] == true,
            takes_edits_as_actions: actions.is_null()
                || actions["codeActionLiteralSupport"].is_object(),
            watches_files: capabilities["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"]
                == true,
        }
    }

    /// The result of `initialize`.
    pub fn offer(self) -> Value {
        let rename = if self.prepares_renames {
            json!({ "prepareProvider": true })
        } else {
            json!(true)
        };
        json!({
            "capabilities": {
                "textDocumentSync": { "openClose": true, "change": lsp_types::TextDocumentSyncKind::FULL, "save": true },
                "codeActionProvider": self.takes_edits_as_actions,
                "completionProvider": { "triggerCharacters": ["$", "(", "!"] },
                "definitionProvider": true,
                "documentSymbolProvider": true,
                "hoverProvider": true,
                "referencesProvider": true,
                "renameProvider": rename,
                "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
            },
            "serverInfo": { "name": "drr", "version": env!("CARGO_PKG_VERSION") },
        })
    }
}

/// The `initializationOptions`. Their paths start from a folder of the workspace.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    #[serde(alias = "include_dirs")]
    pub include_dirs: Vec<PathBuf>,
    pub defines: Vec<String>,
    pub compile_commands: Vec<PathBuf>,
}

/// The folders of the workspace, by the newest of the protocol's three ways that the editor uses.
pub fn roots(initialize: &Value) -> Vec<PathBuf> {
    let mut roots = folders(&initialize["workspaceFolders"]);
    if roots.is_empty() {
        let root = initialize["rootUri"].as_str().map(places::path);
        roots.extend(root.or(initialize["rootPath"].as_str().map(PathBuf::from)));
    }
    roots
}

/// The paths in a list of `WorkspaceFolder`s.
pub fn folders(list: &Value) -> Vec<PathBuf> {
    let uris = list
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(|folder| folder["uri"].as_str());
    uris.map(places::path).collect()
}
