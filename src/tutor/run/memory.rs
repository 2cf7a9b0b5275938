//! Measures resident memory. A limit on address space would be simpler, but it breaks Java and Node.

use std::iter::successors;

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// The bytes that the process `root` and all its descendants have in memory now.
pub fn resident_with_children(root: u32) -> u64 {
    let (system, root) = (snapshot(ProcessesToUpdate::All), Pid::from_u32(root));
    let processes = system.processes();
    let descends = |process: &&Process| {
        let parent = |child: &&Process| {
            // Windows keeps the id of a dead parent, which a younger process may have by now.
            let parent = processes.get(&child.parent()?)?;
            (parent.start_time() <= child.start_time()).then_some(parent)
        };
        successors(Some(*process), parent).take(processes.len()).any(|it| it.pid() == root)
    };
    processes.values().filter(descends).map(Process::memory).sum()
}

/// The bytes that Queenside itself has in memory now.
pub fn own_resident() -> u64 {
    let own = Pid::from_u32(std::process::id());
    snapshot(ProcessesToUpdate::Some(&[own])).process(own).map_or(0, Process::memory)
}

fn snapshot(processes: ProcessesToUpdate) -> System {
    let mut system = System::new();
    // Each thread would be listed with the memory of its whole process.
    let facts = ProcessRefreshKind::nothing().with_memory().without_tasks();
    system.refresh_processes_specifics(processes, true, facts);
    system
}
