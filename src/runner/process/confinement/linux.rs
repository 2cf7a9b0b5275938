//! Confines with Landlock and seccomp.

use std::{collections::BTreeMap, env::consts::ARCH, sync::LazyLock, thread};

use landlock::{ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use super::Lack;

/// Both restrictions apply to one thread, so a spare thread can try them.
pub static LACK: LazyLock<Option<Lack>> = LazyLock::new(|| {
    let landlock = || {
        let rules = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
        rules.handle_access(AccessFs::from_all(ABI::V1))?.create()?.restrict_self()
    };
    let seccomp = || {
        let (allow, log) = (SeccompAction::Allow, SeccompAction::Log);
        let filter = SeccompFilter::new(BTreeMap::new(), allow, log, ARCH.try_into().ok()?).ok()?;
        seccompiler::apply_filter(&BpfProgram::try_from(filter).ok()?).ok()
    };
    let attempt = move || match landlock() {
        Ok(_) => seccomp().is_none().then_some(Lack::Seccomp),
        Err(_) => Some(Lack::Landlock),
    };
    thread::spawn(attempt).join().unwrap_or(Some(Lack::Seccomp))
});
