//! Turning rules on and off, and names that do not exist.

use drr_ir::{Body, Document};
use drr_runtime::{Driver, Pattern};

use crate::dialect::{Ranked, chain, driver, run};

fn fired(driver: Driver<'_, Body>) -> Vec<String> {
    let mut document = Document::parse(chain("f", ["t.b", "t.a"])).unwrap();
    let counts = run(&driver.rules(&Ranked), &mut document).unwrap().counts;
    let fired = counts.into_iter().filter(|&(_, count)| count > 0);
    fired.map(|(rule, _)| rule.name.into_owned()).collect()
}

#[test]
fn the_last_switch_decides() {
    assert_eq!(fired(Driver::new()), ["High"]);
    assert_eq!(fired(Driver::new().disable("High")), ["Low"]);
    assert_eq!(
        fired(Driver::new().disable("High").enable("High")),
        ["High"]
    );
    assert_eq!(fired(Driver::new().only(["Low"])), ["Low"]);
    assert_eq!(fired(Driver::new().only(["Low"]).disable("Low")), [""; 0]);
}

#[test]
fn a_misspelt_root_is_an_error() {
    let pattern = || Pattern::<Body>::new("Slip", "t.ad", |_, _| None);
    assert_eq!(
        driver(&[])
            .pattern(pattern())
            .check()
            .unwrap_err()
            .to_string(),
        "the pattern `Slip` is rooted at `t.ad`, which the dialect `t` does not define; \
         if that is meant, add `.for_undefined_op()`"
    );
    assert_eq!(
        driver(&[]).pattern(pattern().for_undefined_op()).check(),
        Ok(())
    );
    assert_eq!(Driver::new().pattern(pattern()).check(), Ok(()));
}

#[test]
#[should_panic = "there is no rule `Hihg`"]
fn a_misspelt_rule_has_no_count() {
    let mut document = Document::parse("").unwrap();
    run(&Driver::new().rules(&Ranked), &mut document)
        .unwrap()
        .count("Hihg");
}
