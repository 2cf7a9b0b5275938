//! A running program and its children, which are killed together.

use std::{
    any::Any,
    io,
    process::{Child, Command},
};

use process_wrap::std::{ChildWrapper, CommandWrap};
use wait4::{ResUse, Wait4};

/// Every process is killed when this is dropped, as it is on Ctrl-C.
pub struct Group {
    processes: Box<dyn ChildWrapper>,
    has_exited: bool,
}

impl Group {
    pub fn spawn(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        // `ResetSigmask` also makes the standard library start the program with `fork`. Otherwise
        // Linux would count this process's whole peak of memory as the program's.
        #[cfg(unix)]
        command
            .wrap(process_wrap::std::ProcessGroup::leader())
            .wrap(process_wrap::std::ResetSigmask);
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        Ok(Self { processes: command.spawn()?, has_exited: false })
    }

    /// The program itself, without its children.
    pub fn leader(&mut self) -> io::Result<&mut Child> {
        let leader: &mut dyn Any = self.processes.inner_mut();
        leader.downcast_mut().ok_or_else(|| io::ErrorKind::Unsupported.into())
    }

    /// How the program ended and what it used, or nothing while it runs. Children are not waited for.
    pub fn exit(&mut self) -> io::Result<Option<ResUse>> {
        let exit = self.leader()?.try_wait4()?;
        self.has_exited = exit.is_some();
        Ok(exit)
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // This fails if every process has already gone.
        let _ = self.processes.start_kill();
        // Windows cannot remove the program's folder until the program has gone.
        if !self.has_exited {
            let _ = self.processes.inner_mut().kill();
        }
    }
}
