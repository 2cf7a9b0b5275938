//! Parses `--cors-origin`. CORS compares origins byte for byte, so one that is written in a way
//! that no browser writes it matches nothing.

use axum::http::{HeaderValue, Uri};

/// Browsers send an origin in lower case and with no path.
pub fn origin(text: &str) -> Result<HeaderValue, &'static str> {
    let text = text.trim().to_lowercase();
    let uri = text.parse::<Uri>().ok();
    let rebuilt = uri.and_then(|uri| Some(format!("{}://{}", uri.scheme()?, uri.authority()?)));
    let is_origin =
        matches!(text.as_str(), "" | "*") || rebuilt.is_some_and(|origin| origin == text);
    let value = HeaderValue::try_from(text).ok().filter(|_| is_origin);
    value.ok_or("give * or an origin such as https://example.org, with no path or final slash")
}

/// What to say about an origin that no browser sends.
pub fn warning(origin: &HeaderValue) -> Option<String> {
    let given = origin.to_str().ok()?;
    let uri = given.parse::<Uri>().ok()?;
    let (scheme, host) = (uri.scheme_str()?, uri.host()?);
    let port = match (scheme, uri.port_u16()) {
        (_, None) | ("http", Some(80)) | ("https", Some(443)) => String::new(),
        (_, Some(port)) => format!(":{port}"),
    };
    let sent = format!("{scheme}://{host}{port}");
    let cure = if given.contains('*') {
        "there are no patterns, so list each origin, or write * alone for all".to_owned()
    } else if sent != given {
        format!("write {sent}")
    } else {
        return None;
    };
    Some(format!("no browser sends the --cors-origin {given}; {cure}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_origin_that_no_browser_sends_gets_a_warning() {
        let patterns = "there are no patterns, so list each origin, or write * alone for all";
        for (given, cure) in [
            ("*", None),
            ("https://a.example", None),
            ("https://a.example:80", None),
            ("http://[::1]:3000", None),
            ("capacitor://localhost", None),
            ("https://a.example:443", Some("write https://a.example")),
            ("http://a.example:80", Some("write http://a.example")),
            ("http://a.example:", Some("write http://a.example")),
            ("http://a.example:08080", Some("write http://a.example:8080")),
            ("https://me@a.example", Some("write https://a.example")),
            ("https://*.example", Some(patterns)),
            ("http://localhost:*", Some(patterns)),
        ] {
            let expected =
                cure.map(|cure| format!("no browser sends the --cors-origin {given}; {cure}"));
            assert_eq!(warning(&origin(given).unwrap()), expected);
        }
    }
}
