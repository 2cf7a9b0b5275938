//! A running program and its children, which are killed together.

use std::{
    any::Any,
    io,
    process::{Child, Command, ExitStatus},
};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::census::for_each_descendant;

/// Every process is killed when this is dropped, as it is on Ctrl-C.
pub struct Group {
    processes: Box<dyn ChildWrapper>,
}

impl Group {
    pub fn spawn(launcher: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(launcher);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        Ok(Self { processes: command.spawn()? })
    }

    /// The first process, from which the others descend.
    pub fn launcher(&mut self) -> io::Result<&mut Child> {
        let launcher: &mut dyn Any = self.processes.inner_mut();
        launcher.downcast_mut().ok_or_else(|| io::ErrorKind::Unsupported.into())
    }

    /// How the launcher ended, or nothing while it runs. Other processes are not waited for.
    pub fn exit(&mut self) -> io::Result<Option<ExitStatus>> {
        self.launcher()?.try_wait()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        if matches!(self.exit(), Ok(None)) {
            // Some commands, such as `timeout`, start a process group of their own.
            for_each_descendant(self.processes.id(), |process| _ = process.kill());
        }
        // This fails if every process has already gone.
        let _ = self.processes.start_kill();
        // Windows cannot remove the program's folder until the program has gone.
        let _ = self.launcher().and_then(Child::wait);
    }
}
