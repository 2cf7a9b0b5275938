//! The one rule for when a finding is certain.

use super::{Finding, RunFacts, claim::Claim};
use crate::tutor::mistakes::{AMPLE_EVIDENCE, ENOUGH_EVIDENCE, INT32_OVERFLOW};

/// What speaks for a claim.
#[derive(Clone, Copy)]
pub struct Evidence {
    /// Whether the claim accounts for all that it is about, and the output allows no other account.
    pub is_conclusive: bool,
    /// The number of different cases that show it. Counting may stop at [`AMPLE_EVIDENCE`].
    pub cases: usize,
}

impl Evidence {
    pub const PROOF: Self = Self::direct(true);

    /// For what is seen as it is, so that chance plays no part.
    pub const fn direct(is_conclusive: bool) -> Self {
        Self { is_conclusive, cases: usize::MAX }
    }
}

/// Why a finding is not certain.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Doubt {
    Unsettled,
    /// A run with overflow checks saw no overflow.
    Unconfirmed,
    /// The compiler or a run found another fault, which could give the same output.
    Outranked,
}

/// An observation is certain if the output shows it to be true. A mistake also needs enough cases to
/// rule out chance. What a run shows outranks what an output suggests.
pub fn doubt(Finding { claim, evidence }: &Finding, run: Option<RunFacts>) -> Option<Doubt> {
    let RunFacts { overflow, has_other_fault, .. } = run.unwrap_or_default();
    let blames_arithmetic = matches!(claim, Claim::Known { code: INT32_OVERFLOW, .. });
    let needed = match claim {
        // One of many orders fits by chance more easily than one of a few known mistakes does.
        Claim::FieldOrder { .. } => AMPLE_EVIDENCE,
        _ if claim.is_mistake() => ENOUGH_EVIDENCE,
        _ => 0,
    };
    if claim.code() == INT32_OVERFLOW && overflow == Some(true) {
        None
    } else if claim.is_inferred() && has_other_fault {
        Some(Doubt::Outranked)
    } else if blames_arithmetic && overflow == Some(false) {
        Some(Doubt::Unconfirmed)
    } else {
        (!evidence.is_conclusive || evidence.cases < needed).then_some(Doubt::Unsettled)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn known(code: &'static str) -> Claim {
        Claim::Known { code, cause: "", cure: "" }
    }

    #[test]
    fn only_a_mistake_needs_a_number_of_cases() {
        let on = |claim: Claim, is_conclusive, cases| {
            doubt(&claim.given(Evidence { is_conclusive, cases }), None)
        };
        assert_eq!(on(known("off_by_one"), true, 2), Some(Doubt::Unsettled));
        assert_eq!(on(known("off_by_one"), true, 3), None);
        assert_eq!(on(known("off_by_one"), false, 500), Some(Doubt::Unsettled));
        assert_eq!(on(Claim::StoppedEarly, true, 1), None);
        assert_eq!(on(Claim::StoppedEarly, false, 500), Some(Doubt::Unsettled));
    }

    #[test]
    fn a_run_outranks_what_the_output_suggests() {
        let after = |finding: Finding, overflow, has_other_fault| {
            doubt(&finding, Some(RunFacts { overflow, has_other_fault, ..RunFacts::default() }))
        };
        let thin = Evidence { is_conclusive: true, cases: 1 };
        assert_eq!(after(known(INT32_OVERFLOW).given(thin), Some(true), true), None);
        assert_eq!(after(known(INT32_OVERFLOW).proven(), None, false), None);
        assert_eq!(
            after(known(INT32_OVERFLOW).proven(), Some(false), false),
            Some(Doubt::Unconfirmed)
        );
        assert_eq!(after(Claim::LowBits.proven(), Some(false), false), None);
        assert_eq!(after(Claim::LowBits.proven(), Some(false), true), Some(Doubt::Outranked));
        assert_eq!(after(Claim::CaseLabel.proven(), Some(false), true), None);
    }
}
