//! Ending a command together with all that it has started.

use std::io;
use std::process::{Child, Command};

/// A process group that is killed when this is dropped, or when this process ends in any way.
///
/// The terminal's interrupt does not reach another group, and a library cannot take over signals.
/// So the group is led by a shell that waits for its input to close, and then kills the group.
pub(super) struct Group {
    /// `None` where there are no process groups.
    leader: Option<Child>,
}

impl Group {
    /// Starts `command` in a new group.
    #[cfg(unix)]
    pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let leader = Command::new("sh")
            .args(["-c", "read -r line; kill -s KILL 0"])
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        command.process_group(leader.id().cast_signed());
        let leader = Some(leader);
        Ok((Self { leader }, command.spawn()?))
    }

    #[cfg(not(unix))]
    pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
        Ok((Self { leader: None }, command.spawn()?))
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // `wait` closes the input first.
        _ = self.leader.as_mut().map(Child::wait);
    }
}
