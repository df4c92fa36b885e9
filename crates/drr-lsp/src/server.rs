//! The protocol: the handshake, and what each message calls.

use std::io;
use std::path::{Path, PathBuf};

use drr_frontend::Analysis;
use drr_tablegen::Options;
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self, Notification as _};
use lsp_types::request::{self, Request as _};
use lsp_types::{self as lsp, TextDocumentPositionParams, Uri};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::places::{self, Locator};
use crate::workspace::Workspace;
use crate::{completion, diagnostics, navigation, outline};

pub fn run(connection: &Connection, options: Options, builtin_dir: &Path) -> io::Result<()> {
    let options = initialize(connection, options)?;
    let mut server = Server {
        connection,
        workspace: Workspace::new(options),
        locator: Locator::new(builtin_dir),
    };
    while let Ok(message) = connection.receiver.recv() {
        match message {
            Message::Request(request)
                if connection
                    .handle_shutdown(&request)
                    .map_err(io::Error::other)? =>
            {
                return Ok(());
            }
            Message::Request(request) => server.answer(request)?,
            Message::Notification(notification)
                if notification.method == notification::Exit::METHOD =>
            {
                break;
            }
            Message::Notification(notification) => server.take_note(notification)?,
            Message::Response(_) => {}
        }
        // While more edits are waiting, the diagnostics of this one would be out of date at once.
        if connection.receiver.is_empty() {
            server.publish_diagnostics()?;
        }
    }
    Err(io::Error::other(
        "the editor left without a shutdown request",
    ))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Initialize {
    root_uri: Option<Uri>,
    #[serde(default)]
    initialization_options: Value,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Settings {
    /// Relative to the root of the workspace.
    #[serde(alias = "include_dirs")]
    include_dirs: Vec<PathBuf>,
    defines: Vec<String>,
}

/// Returns `options` with the editor's settings added.
fn initialize(connection: &Connection, mut options: Options) -> io::Result<Options> {
    let (id, parameters) = connection.initialize_start().map_err(io::Error::other)?;
    let parameters: Initialize = serde_json::from_value(parameters)?;
    let capabilities = lsp::ServerCapabilities {
        text_document_sync: Some(lsp::TextDocumentSyncCapability::Options(
            lsp::TextDocumentSyncOptions {
                open_close: Some(true),
                change: Some(lsp::TextDocumentSyncKind::FULL),
                save: Some(true.into()),
                ..Default::default()
            },
        )),
        definition_provider: Some(lsp::OneOf::Left(true)),
        hover_provider: Some(true.into()),
        completion_provider: Some(lsp::CompletionOptions {
            trigger_characters: Some(["$", "(", "!"].map(String::from).to_vec()),
            ..Default::default()
        }),
        document_symbol_provider: Some(lsp::OneOf::Left(true)),
        ..Default::default()
    };
    let server = json!({ "name": "drr", "version": env!("CARGO_PKG_VERSION") });
    let result = json!({ "capabilities": capabilities, "serverInfo": server });
    connection
        .initialize_finish(id, result)
        .map_err(io::Error::other)?;
    match serde_json::from_value::<Option<Settings>>(parameters.initialization_options) {
        Ok(settings) => {
            let settings = settings.unwrap_or_default();
            let root = parameters
                .root_uri
                .as_ref()
                .map(places::path)
                .unwrap_or_default();
            options
                .include_dirs
                .extend(settings.include_dirs.iter().map(|dir| root.join(dir)));
            options.defines.extend(settings.defines);
        }
        Err(cause) => warn(
            connection,
            format!("drr ignores its initializationOptions: {cause}"),
        )?,
    }
    Ok(options)
}

struct Server<'a> {
    connection: &'a Connection,
    workspace: Workspace,
    locator: Locator<'a>,
}

impl Server<'_> {
    fn answer(&mut self, request: Request) -> io::Result<()> {
        let Request { id, method, params } = request;
        let result = match method.as_str() {
            request::GotoDefinition::METHOD => {
                self.at_position(params, |analysis, offset, locator| {
                    json!(navigation::definition(analysis, offset, locator))
                })
            }
            request::HoverRequest::METHOD => self.at_position(params, |analysis, offset, _| {
                json!(navigation::hover(analysis, offset))
            }),
            request::Completion::METHOD => self.at_position(params, |analysis, offset, _| {
                json!(completion::complete(analysis, offset))
            }),
            request::DocumentSymbolRequest::METHOD => {
                serde_json::from_value(params).map(|params: lsp::DocumentSymbolParams| {
                    json!(
                        self.workspace
                            .analysis(&params.text_document.uri)
                            .map(outline::outline)
                    )
                })
            }
            _ => {
                let response = Response::new_err(
                    id,
                    ErrorCode::MethodNotFound as i32,
                    format!("drr does not offer {method}"),
                );
                return send(self.connection, response);
            }
        };
        let response = match result {
            Ok(result) => Response::new_ok(id, result),
            Err(cause) => Response::new_err(id, ErrorCode::InvalidParams as i32, cause.to_string()),
        };
        send(self.connection, response)
    }

    /// The answer is null for a document that is not open.
    fn at_position(
        &mut self,
        params: Value,
        answer: impl FnOnce(&Analysis, usize, &Locator<'_>) -> Value,
    ) -> serde_json::Result<Value> {
        let TextDocumentPositionParams {
            text_document,
            position,
        } = serde_json::from_value(params)?;
        Ok(self
            .workspace
            .analysis(&text_document.uri)
            .map_or(Value::Null, |analysis| {
                answer(
                    analysis,
                    places::offset(&analysis.loaded.sources, position),
                    &self.locator,
                )
            }))
    }

    fn take_note(&mut self, Notification { method, params }: Notification) -> io::Result<()> {
        let outcome = match method.as_str() {
            notification::DidOpenTextDocument::METHOD => {
                serde_json::from_value(params).map(|params: lsp::DidOpenTextDocumentParams| {
                    let document = params.text_document;
                    self.workspace
                        .set_text(document.uri, document.version, document.text);
                })
            }
            notification::DidChangeTextDocument::METHOD => serde_json::from_value(params).map(
                |mut params: lsp::DidChangeTextDocumentParams| {
                    if let Some(change) = params.content_changes.pop() {
                        self.workspace.set_text(
                            params.text_document.uri,
                            params.text_document.version,
                            change.text,
                        );
                    }
                },
            ),
            notification::DidCloseTextDocument::METHOD => match serde_json::from_value::<
                lsp::DidCloseTextDocumentParams,
            >(params)
            {
                Ok(params) => {
                    self.workspace.close(&params.text_document.uri);
                    return publish(self.connection, params.text_document.uri, None, Vec::new());
                }
                Err(cause) => Err(cause),
            },
            // An include that was missing may exist now.
            notification::DidSaveTextDocument::METHOD
            | notification::DidChangeWatchedFiles::METHOD => {
                self.workspace.invalidate_all();
                Ok(())
            }
            _ => Ok(()),
        };
        outcome.or_else(|cause| {
            warn(
                self.connection,
                format!("drr ignores a malformed {method}: {cause}"),
            )
        })
    }

    fn publish_diagnostics(&mut self) -> io::Result<()> {
        while self.connection.receiver.is_empty()
            && let Some((uri, version)) = self.workspace.next_unpublished()
        {
            let found = self
                .workspace
                .analysis(&uri)
                .map(|analysis| diagnostics::convert(analysis, &self.locator));
            publish(
                self.connection,
                uri,
                Some(version),
                found.unwrap_or_default(),
            )?;
        }
        Ok(())
    }
}

fn publish(
    connection: &Connection,
    uri: Uri,
    version: Option<i32>,
    diagnostics: Vec<lsp::Diagnostic>,
) -> io::Result<()> {
    let params = lsp::PublishDiagnosticsParams {
        uri,
        diagnostics,
        version,
    };
    send(
        connection,
        Notification::new(notification::PublishDiagnostics::METHOD.to_owned(), params),
    )
}

fn warn(connection: &Connection, message: String) -> io::Result<()> {
    let params = lsp::ShowMessageParams {
        typ: lsp::MessageType::WARNING,
        message,
    };
    send(
        connection,
        Notification::new(notification::ShowMessage::METHOD.to_owned(), params),
    )
}

fn send(connection: &Connection, message: impl Into<Message>) -> io::Result<()> {
    connection
        .sender
        .send(message.into())
        .map_err(|_| io::ErrorKind::BrokenPipe.into())
}
