//! The options of `cargo archive`.

use crate::archive;
use anyhow::Result;

/// Move finished problems to archive/, which plain cargo commands do not build
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  cargo archive cf_954_a cf_954_b     with their samples and tests
  cargo archive "cf_954_*"            a whole contest
  cargo archive --restore cf_954_a    bring one back
  cargo archive --test                test all that are archived"#)]
pub struct Arguments {
    /// The problems, by name or by path; `*` and `?` are wildcards
    #[arg(value_name = "NAME", required_unless_present = "test")]
    names: Vec<String>,
    /// Move them back from the archive
    #[arg(long)]
    restore: bool,
    /// Run the samples and tests of every archived problem
    #[arg(long, exclusive = true)]
    test: bool,
}

impl Arguments {
    pub fn run(self) -> Result<bool> {
        if self.test {
            return archive::test();
        }
        archive::relocate(&self.names, self.restore).map(|()| true)
    }
}
