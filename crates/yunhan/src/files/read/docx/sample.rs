//! Writes the least file that holds some markup, for tests and fuzzing.

use std::io::{Cursor, Write};

/// A file with `body`, and with `parts`, each a kind and its content.
pub fn docx(body: &str, parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, content: &str| {
        archive
            .start_file(name, zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    };
    let relationship = |kind: &str, target: &str| {
        format!(r#"<Relationship Id="{kind}" Type="x/{kind}" Target="{target}"/>"#)
    };
    add(
        "_rels/.rels",
        &format!(
            "<r>{}</r>",
            relationship("officeDocument", "/text/main.xml")
        ),
    );
    add(
        "text/main.xml",
        &format!("<document><body>{body}</body></document>"),
    );
    let mut listed = String::new();
    for (kind, content) in parts {
        let name = format!("{kind}.{}", if *kind == "aFChunk" { "html" } else { "xml" });
        add(&format!("text/{name}"), content);
        listed += &relationship(kind, &name);
    }
    add("text/_rels/main.xml.rels", &format!("<r>{listed}</r>"));
    archive.finish().unwrap().into_inner()
}
