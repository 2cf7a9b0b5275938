//! Finds out whether UVa's older compilers would reject a program that is right.

use super::{
    Defect, Origin,
    warnings::{Message, messages},
};
use crate::runner::{
    language::{Tools, Uva, java::MAIN},
    source::Source,
};

pub struct Objection {
    /// The judge's options, in words.
    pub options: &'static str,
    pub ground: Ground,
}

pub enum Ground {
    Line(Defect),
    /// The compiler's message names no line of the author's.
    Message(String),
    /// Java's main class has this name, which is not `Main` or is in a package.
    Class(String),
}

/// The first objection. There is none for a language whose old version cannot be imitated.
pub async fn objection(source: &Source) -> Option<Objection> {
    let Uva { name: options, compile } = source.language().uva.as_ref()?;
    if source.language().tools == Tools::Java && source.class != MAIN {
        return Some(Objection { options, ground: Ground::Class(source.class.clone()) });
    }
    let (_, output) = source.compile_again(compile).await?;
    let objections = messages(source, &output).filter(is_objection);
    let Message { location, text, .. } = objections.min_by_key(|it| it.location.is_none())?;
    let ground = location.map_or_else(
        || Ground::Message(text.to_owned()),
        |location| Ground::Line(Defect::new(location, text, Origin::Compiler)),
    );
    Some(Objection { options, ground })
}

fn is_objection(message: &Message) -> bool {
    // Today's GCC only warns of some later features, which the judge's does not have at all.
    let is_too_new = matches!(message.option, "c++17-extensions" | "c++20-extensions");
    // In ANSI C, a `main` that ends without `return` exits with whatever was left in a register.
    message.is_error || is_too_new || message.is_in_main && message.is_missing_return()
}
