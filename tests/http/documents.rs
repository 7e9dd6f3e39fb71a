//! The OpenAPI document and the manual say what the server does.

use serde_json::Value;

use crate::harness::{Server, project_file, read_until_closed};

#[test]
fn the_committed_openapi_document_is_current() {
    let is_current = Server::start().get("/openapi.yaml").text() == project_file("openapi.yaml");
    assert!(is_current, "run: cargo run -- openapi > openapi.yaml");
}

#[test]
fn every_route_is_described_and_its_examples_work() {
    const KEY: &str = "the-service-key-of-this-test";
    let server = Server::with(&["--service-key", KEY]);
    let document = server.get("/openapi.json").json();
    let creation = &document["paths"]["/matches"]["post"]["requestBody"]["content"];
    let made = server.ask("/matches", creation["application/json"]["example"].clone());
    for (path, item) in document["paths"].as_object().unwrap() {
        let token = if path.starts_with("/service") {
            KEY
        } else {
            made["token"].as_str().unwrap()
        };
        let path = &path
            .replace("{id}", made["match"]["id"].as_str().unwrap())
            .replace("{seat}", "0");
        for (method, operation) in item.as_object().unwrap() {
            assert!(
                operation["summary"].is_string() && operation["description"].is_string(),
                "{path}"
            );
            // These need another kind of match, would end this one, or never answer.
            if method == "delete"
                || ["/events", "/rematch", "/programs"]
                    .iter()
                    .any(|end| path.ends_with(end))
            {
                continue;
            }
            for example in examples_of(operation) {
                let body = example.replace("7KQ2-M9XD", made["invite"].as_str().unwrap());
                let reply = server.send(
                    &method.to_uppercase(),
                    path,
                    &[("Authorization", &format!("Bearer {token}"))],
                    body,
                );
                assert_eq!(reply.status, 200, "{path}: {}", reply.text());
                assert!(method == "get" || reply.json()["error"] == "", "{path}");
            }
        }
    }
}

/// An operation with no body has one empty example.
fn examples_of(operation: &Value) -> Vec<String> {
    let Some(contents) = operation["requestBody"]["content"].as_object() else {
        return vec![String::new()];
    };
    let content = contents.values().next().unwrap();
    let examples: Vec<&Value> = match content["examples"].as_object() {
        Some(named) => named.values().map(|example| &example["value"]).collect(),
        None => vec![&content["example"]],
    };
    let text = |example: &Value| {
        example
            .as_str()
            .map_or_else(|| example.to_string(), str::to_owned)
    };
    examples.into_iter().map(text).collect()
}

#[test]
fn every_code_and_event_is_in_the_manual() {
    let document = Server::start().get("/openapi.json").json();
    let schemas = &document["components"]["schemas"];
    let codes = schemas["Code"]["x-extensible-enum"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(Value::as_str);
    let events = schemas["KnownEvent"]["discriminator"]["mapping"]
        .as_object()
        .unwrap()
        .keys()
        .map(String::as_str);
    for (page, names) in [
        ("docs/errors.md docs/pdn.md", codes.collect::<Vec<_>>()),
        ("docs/party.md", events.collect()),
    ] {
        let text: String = page.split(' ').map(project_file).collect();
        names.iter().for_each(|name| {
            assert!(
                text.contains(&format!("`{name}`")),
                "{name} is not in {page}"
            )
        });
    }
}

/// Each line `curl localhost:7100/PATH -d 'BODY'` is sent. If the next line is `# {…}`, the reply must hold
/// those fields.
#[test]
fn every_curl_in_the_manual_gets_the_reply_shown() {
    let server = Server::start();
    let pages = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap();
    let pages = pages.map(|entry| format!("docs/{}", entry.unwrap().file_name().display()));
    let mut checked = 0;
    for page in pages
        .filter(|page| page.ends_with(".md"))
        .chain(["README.md".to_owned()])
    {
        let text = project_file(&page);
        for (line, next) in text.lines().zip(text.lines().skip(1)) {
            let Some((path, body)) = line
                .strip_prefix("curl localhost:7100")
                .and_then(|rest| rest.split_once(" -d '"))
            else {
                continue;
            };
            let reply = server.post(path, body.strip_suffix('\'').unwrap()).json();
            let shown = next
                .strip_prefix("# ")
                .unwrap_or(r#"{"error": ""}"#)
                .replace(", …", "");
            for (key, value) in serde_json::from_str::<Value>(&shown)
                .unwrap()
                .as_object()
                .unwrap()
            {
                assert_eq!(&reply[key], value, "{key} in {page}: {line}");
            }
            checked += 1;
        }
    }
    assert!(checked >= 12, "{checked}");
}

#[test]
fn the_playground_and_the_explorer_load_nothing_from_elsewhere() {
    let server = Server::start();
    for (page, base) in [("/", "/"), ("/docs", "/docs/")] {
        let html = server.get(page).text();
        let links = [" src=\"", " href=\""]
            .into_iter()
            .flat_map(|attribute| html.split(attribute).skip(1));
        let links: Vec<&str> = links
            .filter_map(|rest| rest.split('"').next())
            .filter(|link| !link.starts_with('#'))
            .collect();
        assert!(links.len() >= 3, "{html}");
        for link in links {
            let path = match link.strip_prefix("..") {
                Some(from_root) => from_root.to_owned(),
                None => format!("{base}{link}"),
            };
            assert_eq!(server.get(&path).status, 200, "{link}");
        }
    }
}

#[test]
fn a_page_that_the_browser_has_is_not_sent_again() {
    let server = Server::start();
    let (page, script) = (server.get("/"), server.get("/main.js"));
    assert_eq!(
        script.headers["content-type"],
        "text/javascript; charset=utf-8"
    );
    let again = |path| {
        server.send(
            "GET",
            path,
            &[("If-None-Match", page.headers["etag"].to_str().unwrap())],
            "",
        )
    };
    assert_eq!(
        (
            again("/").status,
            again("/").body.len(),
            again("/main.js").status
        ),
        (304, 0, 200)
    );
}

#[test]
fn the_explorer_works_behind_a_prefix_and_fails_in_the_usual_shape() {
    let server = Server::start();
    let redirect =
        read_until_closed(server.connect("GET /docs HTTP/1.1\r\nConnection: close\r\n\r\n"));
    assert!(redirect.contains("\r\nlocation: docs/\r\n"), "{redirect}");
    assert!(
        server
            .get("/docs/swagger-initializer.js")
            .text()
            .contains("\"../openapi.json\"")
    );
    for path in ["/docs/nope", "/docs/%ff", "/docs/a/b", "/games/nope.js"] {
        server.get(path).assert_failure(404, "not_found", None);
    }
    server
        .post("/docs/", "")
        .assert_failure(405, "method_not_allowed", None);
}

#[test]
fn a_qr_code_is_drawn_for_a_short_text() {
    let server = Server::start();
    let draw = |text: &str| server.get(&format!("/qr.svg?text={text}"));
    assert_eq!(draw("a").headers["content-type"], "image/svg+xml");
    assert_ne!(draw("a").body, draw("b").body);
    assert_eq!(draw(&"x".repeat(300)).status, 200);
    draw(&"x".repeat(301)).assert_failure(400, "limit_exceeded", Some("text"));
    draw("").assert_failure(400, "missing_field", Some("text"));
}
