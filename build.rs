//! rust-embed follows changes to the files that it has embedded, but cannot know of a new one.

fn main() {
    println!("cargo::rerun-if-changed=web/public");
}
