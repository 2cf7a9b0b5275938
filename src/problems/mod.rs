//! The problems: one trait in [`problem`], one file for each, and the list of them all.

pub mod attacks;
pub mod problem;
pub mod queen;
pub mod steps;

use self::{attacks::Attacks, queen::Queen, steps::Steps};

/// Something that is built for the problem `P`, such as its routes or its part of the spec.
pub trait PerProblem<P> {
    fn of(problem: P) -> Self;
}

/// The one list of problems. The routes, the spec and the subcommands all come from it.
pub fn all<T>() -> impl Iterator<Item = T>
where
    T: PerProblem<Queen> + PerProblem<Steps> + PerProblem<Attacks>,
{
    [T::of(Queen), T::of(Steps), T::of(Attacks)].into_iter()
}

#[cfg(test)]
mod tests {
    use serde_json::{Map, Value, json};
    use utoipa::PartialSchema;

    use super::{problem::Problem, *};
    use crate::{batch::read::read_batch, format::error::InputError};

    /// What one problem's layout, schema, struct and messages each say about its fields.
    struct Fields {
        layout: Vec<(&'static str, i64, i64)>,
        schema: Value,
        deserializes: fn(Value) -> bool,
        first_fault: fn(Value) -> Option<String>,
    }

    impl<P: Problem> PerProblem<P> for Fields {
        fn of(_: P) -> Self {
            let fields = P::LAYOUT.fields.iter();
            Self {
                layout: fields.map(|it| (it.name, *it.range.start(), *it.range.end())).collect(),
                schema: json!(P::Case::schema()),
                deserializes: |case| serde_json::from_value::<P::Case>(case).is_ok(),
                first_fault: |case| match read_batch::<P>(json!([case]).to_string().as_bytes(), 1) {
                    Err(InputError::Faults(faults)) => Some(faults.first.to_string()),
                    _ => None,
                },
            }
        }
    }

    #[test]
    fn the_struct_the_spec_and_the_messages_agree_on_every_field() {
        for Fields { layout, schema, deserializes, first_fault } in all() {
            let names: Vec<_> = layout.iter().map(|&(name, ..)| name).collect();
            assert_eq!(schema["required"], json!(names));
            for &(name, min, max) in &layout {
                let bounds = &schema["properties"][name]["allOf"][0];
                assert_eq!([&bounds["minimum"], &bounds["maximum"]], [min, max]);
                let case = |value: i64| {
                    let members = layout.iter().map(|&(name, min, _)| (name.into(), min.into()));
                    let mut case: Map<_, _> = members.collect();
                    case[name] = value.into();
                    Value::from(case)
                };
                assert!(deserializes(case(min)) && deserializes(case(max)));
                for value in [min - 1, max + 1] {
                    assert!(!deserializes(case(value)));
                    let rule = format!("must be an integer from {min} to {max}");
                    let fault = format!("#/0/{name}: {name} is {value}, but {rule}");
                    assert_eq!(first_fault(case(value)), Some(fault));
                }
            }
        }
    }
}
