//! Any two values of any text print, and compare the same from either side.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(analysis) = yunhan::Analysis::new(text) else {
        return;
    };
    let values = || {
        analysis
            .mentions()
            .iter()
            .take(12)
            .map(|mention| &mention.value)
    };
    for value in values() {
        assert!(!value.to_string().is_empty());
        values().for_each(|other| assert_eq!(value.compare(other), other.compare(value).mirror()));
    }
});
