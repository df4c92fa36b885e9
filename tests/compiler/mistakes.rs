//! Each `mistakes/NAME.td` gives the diagnostics of `NAME.snap`. Its first line is `// expect: error LINE`,
//! `// expect: report LINE` for an error or a warning, or `// expect: accept`. These are model-labelled.

use crate::{ROOT, drr, transcript};
use serde_json::Value;
use std::fs;

#[test]
fn each_mistake_is_shown_where_it_was_made() {
    let folder = format!("{ROOT}/tests/compiler/mistakes");
    let mut checked = 0;
    for entry in fs::read_dir(&folder).unwrap() {
        let file = entry.unwrap().file_name().into_string().unwrap();
        let Some(name) = file.strip_suffix(".td") else {
            continue;
        };
        insta::with_settings!({ snapshot_path => &folder, prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, transcript(&drr(&folder, &["check", &file])));
        });

        let json =
            String::from_utf8(drr(&folder, &["check", &file, "--message-format", "json"]).stdout)
                .unwrap();
        let first = json.lines().next().map(|line| {
            let diagnostic: Value = serde_json::from_str(line).unwrap();
            let primary = diagnostic["spans"]
                .as_array()
                .unwrap()
                .iter()
                .find(|span| span["is_primary"] == true)
                .unwrap();
            format!(
                "{} {}",
                diagnostic["level"].as_str().unwrap(),
                primary["line_start"]
            )
        });
        let found = first.unwrap_or_else(|| "accept".to_owned());
        let text = fs::read_to_string(format!("{folder}/{file}")).unwrap();
        let expected = text
            .lines()
            .next()
            .unwrap()
            .strip_prefix("// expect: ")
            .unwrap();
        let as_report = found
            .replace("error", "report")
            .replace("warning", "report");
        assert!(
            expected == found || expected == as_report,
            "{file}: expected {expected}, found {found}"
        );
        checked += 1;
    }
    assert!(checked > 30);
}
