//! What is found out about a program, from its output or from running it.
//!
//! A finding stays a value until it is printed: a [`Claim`], and the [`Evidence`] for it. Only then
//! does [`certainty`] weigh it and [`words`] phrase it, both knowing what any run has shown.

mod certainty;
pub mod claim;
pub mod exit;
pub mod words;

use serde::{Serialize, Serializer};
use utoipa::ToSchema;

pub use self::certainty::Evidence;
use self::claim::Claim;

pub struct Finding {
    pub claim: Claim,
    pub evidence: Evidence,
}

impl Claim {
    pub fn given(self, evidence: Evidence) -> Finding {
        Finding { claim: self, evidence }
    }

    /// For a claim that a run, or the output itself, shows beyond doubt.
    pub fn proven(self) -> Finding {
        self.given(Evidence::PROOF)
    }
}

/// What the compiler and the runs have shown, besides their own findings.
#[derive(Clone, Copy, Default)]
pub struct RunFacts {
    /// Whether a run with overflow checks saw an overflow. It is `None` if there was no such run.
    pub overflow: Option<bool>,
    /// Whether the compiler or a run points at a line of the source for any other reason.
    pub has_other_fault: bool,
    /// Whether the program was seen to read its standard input.
    pub has_read_input: bool,
    /// Whether it was shown to stop in the case after its last answer.
    pub stopped_in_next_case: bool,
}

/// The findings about one program, the most important first. In JSON they are a list of [`Diagnosis`].
pub struct Findings {
    pub list: Vec<Finding>,
    /// It is `None` if only the output is known.
    pub run: Option<RunFacts>,
    /// The problem's name, if a generated batch would show more than this input does.
    pub could_generate: Option<&'static str>,
}

/// A finding about the program. A mistake names a cause and a cure. An observation says where the
/// output is wrong.
#[derive(Serialize, ToSchema)]
pub struct Diagnosis {
    /// The finding. Each operation lists its own; later releases may add more.
    #[schema(examples("int32_overflow"))]
    pub code: &'static str,
    /// False when the output can be explained in another way, or the evidence is only a case or two.
    pub certain: bool,
    /// The finding in words, with its cure or its possible causes.
    pub detail: String,
}

impl Findings {
    /// The claims that are certain.
    pub fn certain(&self) -> impl Iterator<Item = &Claim> {
        let certain = self.list.iter().filter(|it| certainty::doubt(it, self.run).is_none());
        certain.map(|finding| &finding.claim)
    }

    /// Whether the cause is known for certain.
    pub fn name_a_cause(&self) -> bool {
        self.certain().any(Claim::is_mistake)
    }

    /// The first finding that is certain, in its short form.
    pub fn summary(&self) -> Option<String> {
        self.certain().next().map(|claim| words::of(claim, self.run).short())
    }

    /// Weighs each finding, and puts it into words.
    pub fn worded(&self) -> impl Iterator<Item = Diagnosis> {
        self.list.iter().map(|finding| {
            let doubt = certainty::doubt(finding, self.run);
            Diagnosis {
                code: finding.claim.code(),
                certain: doubt.is_none(),
                detail: words::of(&finding.claim, self.run).detail(doubt, self),
            }
        })
    }
}

impl Serialize for Findings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.worded())
    }
}
