//! The protocol: the life of a session, and what each message calls.

use std::io;
use std::path::{Path, PathBuf};

use drr_tablegen::Options;
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, RequestId, Response};
use lsp_types::{MessageType, Position, Range};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::client::{self, Client, Settings};
use crate::places::{self, Locator};
use crate::project::Project;
use crate::workspace::Workspace;
use crate::{CompileCommands, completion, diagnostics, navigation, outline, references};

enum Phase<'a> {
    Starting,
    Serving(Box<Server<'a>>),
    ShutDown,
}

pub fn run(
    connection: &Connection,
    options: &Options,
    compile_commands: &[PathBuf],
    builtin_dir: &Path,
) -> io::Result<()> {
    let mut phase = Phase::Starting;
    for message in &connection.receiver {
        match message {
            Message::Request(Request { id, method, params }) => {
                let result = match (&mut phase, method.as_str()) {
                    (Phase::Starting, "initialize") => {
                        let server = Server::new(
                            connection,
                            &params,
                            options,
                            compile_commands,
                            builtin_dir,
                        );
                        let offer = server.client.offer();
                        phase = Phase::Serving(Box::new(server));
                        Ok(offer)
                    }
                    (Phase::Starting, _) => Err((
                        ErrorCode::ServerNotInitialized,
                        "`initialize` must come first".into(),
                    )),
                    (Phase::ShutDown, _) => {
                        Err((ErrorCode::InvalidRequest, "drr has shut down".into()))
                    }
                    (Phase::Serving(_), "initialize") => Err((
                        ErrorCode::InvalidRequest,
                        "drr is initialized already".into(),
                    )),
                    (Phase::Serving(_), "shutdown") => {
                        phase = Phase::ShutDown;
                        Ok(Value::Null)
                    }
                    (Phase::Serving(server), method) => server.answer(method, &params),
                };
                send(
                    connection,
                    match result {
                        Ok(result) => Response::new_ok(id, result),
                        Err((code, message)) => Response::new_err(id, code as i32, message),
                    },
                )?;
            }
            Message::Notification(Notification { method, params }) => match &mut phase {
                _ if method == "exit" => break,
                Phase::Serving(server) => server.take_note(&method, &params)?,
                Phase::Starting | Phase::ShutDown => {}
            },
            Message::Response(_) => {}
        }
        if let Phase::Serving(server) = &mut phase {
            server.publish_diagnostics()?;
        }
    }
    match phase {
        Phase::ShutDown => Ok(()),
        _ => Err(io::Error::other(
            "the editor left without a shutdown request",
        )),
    }
}

type Refusal = (ErrorCode, String);

/// One parameter. The protocol's own types would refuse a whole message for an odd URI.
fn field<T: DeserializeOwned>(params: &Value, pointer: &str) -> Result<T, Refusal> {
    let value = params.pointer(pointer).unwrap_or(&Value::Null);
    T::deserialize(value).map_err(|cause| (ErrorCode::InvalidParams, format!("{pointer}: {cause}")))
}

fn uri_in(params: &Value) -> Result<String, Refusal> {
    field(params, "/textDocument/uri")
}

struct Server<'a> {
    connection: &'a Connection,
    client: Client,
    workspace: Workspace,
    locator: Locator<'a>,
}

impl<'a> Server<'a> {
    fn new(
        connection: &'a Connection,
        params: &Value,
        options: &Options,
        compile_commands: &[PathBuf],
        builtin_dir: &'a Path,
    ) -> Self {
        let (mut settings, complaint) =
            match field::<Option<Settings>>(params, "/initializationOptions") {
                Ok(settings) => (settings.unwrap_or_default(), None),
                Err((_, cause)) => (
                    Settings::default(),
                    Some(format!("drr ignores its settings, {cause}")),
                ),
            };
        settings
            .compile_commands
            .extend_from_slice(compile_commands);
        let mut project = Project::new(options.clone(), settings, client::roots(params));
        project.complaints.extend(complaint);
        Self {
            connection,
            client: Client::new(&params["capabilities"]),
            workspace: Workspace::new(project),
            locator: Locator::new(builtin_dir),
        }
    }

