//! Finds the names in a Java source that its compiler and launcher must be told.

/// The name that judges ask for, and the fallback when the source declares no class.
const MAIN: &str = "Main";

#[derive(Debug, PartialEq)]
pub struct Names {
    /// `javac` wants the file to be named after its public class.
    pub file_stem: String,
    /// The first class that has a `main` method, with its package.
    pub main_class: String,
}

pub fn names(source: &str) -> Names {
    let tokens = tokens(source);
    let (mut package, mut public, mut main) = (String::new(), None, None);
    // The classes and blocks that are open, and the class whose `{` comes next.
    let (mut open, mut declared, mut is_public) = (Vec::new(), None, false);
    for (at, &token) in tokens.iter().enumerate() {
        match (token, &tokens[at + 1..]) {
            ("package", rest) if package.is_empty() => {
                package = rest.iter().copied().take_while(|&it| it != ";").chain(["."]).collect();
            }
            ("public", _) => is_public = open.is_empty(),
            ("class" | "interface" | "enum" | "record", [name, ..])
                if name.starts_with(is_word) =>
            {
                declared = Some(*name);
                public = public.or(declared.filter(|_| is_public));
            }
            ("void", ["main", "(", ..]) if main.is_none() => {
                main = Some(open.iter().copied().flatten().collect::<Vec<_>>().join("$"));
            }
            ("{", _) => {
                open.push(declared.take());
                is_public = false;
            }
            ("}", _) => drop(open.pop()),
            _ => {}
        }
    }
    let file_stem = public.unwrap_or(MAIN).to_owned();
    let main = main.filter(|class| !class.is_empty()).unwrap_or_else(|| file_stem.clone());
    Names { file_stem, main_class: package + &main }
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$')
}

/// The words and punctuation marks that are outside comments and literals.
fn tokens(mut rest: &str) -> Vec<&str> {
    const SKIPPED: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), (r#"""""#, r#"""""#), ("\"", "\""), ("'", "'")];
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        if let Some((start, end)) = SKIPPED.iter().find(|(start, _)| rest.starts_with(start)) {
            let mut inside = rest[start.len()..].chars();
            while !inside.as_str().is_empty() && !inside.as_str().starts_with(end) {
                // In a literal, a backslash escapes the next character.
                if inside.next() == Some('\\') && start == end {
                    inside.next();
                }
            }
            rest = inside.as_str().strip_prefix(end).unwrap_or_default();
        } else {
            let word = rest.find(|c| !is_word(c)).unwrap_or(rest.len());
            let (token, after) = rest.split_at(word.max(first.len_utf8()));
            tokens.extend((!first.is_whitespace()).then_some(token));
            rest = after;
        }
    }
    tokens
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_is_named_after_the_public_class_and_the_class_with_main_is_run() {
        let main = "public static void main(String[] a) {}";
        for (source, file_stem, main_class) in [
            ("public final class P1 { MAIN }", "P1", "P1"),
            ("class In { public class X {} } class Go { MAIN }", "Main", "Go"),
            ("package uva . v106; public class A {} class B { MAIN }", "A", "uva.v106.B"),
            ("class A { Object o = A.class; static class B { MAIN } }", "Main", "A$B"),
            ("// public class X\n/* class Y { MAIN \\*/ class Señor { MAIN }", "Main", "Señor"),
            (r#"class A { char c = '{'; String s = "\"{ MAIN"; } class B { MAIN }"#, "Main", "B"),
            ("record P(int x) {} void main() {}", "Main", "Main"),
            ("}} \"open", "Main", "Main"),
        ] {
            let expected = Names { file_stem: file_stem.into(), main_class: main_class.into() };
            assert_eq!(names(&source.replace("MAIN", main)), expected, "{source}");
        }
    }
}
