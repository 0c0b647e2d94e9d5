pub fn digits(text: &str) -> serde_json::Value {
    let pattern = regex::Regex::new(r"\d+").unwrap();
    pattern.find_iter(text).map(|found| found.as_str()).collect()
}
