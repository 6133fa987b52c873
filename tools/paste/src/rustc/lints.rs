//! The lints that more than one file asks for or reads.

pub const DEAD_CODE: &str = "dead_code";
pub const DEPRECATED: &str = "deprecated";
pub const INCOMPATIBLE_MSRV: &str = "clippy::incompatible_msrv";
pub const NON_SNAKE_CASE: &str = "non_snake_case";
pub const UNUSED_IMPORTS: &str = "unused_imports";
pub const UNUSED_MACRO_RULES: &str = "unused_macro_rules";
