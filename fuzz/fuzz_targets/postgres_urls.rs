//! Any PostgreSQL URL is read or refused, and its parameters mean the same when they are written out again.
#![no_main]

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

// The store is built only with the whole server, so this takes the one file.
#[path = "../../src/store/postgres/url.rs"]
mod url;

libfuzzer_sys::fuzz_target!(|address: &str| {
    let Ok(parameters) = url::parse(address) else {
        return;
    };
    let encode = |text| utf8_percent_encode(text, NON_ALPHANUMERIC);
    let pairs = parameters
        .iter()
        .map(|(key, value)| format!("{}={}&", encode(key), encode(value)));
    assert_eq!(
        url::parse(&format!("?{}", pairs.collect::<String>())),
        Ok(parameters)
    );
});
