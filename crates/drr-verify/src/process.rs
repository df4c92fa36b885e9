//! Running the user's commands on some text.

mod group;

use std::io::{Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::{Duration, Instant};

use self::group::Group;
use crate::Error;

/// A command that writes more than this is stuck in a loop.
const MOST_OUTPUT: u64 = 1 << 28;

/// A shell reports a signal as this plus its number.
const SIGNALLED: i32 = 128;
const RUST_PANIC: i32 = 101;

pub(crate) struct Ended {
    /// `None` if it was stopped at the time limit.
    status: Option<ExitStatus>,
    limit: Duration,
    pub output: String,
    pub errors: String,
}

/// Runs `command` in a shell, with `input` as its standard input.
pub(crate) fn run(command: &str, input: &str, limit: Duration) -> Result<Ended, Error> {
    let failed = |cause| Error::Command(format!("cannot run `{command}`: {cause}"));
    let (shell, flag) = if cfg!(windows) {
        ("cmd", "/C")
    } else {
        ("sh", "-c")
    };
    let mut shell = Command::new(shell);
    (shell.args([flag, command]))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let (_group, mut child) = Group::spawn(&mut shell).map_err(failed)?;
    let (mut stdin, input) = (child.stdin.take().expect("it is piped"), input.to_owned());
    // A command that stops reading shows why in its status.
    thread::spawn(move || _ = stdin.write_all(input.as_bytes()));
    let output = read_all(child.stdout.take().expect("it is piped"));
    let errors = read_all(child.stderr.take().expect("it is piped"));

    let deadline = Instant::now() + limit;
    let [output, errors] = [output, errors].map(|text| {
        let left = deadline.saturating_duration_since(Instant::now());
        text.recv_timeout(left).unwrap_or_default()
    });
    let status = loop {
        match child.try_wait().map_err(failed)? {
            None if Instant::now() < deadline => thread::sleep(Duration::from_millis(1)),
            None => {
                break child
                    .kill()
                    .and_then(|()| child.wait())
                    .map(|_| None)
                    .map_err(failed)?;
            }
            status => break status,
        }
    };
    Ok(Ended {
        status,
        limit,
        output,
        errors,
    })
}

fn read_all(stream: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, receiver) = channel();
    thread::spawn(move || {
        let mut bytes = Vec::new();
        _ = stream.take(MOST_OUTPUT).read_to_end(&mut bytes);
        _ = sender.send(String::from_utf8_lossy(&bytes).into_owned());
    });
    receiver
}

impl Ended {
    pub fn is_success(&self) -> bool {
        self.status.is_some_and(|status| status.success())
    }

    pub fn is_late(&self) -> bool {
        self.status.is_none()
    }

    /// Whether it died, panicked or hung, as opposed to reporting an error.
    pub fn is_crash(&self) -> bool {
        let code = self.status.and_then(|status| status.code());
        code.is_none_or(|code| {
            code == RUST_PANIC || (SIGNALLED + 1..SIGNALLED + 32).contains(&code)
        })
    }

    /// How it ended, in words that follow its name.
    pub fn describe(&self) -> String {
        let Some(status) = self.status else {
            return format!("does not end within {:?}", self.limit);
        };
        match self.message() {
            "" => format!("ends with {status}"),
            message => format!("ends with {status}: {message}"),
        }
    }

    /// The line of its standard error that says most.
    pub fn message(&self) -> &str {
        let mut lines = self
            .errors
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty());
        let error = lines
            .clone()
            .find_map(|line| Some(line.split_once("error: ")?.1));
        error.or(lines.next()).unwrap_or_default()
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    /// A reader of a named pipe sees its end only when every writer has gone.
    #[test]
    fn a_late_command_takes_its_grandchildren_with_it() {
        let pipe = std::env::temp_dir().join(format!("drr-verify-{}", std::process::id()));
        let made = Command::new("mkfifo").arg(&pipe).status().unwrap();
        assert!(made.success());
        let command = format!(
            r#"sh -c '(echo started; sleep 60; echo survived) > "$0"; :' '{}'; :"#,
            pipe.display()
        );
        let written = thread::scope(|scope| {
            let reader = scope.spawn(|| std::fs::read_to_string(&pipe).unwrap());
            assert!(run(&command, "", Duration::from_secs(1)).unwrap().is_late());
            // Frees the reader if the command was stopped before it opened the pipe.
            drop(std::fs::File::options().read(true).write(true).open(&pipe));
            reader.join().unwrap()
        });
        std::fs::remove_file(pipe).unwrap();
        assert!("started\n".starts_with(&written), "{written}");
    }
}
