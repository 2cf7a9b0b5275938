//! Measures resident memory. A limit on address space would be simpler, but it breaks Java and Node.

use std::iter::successors;

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// The bytes that the process `root` and all its descendants have in memory now.
pub fn resident_with_children(root: u32) -> u64 {
    let Some(system) = snapshot(ProcessesToUpdate::All) else { return 0 };
    let (processes, root) = (system.processes(), Pid::from_u32(root));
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
    snapshot(ProcessesToUpdate::Some(&[own]))
        .and_then(|system| system.process(own).map(Process::memory))
        .unwrap_or(0)
}

/// There is none on a system that does not list its processes.
fn snapshot(processes: ProcessesToUpdate) -> Option<System> {
    let mut system = System::new().ok()?;
    // Each thread would be listed with the memory of its whole process.
    let facts = ProcessRefreshKind::nothing().with_memory().without_tasks();
    system.refresh_processes_specifics(processes, true, facts);
    Some(system)
}