    /// The answer is null for a document that is not open.
    fn answer(&mut self, method: &str, params: &Value) -> Result<Value, Refusal> {
        let Self {
            client,
            workspace,
            locator,
            ..
        } = self;
        let position = || field::<Position>(params, "/position");
        let mut at_position = |answer: &dyn Fn(&_, usize) -> Value| {
            let (uri, position) = (uri_in(params)?, position()?);
            Ok(workspace.view(&uri).map_or(Value::Null, |view| {
                answer(view, places::offset(view, position))
            }))
        };
        match method.strip_prefix("textDocument/").unwrap_or_default() {
            "definition" => {
                at_position(&|view, offset| json!(navigation::definition(view, offset, locator)))
            }
            "hover" => at_position(&|view, offset| json!(navigation::hover(view, offset, *client))),
            "completion" => at_position(&|view, offset| json!(completion::complete(view, offset))),
            "prepareRename" => {
                at_position(&|view, offset| json!(references::prepare_rename(view, offset)))
            }
            "documentSymbol" => {
                let uri = uri_in(params)?;
                Ok(json!(
                    workspace
                        .view(&uri)
                        .map(|view| outline::outline(view, &uri, *client))
                ))
            }
            "codeAction" if client.takes_edits_as_actions => {
                let (uri, range) = (uri_in(params)?, field::<Range>(params, "/range")?);
                let kinds: Option<Vec<String>> = field(params, "/context/only")?;
                let view = workspace
                    .view(&uri)
                    .filter(|_| kinds.is_none_or(|kinds| kinds.iter().any(|it| it == "quickfix")));
                Ok(json!(view.map(|view| diagnostics::quick_fixes(
                    view, &uri, range, *client, locator
                ))))
            }
            "references" => {
                let wants_declaration = params["context"]["includeDeclaration"] == true;
                Ok(json!(references::references(
                    workspace,
                    &uri_in(params)?,
                    position()?,
                    wants_declaration,
                    locator
                )))
            }
            "rename" => {
                let new: String = field(params, "/newName")?;
                references::rename(workspace, &uri_in(params)?, position()?, &new, locator)
                    .map_err(|cause| (ErrorCode::RequestFailed, cause))
            }
            _ => Err((
                ErrorCode::MethodNotFound,
                format!("drr does not offer {method}"),
            )),
        }
    }

    fn take_note(&mut self, method: &str, params: &Value) -> io::Result<()> {
        let workspace = &mut self.workspace;
        let mut set_text = |pointer: &str| -> Result<(), Refusal> {
            let version: Option<i32> = field(params, "/textDocument/version")?;
            workspace.set_text(
                &uri_in(params)?,
                version.unwrap_or_default(),
                field(params, pointer)?,
            );
            Ok(())
        };
        let outcome = match method {
            "initialized" if self.client.watches_files => return self.watch_files(),
            "textDocument/didOpen" => set_text("/textDocument/text"),
            "textDocument/didChange" => {
                match params["contentChanges"].as_array().map_or(1, Vec::len) {
                    0 => Ok(()),
                    count => set_text(&format!("/contentChanges/{}/text", count - 1)),
                }
            }
            "textDocument/didClose" => match uri_in(params) {
                Ok(uri) => {
                    workspace.close(&uri);
                    return self.notify(
                        "textDocument/publishDiagnostics",
                        json!({ "uri": uri, "diagnostics": [] }),
                    );
                }
                Err(refusal) => Err(refusal),
            },
            "workspace/didChangeWorkspaceFolders" => {
                let (roots, removed) = (
                    &mut workspace.project.roots,
                    client::folders(&params["event"]["removed"]),
                );
                roots.retain(|root| !removed.contains(root));
                roots.extend(client::folders(&params["event"]["added"]));
                workspace.invalidate_all();
                Ok(())
            }
            // An include that was missing may exist now.
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => {
                workspace.invalidate_all();
                Ok(())
            }
            _ => Ok(()),
        };
        let complaint = outcome
            .err()
            .map(|(_, cause)| format!("drr ignores a malformed {method}, {cause}"));
        self.workspace.project.complaints.extend(complaint);
        Ok(())
    }

    fn watch_files(&self) -> io::Result<()> {
        let watchers = ["*.td", CompileCommands::FILE_NAME]
            .map(|name| json!({ "globPattern": format!("**/{name}") }));
        let registration = json!({ "id": "files", "method": "workspace/didChangeWatchedFiles", "registerOptions": { "watchers": watchers } });
        let params = json!({ "registrations": [registration] });
        send(
            self.connection,
            Request::new(
                RequestId::from(0),
                "client/registerCapability".to_owned(),
                params,
            ),
        )
    }

    fn publish_diagnostics(&mut self) -> io::Result<()> {
        // While more edits are waiting, the diagnostics of this one would be out of date at once.
        while self.connection.receiver.is_empty()
            && let Some((uri, version)) = self.workspace.next_unpublished()
        {
            let found = self
                .workspace
                .view(&uri)
                .map(|view| diagnostics::all(view, self.client, &self.locator));
            let params =
                json!({ "uri": uri, "version": version, "diagnostics": found.unwrap_or_default() });
            self.notify("textDocument/publishDiagnostics", params)?;
        }
        let complaints = std::mem::take(&mut self.workspace.project.complaints);
        complaints.iter().try_for_each(|message| {
            self.notify(
                "window/showMessage",
                json!({ "type": MessageType::WARNING, "message": message }),
            )
        })
    }

    fn notify(&self, method: &str, params: Value) -> io::Result<()> {
        send(
            self.connection,
            Notification::new(method.to_owned(), params),
        )
    }
}

fn send(connection: &Connection, message: impl Into<Message>) -> io::Result<()> {
    connection
        .sender
        .send(message.into())
        .map_err(|_| io::ErrorKind::BrokenPipe.into())
}
