//! Messages on standard input and output. A malformed one gets an error, and the next is read.

use std::io::{self, BufRead, Read, Write};
use std::thread;

use lsp_server::{Connection, ErrorCode, Message};
use serde_json::{Value, json};

/// Runs `serve` on a connection to the standard streams.
pub fn with_stdio(serve: impl FnOnce(&Connection) -> io::Result<()>) -> io::Result<()> {
    let (connection, Connection { sender, receiver }) = Connection::memory();
    // It may be waiting for input at the end, so it is not joined.
    thread::spawn(move || -> io::Result<()> {
        let mut input = io::stdin().lock();
        while let Some(body) = read_body(&mut input)? {
            match parse(&body) {
                Ok(message) => sender.send(message).map_err(io::Error::other)?,
                Err(response) => {
                    let (text, mut output) = (response.to_string(), io::stdout().lock());
                    write!(output, "Content-Length: {}\r\n\r\n{text}", text.len())?;
                    output.flush()?;
                }
            }
        }
        Ok(())
    });
    thread::scope(|scope| {
        let writer = scope.spawn(|| {
            receiver
                .iter()
                .try_for_each(|message| message.write(&mut io::stdout().lock()))
        });
        let outcome = serve(&connection);
        drop(connection);
        outcome.and(
            writer
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        )
    })
}

/// After a wrong length, the rest of a body stands before the next header on its line.
fn read_body(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if input.read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, number)) = line.rsplit_once("content-length:") {
            length = number.trim().parse().ok();
        } else if let Some(length) = length.filter(|_| line.trim().is_empty()) {
            let mut body = Vec::new();
            input.take(length).read_to_end(&mut body)?;
            return Ok(Some(body));
        }
    }
}

/// The message, or else the response that refuses it.
fn parse(body: &[u8]) -> Result<Message, Value> {
    let refusal = |id: &Value, code: ErrorCode, message: String| json!({ "jsonrpc": "2.0", "id": id, "error": { "code": code as i32, "message": message } });
    let value: Value = serde_json::from_slice(body)
        .map_err(|cause| refusal(&Value::Null, ErrorCode::ParseError, cause.to_string()))?;
    let id = value["id"].clone();
    match serde_json::from_value(value) {
        // A request whose id cannot be read would pass for a notification, and never be answered.
        Ok(message) if id.is_null() || !matches!(message, Message::Notification(_)) => Ok(message),
        _ => Err(refusal(
            &id,
            ErrorCode::InvalidRequest,
            "this is no message of the protocol".to_owned(),
        )),
    }
}
